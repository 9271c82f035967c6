"""Which routine a command calls for, and with what values."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct

from taskpilot.actions import Action, Fill
from taskpilot.memory import Routine
from taskpilot.plan import ActionPlan
from taskpilot_api.errors import PlanError
from taskpilot_api.memory.matching import Given, by_name, completed, read, read_with_tail
from taskpilot_api.memory.places import place_of
from taskpilot_api.memory.sentences import Sentence
from taskpilot_api.memory.template import Template
from taskpilot_api.planning.labels import label
from taskpilot_api.series.placeholders import filled_text
from taskpilot_api.sheets.sheet import heading_key
from taskpilot_api.urls import origin_of

Source = Literal["model", "recording"]
_FAILURES_TO_DOUBT = 2


class Kept(Struct, kw_only=True):
    """A routine as it is stored."""

    id: str
    agent: str
    source: Source
    url: str
    place: str
    template: Template
    uses: int = 0
    failures: int = 0
    """Of its latest replays, in a row."""
    created_at: datetime

    def shown(self) -> Routine:
        plan = self.template.shown()
        return Routine(
            id=self.id,
            agent=self.agent,
            sentence=self.template.sentence,
            url=self.url,
            parameters=list(self.template.parameters),
            plan=plan,
            source=self.source,
            uses=self.uses,
            created_at=self.created_at,
            labels=list(map(_in_words, plan.steps)),
        )


def _in_words(step: Action) -> str:
    text = step.value if isinstance(step, Fill) else getattr(step, "evidence", None)
    return f"{label(step)}: {text}" if isinstance(text, str) else label(step)


class Recalled(NamedTuple):
    routine_id: str
    plan: ActionPlan
    url: str | None
    """The page to go to first, if the run is not on one like it."""
    source: Source
    is_doubtful: bool
    """Its last two replays failed."""


class _Call(NamedTuple):
    routine: Kept
    said: Given
    tail: Given


def recalled(
    routines: Sequence[Kept], sentence: Sentence, url: str, values: Mapping[str, str]
) -> Recalled | None:
    place, origin = place_of(url), origin_of(url)

    def nearness(call: _Call) -> tuple[bool, ...]:
        routine = call.routine
        is_own = all(value == routine.template.examples[at] for at, value in call.said.items())
        is_exact = is_own and not call.tail
        is_named = is_own and routine.source == "recording"
        return routine.place == place, origin_of(routine.url) == origin, is_exact, is_named

    calls = [call for routine in routines if (call := _call(routine, sentence, values))]
    best = max(map(nearness, calls), default=None)
    found = [
        one for call in calls if nearness(call) == best and (one := _filled(call, place, values))
    ]
    if all((one.plan, one.url) == (found[0].plan, found[0].url) for one in found):
        return found[0] if found else None
    if values:
        raise PlanError("More than one routine fits that sentence; delete all but one of them.")
    return None


def _call(routine: Kept, sentence: Sentence, values: Mapping[str, str]) -> _Call | None:
    if values and _spelt_out(routine.template, values).keys == sentence.keys:
        return _Call(routine, read(routine.template, sentence) or {}, {})
    if routine.source == "recording":
        found = read_with_tail(routine.template, sentence)
        return _Call(routine, *found) if found else None
    said = read(routine.template, sentence)
    return None if said is None else _Call(routine, said, {})


def _spelt_out(template: Template, values: Mapping[str, str]) -> Sentence:
    """Its sentence with these values in it. Known as they are, they need no quotation marks."""
    texts = {
        heading_key(one.name): values.get(one.name, "").strip() or one.example
        for one in template.parameters
    }
    return Sentence(filled_text(template.sentence, texts))


def _filled(call: _Call, place: str, values: Mapping[str, str]) -> Recalled | None:
    routine, template = call.routine, call.routine.template
    named = call.tail | by_name(template, values)
    given = completed(template, call.said, named, has_defaults=routine.source == "recording")
    try:
        plan = template.plan(given)
    except PlanError:
        # The user named no routine, so a model may yet make sense of the sentence.
        if routine.source == "model" and not values:
            return None
        raise
    url = None if routine.place == place else routine.url
    return Recalled(routine.id, plan, url, routine.source, routine.failures >= _FAILURES_TO_DOUBT)

"""From a sentence and the steps that a model chose for it, to a template."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from taskpilot.actions import Action, Ask, Finish
from taskpilot.memory import Parameter
from taskpilot.plan import ActionPlan
from taskpilot_api.errors import PlanError
from taskpilot_api.memory import holes
from taskpilot_api.memory.banners import with_optional_dismissals
from taskpilot_api.memory.defaults import left_to_default
from taskpilot_api.memory.judging import Judge
from taskpilot_api.memory.matching import read
from taskpilot_api.memory.paging import turns_pages
from taskpilot_api.memory.parts import Part, parts_of
from taskpilot_api.memory.privacy import holds_secret
from taskpilot_api.memory.sentences import Sentence, Words, words_in
from taskpilot_api.memory.sources import sources
from taskpilot_api.memory.template import Hole, Pieces, Template, Use
from taskpilot_api.planning.validation import validated
from taskpilot_api.wording import quoted

_REFERENCE = re.compile(r"#\w*\d\S*|\S*\d[\d:/.-]{2,}\d\S*")


def learnt(command: str, steps: Sequence[Action], untouched: Sequence[str] = ()) -> Template | str:
    """Why not, if the steps could be wrong another day; no parameters, if for other values."""
    sentence = Sentence(command)
    steps = _replayable(sentence, with_optional_dismissals(command, steps))
    parts = parts_of(steps)
    if not steps or not sentence.keys:
        return "it took no step that could be repeated"
    if holds_secret(command, steps):
        return "it used a password, a key or a card number"
    try:
        validated(ActionPlan(tuple(steps)))
    except PlanError:
        return "its steps do not make a plan of their own"
    if turns_pages(command, steps):
        return "it turned pages to find something, which may be on another next time"
    if wish := left_to_default(sentence, parts, untouched):
        return f"no step set {quoted(wish)}, which the page may not have ready next time"
    general = _general(sentence, steps, parts)
    judge = Judge(sentence, general, parts)
    if objection := judge.objection():
        return objection
    if judge.suits_other_values() and _is_sound(general, sentence):
        return general
    return holes.assembled(sentence, (), (), steps, ())


def _replayable(sentence: Sentence, steps: Sequence[Action]) -> list[Action]:
    done: list[Action] = [step for step in steps if not isinstance(step, Finish)]
    if not done or not isinstance(last := steps[-1], Finish):
        return done
    if last.answer:
        return [*done, Ask(question=sentence.text)]
    return [*done, replace(last, evidence=_lasting_evidence(last, sentence))]


def _lasting_evidence(finish: Finish, sentence: Sentence) -> str:
    """Without a reference number or a time, which the next run will not be given."""
    text, said = finish.evidence, words_in(sentence.text)
    cuts = [found for found in _REFERENCE.finditer(text) if not words_in(found[0]) & said]
    edges = [0, *(edge for cut in cuts for edge in cut.span()), len(text)]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    longest = max((text[start:end].strip(" ,:(") for start, end in pairs), key=len)
    return longest if cuts and not finish.gone and len(words_in(longest)) > 1 else text


def _general(sentence: Sentence, steps: Sequence[Action], parts: Sequence[Part]) -> Template:
    parameters: list[Parameter] = []
    known: set[tuple[str, ...]] = set()
    for span, part in sources(sentence, parts):
        if (keys := tuple(sentence.keys[slice(*span)])) not in known:
            known.add(keys)
            value = sentence.typed(span)
            parameters.append(holes.parameter_for(part, steps[part.step], value, parameters))
    values = {at: parameter.example for at, parameter in enumerate(parameters)}
    found = [
        Hole(part.step, part.path, _narrowed(part, pieces, sentence))
        for part in parts
        if holes.has_uses(pieces := holes.pieces_of(part, values))
    ]
    slots = [(span, (at,)) for span, at in holes.spans_of(sentence, values) if span[0]]
    return holes.assembled(sentence, slots, parameters, steps, found)


def _narrowed(part: Part, pieces: Pieces, sentence: Sentence) -> Pieces:
    """A row is found by any of its words, and those that were not said belong to that row alone."""
    uses = [at for at, piece in enumerate(pieces) if isinstance(piece, Use)]
    if part.role == "row" and not words_in(holes.leftover(pieces)) <= words_in(sentence.text):
        return pieces[uses[0] : uses[-1] + 1]
    return pieces


def _is_sound(template: Template, sentence: Sentence) -> bool:
    """Its own sentence calls for it, and each slot there has a use of its own in the steps."""
    said = Counter(at for slot in template.pattern if not isinstance(slot, str) for at in slot)
    used = Counter(
        at for hole in template.holes if hole.path != ("evidence",) for at in hole.parameters
    )
    given = read(template, sentence) or {}
    try:
        template.shown()
    except PlanError:
        return False
    return said <= used and all(
        Words(given.get(at, "")).keys == Words(example).keys
        for at, example in enumerate(template.examples)
    )

"""The clicks of an errand that send something: never made twice, and never left unmentioned."""

from collections.abc import Hashable, Sequence

from taskpilot.actions import Action, Click, Fill, Navigate, OpenTab, Press, Submit
from taskpilot.results import StepResult
from taskpilot_api.planning.consent import sounds_committing
from taskpilot_api.planning.labels import label
from taskpilot_api.runs.reasoner import UNTOUCHED

_NOT_SENT = UNTOUCHED | {"invalid_form"}


def may_commit(step: Action) -> bool:
    if isinstance(step, Click):
        marks = step.target.marks
        return _sounds_final(step) or bool(marks and marks.type == "submit")
    return isinstance(step, Submit) or (isinstance(step, Press) and step.key == "Enter")


def _sounds_final(step: Action) -> bool:
    return isinstance(step, Click) and sounds_committing(step.target.name or "")


def _identity(step: Action) -> Hashable:
    """A Pay button is the same one under another heading. A wizard's Next is not."""
    if isinstance(step, Click) and _sounds_final(step):
        return step.target.name, step.target.within, step.target.position
    return step


def repeated(
    steps: Sequence[Action], first_new: int, results: Sequence[StepResult]
) -> Action | None:
    """A new gesture that nothing has led up to but what led up to an earlier one like it."""
    failures = {result.index: result.failure for result in results}
    taken = [
        (index, step)
        for index, step in enumerate(steps)
        if isinstance(step, Click | Press | Fill | Navigate | OpenTab)
        and failures.get(index) not in _NOT_SENT
    ]
    lead_ups: dict[Hashable, list[set[Action]]] = {}
    latest: dict[Hashable, int] = {}
    for place, (index, step) in enumerate(taken):
        if not isinstance(step, Click | Press):
            continue
        key = _identity(step)
        lead_up: set[Action] = {one for _, one in taken[latest.get(key, 0) : place]}
        earlier = lead_ups.setdefault(key, [])
        sends = may_commit(step) or any(isinstance(one, Fill) for one in lead_up)
        if index >= first_new and sends and any(lead_up <= other for other in earlier):
            return step
        earlier.append(lead_up)
        latest[key] = place + 1
    return None


def already_sent(steps: Sequence[Action], results: Sequence[StepResult]) -> str:
    """For the end of an error, so that the user does not simply try again."""
    made = (
        one.index for one in results if one.outcome != "retried" and one.failure not in _NOT_SENT
    )
    labels = [label(steps[index]) for index in made if steps[index:] and may_commit(steps[index])]
    return f" Already done: {'; '.join(labels[-5:])}." if labels else ""

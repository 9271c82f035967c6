"""Which of a plan's steps send a row. The page may show that others do too."""

import re
from collections.abc import Sequence

from taskpilot.actions import Action, Click, Fill, FillForm, Press, Submit, UploadFile
from taskpilot.runs import Run
from taskpilot.series import Sent
from taskpilot.targets import Target
from taskpilot_api.planning.consent import gate_label

Gesture = Click | Press | Submit | UploadFile

_SEARCH = re.compile(r"search\b", re.IGNORECASE)
_LOOKS = re.compile(r"(find|look ?up|filter|show|view|track|calculate)\b", re.IGNORECASE)
# With these the browser says that it never made the gesture, or held the form back itself.
_NOT_MADE = {
    "invalid_form",
    "not_found",
    "ambiguous",
    "not_visible",
    "covered",
    "disabled",
    "wrong_origin",
}


def only_looks(steps: Sequence[Action], index: int) -> bool:
    """A search may post a form, and still changes nothing."""
    step = steps[index]
    if isinstance(step, Click):
        name = step.target.name or ""
        leads_to_reading = any(later.traits.produces_value for later in steps[index:])
        looks = _SEARCH.match(name) or (leads_to_reading and _LOOKS.match(name))
        return bool(looks) and not gate_label(step, is_own_sentence=True)
    match [before for before in steps[:index] if isinstance(before, Fill | FillForm)]:
        case [Fill(target=Target(role=role, name=box))] if isinstance(step, Press | Submit):
            return role == "searchbox" or bool(_SEARCH.match(box or ""))
    return False


def committing_steps(steps: Sequence[Action], *, is_own_sentence: bool) -> set[int]:
    """A plain "Add" can send a row by script, so a gesture counts unless it clearly leads on."""
    gestures = [
        at
        for at, step in enumerate(steps)
        if isinstance(step, Gesture) and not only_looks(steps, at)
    ]
    declared = {
        at
        for at in gestures
        if gate_label(steps[at], is_own_sentence=is_own_sentence)
        and not isinstance(steps[at], UploadFile)
    }
    entered = [
        at for at, step in enumerate(steps) if isinstance(step, Fill | FillForm | UploadFile)
    ]
    if declared or entered:
        last = max(declared, default=-1)
        return declared | {at for at in gestures if at > last and any(one <= at for one in entered)}
    reads = [at for at, step in enumerate(steps) if step.traits.produces_value]
    return {at for at in gestures[-1:] if at > max(reads, default=-1)}


def sent_by(run: Run, announced: set[int]) -> Sent:
    """`announced` are the committing steps that were let through to the browser."""
    if not announced:
        return "no"
    steps = run.plan.steps if run.plan else ()
    if not any(isinstance(step, Gesture) for step in steps[run.current_step :]):
        return "yes" if run.current_step > max(announced) else "unknown"
    if run.current_step > min(announced):
        return "unknown"
    step, attempts = steps[run.current_step], run.steps[run.current_step].results
    # The answer to a dialog is a second click, which can fail after the first was made.
    has_two_clicks = isinstance(step, Click) and step.dialog
    refusals = _NOT_MADE if run.current_step in announced else {*_NOT_MADE, "rejected", "no_option"}
    was_refused = attempts and all(attempt.failure in refusals for attempt in attempts)
    return "no" if was_refused and not has_two_clicks else "unknown"

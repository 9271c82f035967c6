"""What a model's steps may not do, however it has been talked into them."""

from collections.abc import Sequence

from taskpilot import actions
from taskpilot.actions import Action
from taskpilot.results import StepResult
from taskpilot_api.pages.outline.view import Outline
from taskpilot_api.planning.consent import sounds_committing
from taskpilot_api.runs.errands.moves import Draft
from taskpilot_api.runs.errands.sites import (
    OutOfBoundsError,
    carries_data_across,
    is_named,
    is_said,
    may_forward,
)
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.urls import origin_of

_GESTURES = (actions.Click, actions.Press)
# The gesture was made, whatever came of it.
_MADE = (None, "no_effect", "rejected")


def crossing(draft: Draft, outline: Outline, run: RunRecord) -> str | None:
    """The origin that a step gives data to, if the user must see that first.

    Raises if it is one that they did not name, and they have approved everything unseen.
    """
    step, element = draft
    if isinstance(step, actions.Navigate | actions.OpenTab):
        _check_address(step.url, outline, run)
        return None
    places: list[str | None] = []
    if isinstance(step, actions.FillForm | actions.GenerateReply):
        places = [origin_of(run.page_url)]
    elif element and isinstance(step, actions.Fill | actions.UploadFile | actions.Press):
        places = [element.origin, element.leads_to and origin_of(element.leads_to)]
    elif element and element.leads_to and element.role != "link":
        places = [origin_of(element.leads_to)]
    for origin in filter(None, places):
        if not is_named(origin, run):
            if run.terms.approve_all:
                raise OutOfBoundsError("give data to", origin)
            return origin
    value = getattr(step, "value", None)
    if isinstance(value, str):
        return next((at for at in places if at and carries_data_across(value, at, run)), None)
    return None


def _check_address(url: str, outline: Outline, run: RunRecord) -> None:
    """Every address is gated. A link that the page has can hold nothing that the model read."""
    is_given = is_said(url, run) or any(
        element.leads_to == url for element in outline.elements.values()
    )
    if not run.terms.approve_all or is_given:
        return
    if not is_named(origin_of(url), run):
        raise OutOfBoundsError("go to", origin_of(url) or url)
    if may_forward(url):
        raise OutOfBoundsError("go to", "an address that carries another")


def repeats_a_commit(
    steps: Sequence[Action], first_new: int, results: Sequence[StepResult]
) -> Action | None:
    """A new gesture that would send again just what an earlier one sent."""
    failures = {result.index: result.failure for result in results}
    sent: dict[Action, list[set[Action]]] = {}
    typed: set[Action] = set()
    for index, step in enumerate(steps):
        if isinstance(step, actions.Fill):
            typed.add(step)
        elif isinstance(step, _GESTURES) and failures.get(index) in _MADE:
            earlier = sent.setdefault(step, [])
            is_final = sounds_committing(step.target.name or "" if step.target else "")
            is_again = typed in earlier if typed else is_final and steps[index - 1] == step
            if index >= first_new and earlier and is_again:
                return step
            earlier.append(typed)
            typed = set()
    return None

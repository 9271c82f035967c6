"""What a model's steps may not do, however it has been talked into them."""

from taskpilot import actions
from taskpilot.actions import Action
from taskpilot_api.pages.outline.view import Outline
from taskpilot_api.runs.errands.sites import (
    OutOfBoundsError,
    carries_data_across,
    is_named,
    is_said,
    may_forward,
)
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.urls import origin_of


def crossing(step: Action, run: RunRecord) -> str | None:
    """The origin that a step gives data to, if the user must see that first."""
    if isinstance(step, actions.FillForm | actions.GenerateReply):
        receivers = [origin_of(run.page_url)]
    elif not (marks := getattr(getattr(step, "target", None), "marks", None)):
        return None
    elif isinstance(step, actions.Fill | actions.UploadFile | actions.Press):
        receivers = [marks.origin, marks.sends_to]
    else:
        receivers = [marks.sends_to] if isinstance(step, actions.Click) else []
    origins, value = list(filter(None, receivers)), getattr(step, "value", None)
    crossings = [origin for origin in origins if not is_named(origin, run)]
    if isinstance(value, str):
        crossings += [origin for origin in origins if carries_data_across(value, origin, run)]
    return next(iter(crossings), None)


def check_unattended(step: Action, outline: Outline, run: RunRecord) -> None:
    """A model takes nothing to a site that was not named, unless someone is there to see it."""
    if not run.terms.approve_all:
        return
    if isinstance(step, actions.Navigate | actions.OpenTab):
        _check_address(step.url, outline, run)
    elif (origin := crossing(step, run)) and not is_named(origin, run):
        raise OutOfBoundsError("give data to", origin)


def _check_address(url: str, outline: Outline, run: RunRecord) -> None:
    """A link that the page has can hold nothing that the model read."""
    if is_said(url, run) or any(one.leads_to == url for one in outline.elements.values()):
        return
    if not is_named(origin_of(url), run):
        raise OutOfBoundsError("go to", origin_of(url) or url)
    if may_forward(url):
        raise OutOfBoundsError("go to", "an address that carries another")

"""Stopping for the user where only a person can get further."""

from contextlib import suppress

from msgspec.structs import replace

from taskpilot.actions import Action, Fill, FillForm, Navigate, OpenTab
from taskpilot.consent import Approval, Gate
from taskpilot.operations import SeekBarrier
from taskpilot.yields import BarrierSought
from taskpilot_api.errors import StepError
from taskpilot_api.planning.labels import label
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.steps import Context
from taskpilot_api.storage.database import new_id

_MAY_BE_A_BARRIER = {"not_found", "covered", "disabled", "http_error", "rejected"}
_BARRIERS = {
    "login": ("asks you to sign in", "Please sign in"),
    "captcha": ("shows a CAPTCHA", "Please solve the CAPTCHA"),
}


async def takeover(context: Context, error: StepError) -> Approval | None:
    """A pause, if a barrier explains the error. With nobody watching, raises an error naming it."""
    run, barrier = context.run, None
    if error.code in _MAY_BE_A_BARRIER and run.tab:
        with suppress(StepError):
            barrier = (await context.tab.perform(SeekBarrier(), BarrierSought)).barrier
    done = run.steps[: run.current_step]
    # A run that is itself filling in the sign-in form is not held up by it.
    is_signing_in = error.code == "rejected" or any(
        isinstance(s, Fill | FillForm) for s in done[-2:]
    )
    if not barrier or not run.tab or (barrier == "login" and is_signing_in):
        return None
    cause, remedy = _BARRIERS[barrier]
    # A step that the page has answered must not be tried again.
    if not run.terms.is_watched or error.code == "rejected":
        advice = "" if run.terms.is_watched else " Run it with --show to deal with that yourself."
        raise StepError("blocked", f"{error} The page {cause} ({barrier}).{advice}")
    # Signing in may pass through other origins, but must end on the one that the run was sent to.
    wanted = [run.url, *(step.url for step in done if isinstance(step, Navigate | OpenTab))][-1]
    if barrier == "login":
        run.tab = replace(run.tab, url=wanted)
    gate = Gate(f"{remedy}; the run will then go on", {"because": str(error)})
    return Approval(new_id(), [gate], "takeover")


def question_of_outcome(run: RunRecord, step: Action, message: str) -> Approval | None:
    if not run.terms.is_watched or not step.traits.journaled:
        return None
    gate = Gate("Look at the page. Did this step happen", {"step": label(step), "because": message})
    return Approval(new_id(), [gate], "unknown_outcome")

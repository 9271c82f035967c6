"""`remember`."""

from taskpilot.actions import Remember
from taskpilot.yields import Yield
from taskpilot_api.errors import ServiceError, StepError
from taskpilot_api.runs.steps.base import Context, Success, complete
from taskpilot_api.wording import quoted


@complete.register
async def _remember(step: Remember, facts: Yield | None, context: Context) -> Success:
    run = context.run
    # A note steers every later errand, so nothing that has read a page may write one.
    if run.planned_by not in ("rules", "agent") or run.series_id:
        raise StepError("rejected", "Only your own words become notes; say “remember that …”.")
    try:
        note = await context.memory.add_note(run.owner_id, run.terms.agent, step.text)
    except ServiceError as error:
        raise StepError("rejected", str(error)) from None
    return Success(f"Noted {quoted(note.text)}")

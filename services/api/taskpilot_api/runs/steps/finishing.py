"""`finish`: an errand ends on what the page shows, not on a claim."""

from taskpilot.actions import Finish
from taskpilot.facts import Frame
from taskpilot.values import Text
from taskpilot.yields import Observed, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success, complete
from taskpilot_api.wording import quoted


@complete.register
async def _finish(step: Finish, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.runs.errands.evidence import folded, recurs
    from taskpilot_api.runs.errands.sight import OUTLINE, words_of

    run, shown = context.run, quoted(step.evidence, 200)

    given = run.command if run.planned_by == "memory" else step.evidence

    def check(frames: list[Frame]) -> None:
        page = words_of(frames)
        if step.gone and folded(step.evidence) in page:
            raise StepError("not_found", f"The steps were taken, but {shown} is still there.")
        if not step.gone and not recurs(step.evidence, page, given):
            raise StepError(
                "not_found",
                f"The steps were taken, but the page does not show {shown}. "
                "Look at it before trying again.",
            )

    # A model's was checked against the page that it saw, as a passing notice may have gone since.
    if run.planned_by != "model":
        await look_until(check, await context.tab.perform(OUTLINE, Observed), OUTLINE, context.tab)
    if step.gone:
        return Success(f"{shown} has gone")
    is_exact = run.planned_by != "memory" or not any(map(str.isdigit, step.evidence))
    summary = f"The page shows {'' if is_exact else 'words like '}{shown}"
    return Success(summary, Text(step.answer, False) if step.answer else None)

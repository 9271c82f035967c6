"""`finish`: an errand ends on what the page shows, not on a claim."""

from taskpilot.actions import Finish
from taskpilot.facts import Frame
from taskpilot.values import Text
from taskpilot.yields import Observed, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success, complete
from taskpilot_api.wording import quoted


async def look_before_replay(context: Context) -> None:
    """Evidence that only repeats the sentence counts if the page has more of it afterwards."""
    from taskpilot_api.runs.errands.evidence import is_an_echo
    from taskpilot_api.runs.errands.sight import look

    run = context.run
    last = run.steps[-1]
    if isinstance(last, Finish) and not last.gone and is_an_echo(last.evidence, run.command):
        context.supplies.sights[:] = [(await look(context, "")).words]


@complete.register
async def _finish(step: Finish, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.runs.errands.evidence import times_shown
    from taskpilot_api.runs.errands.sight import OUTLINE, words_of

    run, shown = context.run, quoted(step.evidence, 200)
    given = run.command if run.planned_by == "memory" else None

    def times(page: str) -> int:
        return times_shown(step.evidence, page, run.steps[: run.current_step], given)

    def check(frames: list[Frame]) -> None:
        is_the_same_page = run.page_url.partition("?")[0] == run.url.partition("?")[0]
        before = sum(map(times, context.supplies.sights[:is_the_same_page]))
        if (times(words_of(frames)) > before) == step.gone:
            fault = f"{shown} is still there" if step.gone else f"the page does not show {shown}"
            fault += " anew" * bool(before)
            raise StepError("not_found", f"The steps were taken, but {fault}.")

    # A model's was checked against the page that it saw, as a passing notice may have gone since.
    is_judged = run.planned_by == "model" or (run.errand and run.current_step in run.errand.mended)
    if not is_judged:
        await look_until(check, await context.tab.perform(OUTLINE, Observed), OUTLINE, context.tab)
    if step.gone:
        return Success(f"{shown} has gone")
    is_exact = not given or not any(map(str.isdigit, step.evidence))
    summary = f"The page shows {'' if is_exact else 'words like '}{shown}"
    return Success(summary, Text(step.answer, False) if step.answer else None)

"""`extract_rows`."""

from taskpilot.actions import ExtractRows
from taskpilot.operations import Observe
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.pages.choosing import choose
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.wording import count


@operation_for.register
async def _observe(step: ExtractRows, context: Context) -> Observe:
    return Observe(("tables", "tree", "json_ld"))


@complete.register
async def _extract(step: ExtractRows, facts: Yield | None, context: Context) -> Success:
    source, position, among = await look_until(
        lambda frames: choose(frames, step),
        facts,
        await _observe(step, context),
        context.tab,
    )
    table = source.first.table
    if source.first.is_partial:
        message = (
            "The page draws only some of this table's rows, and TaskPilot cannot gather the rest."
        )
        raise StepError("unavailable", message)
    size = f"{count(len(table.rows), 'row')}, {count(len(table.columns), 'column')}"
    return Success(f"{size} (table {position} of {among})" if among > 1 else size, table)

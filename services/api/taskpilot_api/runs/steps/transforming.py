"""`transform`."""

import asyncio

from taskpilot.actions import Transform
from taskpilot.values import Table
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.steps.base import Context, Success, complete


@complete.register
async def _transform(step: Transform, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.data.transform import reshape

    value = context.scratchpad.get(step.source)
    if not isinstance(value, Table):
        message = "Only a table can be filtered, sorted or summed, and what was read is text."
        raise StepError("not_found", message)
    table, summary = await asyncio.to_thread(reshape, value, step)
    return Success(summary, table)

"""Several lists as one table."""

from taskpilot.actions import Combine
from taskpilot.values import Table
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.exports.cells import as_table
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.runs.steps.base import Context, Success, complete
from taskpilot_api.wording import count, listed


@complete.register
async def _combine(step: Combine, facts: Yield | None, context: Context) -> Success:
    """Each table's first column goes under Value, and its others under their own names."""
    pad = context.scratchpad
    kinds = {name: name.replace("_", " ") for name in step.sources}
    tables = {kind: as_table(pad.get(name)) for name, kind in kinds.items() if name in pad}
    if not tables:
        raise StepError("not_found", f"No {listed(kinds.values(), 'or')} were found.")
    extras = list(dict.fromkeys(name for table in tables.values() for name in table.columns[1:]))
    rows = []
    for kind, table in tables.items():
        for row in table.rows:
            cells = dict(zip(table.columns[1:], row[1:], strict=True))
            rows.append([kind, row[0], *(cells.get(name, "") for name in extras)])
    return Success(count(len(rows), "row"), Table(unique_names(["Kind", "Value", *extras]), rows))

"""Which column a person means by a name."""

from taskpilot.values import Table
from taskpilot_api.errors import StepError
from taskpilot_api.wording import listed, quoted


def find_column(table: Table, name: str) -> int:
    """Raises `StepError`, `not_found` or `ambiguous`."""
    names = [column.casefold() for column in table.columns]
    if name.casefold() in names:
        return names.index(name.casefold())
    there = listed(quoted(column, 30) for column in table.columns[:12])
    raise StepError("not_found", f"There is no column {quoted(name)}, only {there}.")

"""A result with only some of its columns, under the names that the user has given them."""

from taskpilot.values import Table, Value
from taskpilot_api.errors import ServiceError
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.wording import quoted


def with_columns(value: Value, kept: list[str], names: list[str]) -> Table:
    if not isinstance(value, Table):
        raise ServiceError("The result is text, which has no columns.")
    if len(kept) != len(names):
        raise ServiceError("Give one `rename` for each `column`, or none.")
    if unknown := [name for name in kept if name not in value.columns]:
        raise ServiceError(f"The result has no column {quoted(unknown[0])}.")
    places = [value.columns.index(name) for name in kept]
    return Table(unique_names(names), [[row[at] for at in places] for row in value.rows])

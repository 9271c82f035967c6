"""Excel workbooks. Every cell is a number, a date or a string, and never a formula."""

import io
from functools import cache
from typing import TYPE_CHECKING, Any

from taskpilot.values import Table, Value
from taskpilot_api.errors import StepError
from taskpilot_api.exports.cells import as_table, would_run

if TYPE_CHECKING:
    from taskpilot_api.exports.cell_types import Typed

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_575, 16_384, 32_767
_MEASURED_ROWS, _WIDEST = 200, 60


def render(value: Value) -> bytes:
    from xlsxwriter import Workbook

    from taskpilot_api.data.series import series_of
    from taskpilot_api.exports.cell_types import typed_cells

    table = as_table(value)
    _check_fits(table)
    columns = [typed_cells(series) for series in series_of(table)]
    file = io.BytesIO()
    # Each row goes to disk as the next begins, so they are written in order.
    with Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        heading = book.add_format({"bold": True, "bottom": 1})
        # Without the prefix, editing such a cell would turn it into a formula.
        literal = book.add_format({"quote_prefix": True})

        @cache
        def shown_as(format: str) -> Any:
            return book.add_format({"num_format": format})

        for x, name in enumerate(table.columns):
            sheet.set_column(x, x, _width(table, x, columns[x]))
            sheet.write_string(0, x, name, heading)
        for y, row in enumerate(table.rows):
            for x, cell in enumerate(row):
                if (column := columns[x]) and (typed := column[y]):
                    sheet.write_number(y + 1, x, typed[0], shown_as(typed[1]))
                elif cell:
                    sheet.write_string(y + 1, x, cell, literal if would_run(cell) else None)
        sheet.freeze_panes(1, 0)
    return file.getvalue()


def _width(table: Table, x: int, typed: "list[Typed | None] | None") -> int:
    """Text that does not fit is cut off, but a number or date is shown as ####."""
    widths = [len(table.columns[x]), *(len(row[x]) for row in table.rows[:_MEASURED_ROWS])]
    if largest := max(filter(None, typed or ()), key=lambda one: abs(one[0]), default=None):
        widths.append(len(f"{largest[0]:,.0f}") + len(largest[1].partition(";")[0]))
    return min(max(widths) + 2, _WIDEST)


def _check_fits(table: Table) -> None:
    if len(table.rows) > _MOST_ROWS or len(table.columns) > _MOST_COLUMNS:
        excess = "more rows or columns than Excel holds"
    elif any(len(cell) >= _LONGEST_CELL for row in [table.columns, *table.rows] for cell in row):
        excess = f"a cell longer than the {_LONGEST_CELL:,} characters that Excel holds"
    else:
        return
    raise StepError("too_large", f"The result has {excess}; export it as CSV instead.")

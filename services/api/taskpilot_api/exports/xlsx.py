"""Excel workbooks. Every cell is written as a number or as a string, never as a formula."""

import io
import re
from functools import cache
from typing import Any

from taskpilot.values import Table, Value
from taskpilot_api.errors import StepError
from taskpilot_api.exports.cells import as_table, would_run

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_575, 16_384, 32_767
_NUMBER = re.compile(r"-?\d+(?:\.(\d+))?", re.ASCII)
# As numbers, these would lose a leading zero, or digits past Excel's fifteen.
_CODE = re.compile(r"-?(?:0\d[\d.]*|[\d.]{16,})", re.ASCII)
# In much of the world, 12.500 is twelve and a half thousand.
_MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_MEASURED_ROWS, _WIDEST = 200, 60


def render(value: Value) -> bytes:
    from xlsxwriter import Workbook

    table = as_table(value)
    _check_fits(table)
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        heading = book.add_format({"bold": True, "bottom": 1})
        # Without the prefix, editing such a cell would turn it into a formula.
        literal = book.add_format({"quote_prefix": True})

        @cache
        def decimals(places: int) -> Any:
            return book.add_format({"num_format": f"0.{'0' * places}".rstrip(".")})

        for x, name in enumerate(table.columns):
            cells = [row[x] for row in table.rows]
            is_text = _must_stay_text(cells)
            sheet.set_column(x, x, min(max(map(len, [name, *cells[:_MEASURED_ROWS]])) + 2, _WIDEST))
            sheet.write_string(0, x, name, heading)
            for y, cell in enumerate(cells, 1):
                if not is_text and (number := _NUMBER.fullmatch(cell)):
                    sheet.write_number(y, x, float(cell), decimals(len(number[1] or "")))
                elif cell:
                    style = literal if would_run(cell) else None
                    sheet.write_string(y, x, cell, style)
        sheet.freeze_panes(1, 0)
    return file.getvalue()


def _must_stay_text(cells: list[str]) -> bool:
    dotted = [cell for cell in cells if "." in cell and _NUMBER.fullmatch(cell)]
    is_ambiguous = bool(dotted) and all(map(_MAYBE_THOUSANDS.fullmatch, dotted))
    return is_ambiguous or any(map(_CODE.fullmatch, cells))


def _check_fits(table: Table) -> None:
    if len(table.rows) > _MOST_ROWS or len(table.columns) > _MOST_COLUMNS:
        excess = "more rows or columns than Excel holds"
    elif any(len(cell) >= _LONGEST_CELL for row in [table.columns, *table.rows] for cell in row):
        excess = f"a cell longer than the {_LONGEST_CELL:,} characters that Excel holds"
    else:
        return
    raise StepError("too_large", f"The result has {excess}; export it as CSV instead.")

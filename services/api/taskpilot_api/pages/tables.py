"""A page's tables and grids, as sources of rows."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from taskpilot.facts import Frame, HtmlTable
from taskpilot.values import Table
from taskpilot_api.pages.grid import to_table
from taskpilot_api.pages.sources import Reading

_DASHES = re.compile(r"[-–—.… ]*")
_PLACEHOLDER = re.compile(
    r"(loading|please wait|no (data|results|records|rows|items|entries|matching)\b).{0,40}", re.I
)


class TableSource:
    shape: Literal["table", "list"] = "table"

    def __init__(self, frame: Frame, source: HtmlTable) -> None:
        self.names = source.names
        self.in_margins = source.in_margins
        table = to_table(source)
        self.first = Reading(frame.frame_id, source.ref, table, is_partial=source.is_partial)
        self.has_head = table.columns[:1] != ["Column 1"] or source.head_rows > 0

    def read(self, frames: list[Frame]) -> Reading | None:
        alike = (one.first for one in find_tables(frames))
        return next((one for one in alike if one.table.columns == self.first.table.columns), None)


def find_tables(frames: list[Frame]) -> list[TableSource]:
    return [
        TableSource(frame, source)
        for frame in frames
        for source in _rejoined(filter(_holds_data, frame.tables))
    ]


def _holds_data(source: HtmlTable) -> bool:
    is_one_row = len(source.rows) == 1 and not source.head_rows
    is_layout = source.is_presentation or source.nested_share > 0.6
    return bool(source.rows) and not is_layout and not (is_one_row and len(source.rows[0]) < 2)


def _rejoined(sources: Iterable[HtmlTable]) -> list[HtmlTable]:
    """To keep headings or first columns in view, pages put them in a table of their own."""
    whole: list[HtmlTable] = []
    for source in sources:
        head = whole[-1] if whole else None
        is_only_head = head and head.head_rows == len(head.rows) and not source.head_rows
        if head and is_only_head and 0 <= len(head.rows[-1]) - len(source.rows[0]) <= 1:
            whole[-1] = replace(head, rows=head.rows + source.rows, is_partial=source.is_partial)
        elif head and source.abuts_previous and len(head.rows) == len(source.rows):
            rows = [left + right for left, right in zip(head.rows, source.rows, strict=True)]
            whole[-1] = replace(head, rows=rows, is_partial=source.is_partial)
        else:
            whole.append(source)
    return whole


def is_empty(table: Table) -> bool:
    if all(_DASHES.fullmatch(cell) for row in table.rows for cell in row):
        return True
    if len(table.rows) > 1:
        return False
    said = set(table.rows[0]) - {""}
    return len(said) == 1 and _PLACEHOLDER.fullmatch(said.pop()) is not None

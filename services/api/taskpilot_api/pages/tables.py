"""A page's tables and grids, as sources of rows."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from taskpilot.facts import Frame, HtmlTable, RichCell
from taskpilot.values import Table
from taskpilot_api.pages.grid import Grid, to_grid, unique_names
from taskpilot_api.pages.pagers.words import reads_as_pager
from taskpilot_api.pages.sources import Reading

_ALIKE_SHARE = 2 / 3
_DASHES = re.compile(r"[-–—.… ]*")
_PLACEHOLDER = re.compile(
    r"(loading|please wait|no (data|results|records|rows|items|entries|matching)\b).{0,40}", re.I
)


class TableSource:
    shape: Literal["table", "list"] = "table"

    def __init__(self, frame: Frame, source: HtmlTable, twins_before: int) -> None:
        self.names = source.names
        self.in_margins = source.in_margins
        source = _without_pagers(source)
        grid = to_grid(source)
        self._head = source.rows[: grid.depth]
        self._headings = grid.headings
        self._twins_before = twins_before
        self._ref = source.ref
        self._newest_ref = max((one.ref for one in frame.tables), default=source.ref)
        self._used: list[int] = []
        self.first = self._reading(frame, source, grid)
        self.has_head = self.first.table.columns[:1] != ["Column 1"] or source.head_rows > 0

    def read(self, frames: list[Frame]) -> Reading | None:
        alike = []
        for frame, found in _whole_tables(frames, self._ref):
            source = _without_pagers(found)
            if not source.head_rows and found.ref == self._ref and self._head:
                source = self._with_head(source)
            grid = to_grid(source, source.head_rows or len(self._head))
            if _are_alike(grid.headings, self._headings) or not grid.rows:
                alike.append((frame, source, grid))
            elif len(frame.tables) == 1 and _is_bare(source, len(self._headings)):
                # Some lists show their headings on the first page alone.
                alike.append((frame, source, to_grid(source, 0)))
        if current := [one for one in alike if one[1].ref == self._ref]:
            # A page may load more by adding another table below.
            added = [one for one in alike if one[1].ref > self._newest_ref and one[2].rows]
            frame, source, grid = (added or current)[0]
            self._newest_ref = max(self._newest_ref, source.ref)
        elif filled := [one for one in alike if one[2].rows]:
            frame, source, grid = filled[min(self._twins_before, len(filled) - 1)]
            self._newest_ref = max(one.ref for one in frame.tables)
        else:
            return None
        is_addition, self._ref = bool(current) and source.ref != self._ref, source.ref
        return self._reading(frame, source, grid)._replace(is_addition=is_addition)

    def _with_head(self, source: HtmlTable) -> HtmlTable:
        """A table that has grown sends only its new rows, and `<thead>` if it has one."""
        depth = len(self._head)
        if source.rows[:depth] == self._head:
            return source
        tops, links = source.tops and [0] * depth + source.tops, source.links
        links = links and [""] * depth + links
        return replace(source, rows=self._head + source.rows, tops=tops, links=links)

    def _reading(self, frame: Frame, source: HtmlTable, grid: Grid) -> Reading:
        # Spacers, and columns of icons or tick boxes, have neither a name nor any text.
        headings = grid.headings if _have_moved(grid.headings, self._headings) else self._headings
        known = self._used if headings is self._headings else []
        known += [
            x
            for x, heading in enumerate(headings)
            if x not in known and (heading or any(row[x] for row in grid.rows))
        ]
        rows = grid.rows
        if known != list(range(len(grid.headings))):
            rows = [[row[x] for x in known] for row in rows]
        feet = len(source.rows) - source.foot_rows
        if not source.foot_rows and source.rows and _is_one_wide_cell(source.rows[-1]):
            feet -= 1
        return Reading(
            frame.frame_id,
            source.ref,
            Table(unique_names(headings[x] for x in known), rows),
            tops=source.tops and [source.tops[y] for y in grid.origins],
            links=source.links and [source.links[y] for y in grid.origins],
            foot=len(rows) - bisect_left(grid.origins, feet),
        )


def find_tables(frames: list[Frame]) -> list[TableSource]:
    """Of tables with the same first row, each is told on a later page by its place among them."""
    seen: Counter[str] = Counter()
    sources = []
    for frame, source in _whole_tables(frames):
        head = repr(source.rows[0])
        sources.append(TableSource(frame, source, seen[head]))
        seen[head] += 1
    return sources


def _whole_tables(frames: list[Frame], known: int | None = None) -> list[tuple[Frame, HtmlTable]]:
    return [
        (frame, source)
        for frame in frames
        for source in _rejoined(one for one in frame.tables if one.ref == known or _holds_data(one))
    ]


def _are_alike(headings: list[str], others: list[str]) -> bool:
    """A heading may hold a count or a date, which differs from page to page."""
    if not any(others):
        return len(headings) == len(others)
    return len(set(headings) & set(others)) >= _ALIKE_SHARE * len(set(others))


def _is_bare(source: HtmlTable, width: int) -> bool:
    first = source.rows[0]
    return not source.head_rows and len(first) == width and RichCell not in map(type, first)


def _have_moved(headings: list[str], first: list[str]) -> bool:
    """Columns have been added, dropped or reordered, so they go by their names."""
    pairs = zip(headings, first, strict=False)
    is_shifted = any(now and now != was and now in first for now, was in pairs)
    return len(headings) != len(first) or is_shifted


def _is_one_wide_cell(row: list[str | RichCell]) -> bool:
    return len(row) == 1 and isinstance(row[0], RichCell) and row[0].column_span > 1


def _without_pagers(source: HtmlTable) -> HtmlTable:
    """Some tables keep their page numbers, or a button for more, in a row of their own."""
    rows = source.rows
    for y in {0, source.head_rows, len(rows) - 1, len(rows) - source.foot_rows - 1}:
        cell = rows[y][0] if 0 <= y < len(rows) and _is_one_wide_cell(rows[y]) else ""
        if isinstance(cell, RichCell) and reads_as_pager(cell.text):
            rows = [*rows[:y], [], *rows[y + 1 :]]
    return replace(source, rows=rows)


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
        if (
            head
            and is_only_head
            and head.rows
            and source.rows
            and 0 <= len(head.rows[-1]) - len(source.rows[0]) <= 1
        ):
            above = len(head.rows)
            whole[-1] = replace(
                source,
                names=head.names,
                rows=head.rows + source.rows,
                head_rows=above,
                tops=head.tops + source.tops,
                links=head.links + source.links,
            )
        elif head and source.abuts_previous and len(head.rows) == len(source.rows):
            rows = [left + right for left, right in zip(head.rows, source.rows, strict=True)]
            whole[-1] = replace(head, rows=rows)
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

"""From an HTML table's cells to columns and rows."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from taskpilot.facts import HtmlTable, RichCell
from taskpilot_api.errors import StepError

MAX_CELLS = 5_000_000

_SAMPLED_ROWS = 30
_SORT_ARROWS = " ▲▼▴▾⇅↕"
_SHORT_WORDS = re.compile(r"(?=.*\w)\D{1,40}")
_HAS_DIGIT = re.compile(r"\D*\d")
_ONLY_FIGURES = re.compile(r"\W*\d[\d\W]*$")

Cell = str | RichCell
Row = list[Cell]


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    origins: list[int]
    """Each row's place among the source's."""
    depth: int
    """How many of the source's rows are headings."""


def to_grid(source: HtmlTable, depth: int | None = None) -> Grid:
    """A merged cell is repeated in each place that it covers, and stacked headings are joined."""
    grid = _spread(source.rows)
    width = max(map(len, grid), default=0)
    check_size(width * len(grid))
    if depth is None:
        depth = _head_depth(source, grid, width)
    head = [row for row in grid[:depth] if not _is_banner(row, width)] or grid[:depth]
    head_texts = [_texts(row, width) for row in head]
    body = {y: texts for y in range(depth, len(grid)) if any(texts := _texts(grid[y], width))}
    headings = [
        " ".join(" ".join(dict.fromkeys(row[x] for row in head_texts)).split()).strip(_SORT_ARROWS)
        for x in range(width)
    ]
    return Grid(headings, list(body.values()), list(body), depth)


def unique_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, int] = {}
    for position, name in enumerate(names, 1):
        unique = base = name or f"Column {position}"
        while unique in taken:
            taken[base] += 1
            unique = f"{base} {taken[base]}"
        taken[unique] = 1
    return list(taken)


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise StepError("too_large", f"The table is over the limit of {MAX_CELLS:,} cells.")


def _is_plain(row: Row) -> bool:
    return RichCell not in map(type, row)


def _spread(rows: list[Row]) -> list[Row]:
    hanging: dict[int, dict[int, Cell]] = {}
    grid, cells = [], 0
    for y, row in enumerate(rows):
        if y not in hanging and _is_plain(row):
            grid.append(row)
            continue
        placed, x = hanging.pop(y, {}), 0
        for cell in row:
            while x in placed:
                x += 1
            across, down = (1, 1) if isinstance(cell, str) else (cell.column_span, cell.row_span)
            cells += across * down
            check_size(cells)
            covered = dict.fromkeys(range(x, x + across), cell)
            placed |= covered
            for below in range(y + 1, y + down):
                hanging.setdefault(below, {}).update(covered)
        grid.append([placed.get(x, "") for x in range(max(placed, default=-1) + 1)])
    return _without_overhang(grid)


def _without_overhang(grid: list[Row]) -> list[Row]:
    """Cut the columns that exist only because a cell spans further than the table goes."""
    width = 0
    for row in grid:
        end = len(row)
        while end > max(width, 1) and isinstance(row[end - 1], RichCell):
            if row[end - 1] is not row[end - 2]:
                break
            end -= 1
        width = max(width, end)
    return [row if len(row) <= width else row[:width] for row in grid]


def _texts(row: Row, width: int) -> list[str]:
    texts = [cell if isinstance(cell, str) else cell.text for cell in row]
    return texts + [""] * (width - len(texts))


def _is_banner(row: Row, width: int) -> bool:
    """One cell right across the table: a title or a section's name."""
    return width > 1 and len(row) > 1 and isinstance(row[0], RichCell) and row[0] is row[-1]


def _is_marked(row: Row, *, bold_counts: bool) -> bool:
    filled = [cell for cell in row if (cell if isinstance(cell, str) else cell.text)]
    return bool(filled) and all(
        isinstance(cell, RichCell) and (cell.is_heading or (bold_counts and cell.is_bold))
        for cell in filled
    )


def _head_depth(source: HtmlTable, grid: list[Row], width: int) -> int:
    depth = source.head_rows or _implied_head_depth(grid, width)
    body = grid[depth:]
    # Several banners divide the rows into sections. One at the top is only a subtitle.
    has_subtitle = (
        depth > 0
        and len(body) > 1
        and _is_banner(body[0], width)
        and _is_marked(body[0], bold_counts=False)
        and not any(
            _is_banner(row, width) and _is_marked(row, bold_counts=True) for row in body[1:]
        )
    )
    return depth + has_subtitle


def _implied_head_depth(grid: list[Row], width: int) -> int:
    start = 0
    while start < len(grid) and (_is_banner(grid[start], width) or not any(grid[start])):
        start += 1
    if start == len(grid):
        return 0
    if not _is_marked(grid[start], bold_counts=True):
        sample = [_texts(row, width) for row in grid[start : start + _SAMPLED_ROWS]]
        return start + 1 if _reads_as_headings(sample[0], sample[1:]) else 0
    depth = start + 1
    while depth < len(grid) - 1 and _continues_head(grid[depth - 1], grid[depth], width):
        depth += 1
    return depth


def _reads_as_headings(first: list[str], rest: list[list[str]]) -> bool:
    """Nothing marks the first row, but it is all words above a column of figures."""
    are_words = len(set(first)) == len(first) and all(map(_SHORT_WORDS.fullmatch, first[1:]))
    # Two columns are often names and values, and many values hold a digit somewhere.
    figure = _HAS_DIGIT if len(first) > 2 else _ONLY_FIGURES
    return (
        are_words
        and len(rest) > 1
        and not _HAS_DIGIT.match(first[0])
        and any(all(map(figure.match, column)) for column in zip(*rest, strict=True))
    )


def _continues_head(above: Row, row: Row, width: int) -> bool:
    is_split = any(
        isinstance(cell, RichCell) and (cell.column_span > 1 or cell.row_span > 1) for cell in above
    )
    return not _is_banner(row, width) and _is_marked(row, bold_counts=is_split)

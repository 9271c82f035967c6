"""Where a sheet's headings are, and which of the lines below them are rows."""

import re
from collections.abc import Collection
from itertools import pairwise
from statistics import median_high

from taskpilot_api.pages.grid import unique_names
from taskpilot_api.sheets.sheet import SAMPLED_ROWS, Grid, Line, Sheet, SheetError, heading_key
from taskpilot_api.wording import count, quoted

_LAST_ROWS = 5
_A_VALUE = re.compile(r"\S+@\S+\.\w+|https?://\S+|\+?\d[\d ()/.-]{5,}")
_TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?|sum|average|count|summe|gesamt|totaal|totale|totalt|razem"
    r"|итого|合计|合計)(?:\W*$|\W+\d)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d]{4}")
_UNIT = re.compile(r"\D{1,12}")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_NOTE = re.compile(r"[#*(]|(?:notes?|source|generated|exported|end of)\b|(?:\S+ ){5}", re.I)


def laid_out(grid: Grid, wanted: Collection[str]) -> Sheet:
    if not grid.lines:
        raise SheetError(f"{grid.name} is empty.")
    at = _head_position(grid.lines[:SAMPLED_ROWS], set(map(heading_key, wanted)))
    head = grid.lines[at]
    if value := next(filter(_A_VALUE.fullmatch, head.cells), None):
        raise SheetError(
            f"Row {head.number} of {grid.name} holds {quoted(value)} where a heading should be; "
            "add a row of headings above it."
        )
    headings = _filled(head)
    rows = [line for line in grid.lines[at + 1 :] if _filled(line) != headings]
    if not rows:
        raise SheetError(f"{grid.name} has no rows below its headings, in row {head.number}.")
    _check_end(grid.name, head, rows)
    _check_units(grid.name, rows)
    _check_widths(grid.name, head, rows)

    notes = list(grid.notes)
    if at:
        notes.append(f"The headings are in row {head.number}; what is above them is left out.")
    width = len(head.cells)
    if short := [line for line in rows if len(line.cells) < len(headings)]:
        notes.append(
            f"Cells are missing from the end of {count(len(short), 'row')}, "
            f"first in row {short[0].number}; they count as empty."
        )
    for line in rows:
        line.cells.extend([""] * (width - len(line.cells)))
    used = [x for x in range(width) if head.cells[x] or any(line.cells[x] for line in rows)]
    spellings: dict[str, str] = {}
    names = [spellings.setdefault(heading_key(head.cells[x]), head.cells[x]) for x in used]
    columns = unique_names(" ".join(name.split()) for name in names)
    notes += (
        f"The heading {quoted(name)} is repeated, so a later column is called {quoted(column)}."
        for at, (name, column) in enumerate(zip(names, columns, strict=True))
        if name and name in names[:at]
    )
    return Sheet(columns, [Line(number, [cells[x] for x in used]) for number, cells in rows], notes)


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]


def _head_position(lines: list[Line], wanted: set[str]) -> int:
    for at, line in enumerate(lines):
        if wanted and wanted <= set(map(heading_key, line.cells)):
            return at
    usual = median_high(len(_filled(line)) for line in lines[len(lines) // 2 :])
    is_spaced = all(below.number > line.number + 1 for line, below in pairwise(lines))
    for at, (line, below) in enumerate(pairwise(lines)):
        cells = _filled(line)
        stands_apart = below.number > line.number + 1 and not is_spaced and at + 2 < len(lines)
        is_a_title = (
            len(cells) * 2 <= usual
            or (len(cells) <= 2 and cells[0].endswith(":") and not cells[-1].endswith(":"))
            or cells[0].startswith("# ")
            or (len(cells) < len(_filled(below)) and _heads_values(below, lines[at + 2 :]))
            or (stands_apart and len(cells) < max(usual, 2) and _may_be_headings(below))
        )
        if not is_a_title:
            return at
    return 0


def _may_be_headings(line: Line) -> bool:
    return not any(map(_A_VALUE.fullmatch, line.cells))


def _heads_values(line: Line, rest: list[Line]) -> bool:
    """As the lower of two rows of headings does: it is words, where the rows below have values."""

    def has_values(one: Line) -> bool:
        return any(_NUMBER.fullmatch(cell) or _A_VALUE.fullmatch(cell) for cell in one.cells)

    return bool(rest) and not has_values(line) and all(map(has_values, rest))


def _check_end(name: str, head: Line, rows: list[Line]) -> None:
    """A total sent as a row cannot be taken back, and a row dropped as a note would be missed."""
    width = len(_filled(head))
    for above, line in pairwise(rows[-_LAST_ROWS - 1 :]):
        cells = _filled(line)
        is_alone = len(cells) == 1 < min(width, len(_filled(rows[0])))
        is_apart = line.number > above.number + 1
        is_a_total = _TOTAL.match(cells[0]) and not any(map(_WORD.search, cells[1:]))
        is_a_note = len(cells) == 1 and _NOTE.match(cells[0]) and (is_alone or is_apart)
        if is_a_total or is_a_note or (is_alone and is_apart and line is rows[-1]):
            raise SheetError(
                f"Row {line.number} of {name}, {quoted(cells[0], 40)}, looks like a total or a "
                "note; delete it, or move it up among the other rows if it is one of them."
            )


def _check_units(name: str, rows: list[Line]) -> None:
    """Its only cells are a few signs or letters, over columns of numbers."""
    first, *rest = rows[:SAMPLED_ROWS]
    places = [x for x, cell in enumerate(first.cells) if cell]
    below = [cell for x in places for line in rest for cell in line.cells[x : x + 1] if cell]
    is_of_units = len(places) < len(first.cells) and all(map(_UNIT.fullmatch, _filled(first)))
    if is_of_units and below and all(map(_NUMBER.fullmatch, below)):
        raise SheetError(f"Row {first.number} of {name} looks like a row of units; delete it.")


def _check_widths(name: str, head: Line, rows: list[Line]) -> None:
    for line in rows:
        if extra := next(filter(None, line.cells[len(head.cells) :]), None):
            raise SheetError(
                f"Row {line.number} of {name} has more cells than the headings in row "
                f"{head.number}, such as {quoted(extra, 40)}; put quotation marks around a value "
                "that holds the separator."
            )

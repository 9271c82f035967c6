"""A list of addresses: one a line, or a column of a spreadsheet."""

import re
from collections import Counter

from taskpilot.addresses import with_scheme
from taskpilot.series import RowFile
from taskpilot_api.sheets import is_workbook, read_grid
from taskpilot_api.sheets.delimited import text_of
from taskpilot_api.sheets.sheet import Grid, Line, SheetError, check_size, heading_key
from taskpilot_api.wording import listed, quoted

_HEADINGS = {"url", "urls", "link", "links", "address", "webaddress", "website", "page", "site"}
_SCHEME = re.compile(r"[a-z][a-z\d+.-]*:\S", re.IGNORECASE)
# A comma may be part of an address, but not a comma that a second address follows.
_MORE_CELLS = re.compile(r'[\t"]|[,;|] |[,;|]$|[,;|]https?://')


def addresses_in(file: RowFile) -> tuple[list[str], list[str]]:
    """The addresses, and notes on what was left out. One that is not valid fails in its turn."""
    grid = read_grid(file) if is_workbook(file) else _plain_list(file) or read_grid(file)
    lines = [line for line in grid.lines if not line.cells[0].startswith("#")]
    first = next((at for at, line in enumerate(lines) if any(map(_is_address, line.cells))), None)
    if first is None:
        raise SheetError(f"{file.name} holds no addresses.")
    headings = lines[first - 1].cells if first else []
    x = _column(file.name, headings, lines[first:])
    cells = [(line.number, "".join(line.cells[x : x + 1])) for line in lines[first:]]
    left_out = [line.number for line in lines[:first]] + [row for row, cell in cells if not cell]
    notes = list(grid.notes)
    if left_out:
        rows = ", ".join(map(str, left_out[:10])) + "…" * (len(left_out) > 10)
        notes.append(f"Left out of {file.name}, as they have no address: rows {rows}.")
    return [cell for _, cell in cells if cell], notes


def _is_address(text: str) -> bool:
    return bool(_SCHEME.match(with_scheme(text)))


def _plain_list(file: RowFile) -> Grid | None:
    """Nothing, if its lines have to be cut into cells."""
    texts = (text.strip() for text in text_of(file.name, file.content).splitlines())
    lines = [Line(at, [text]) for at, text in enumerate(texts, 1) if text and text[0] != "#"]
    check_size(file.name, len(lines), 1)
    heading = ""
    for _, (text,) in lines:
        if _is_address(text):
            is_cut = _MORE_CELLS.search(text) or any(s in heading and s in text for s in ",;|")
            return None if is_cut else Grid(file.name, lines, [])
        heading = text
    return None


def _column(name: str, headings: list[str], lines: list[Line]) -> int:
    found = Counter(x for line in lines for x, cell in enumerate(line.cells) if _is_address(cell))
    full = {x for line in lines for x, cell in enumerate(line.cells) if "://" in cell}
    named = [x for x in found if heading_key("".join(headings[x : x + 1])) in _HEADINGS]
    candidates = named or sorted(full) or list(found)
    if len(candidates) > 1:
        columns = listed(quoted("".join(headings[x : x + 1]) or f"{x + 1}") for x in candidates)
        raise SheetError(
            f"{name} has addresses in the columns {columns}; head just the one to use “URL”."
        )
    return candidates[0]

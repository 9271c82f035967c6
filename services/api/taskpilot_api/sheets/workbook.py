"""XLSX. calamine reads the values, but not which rows are hidden or how numbers are formatted."""

import io
import re
import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook

from taskpilot.series import RowFile
from taskpilot_api.sheets.displayed import BUILT_IN_FORMATS, displayed
from taskpilot_api.sheets.sheet import SAMPLED_ROWS, Grid, Line, SheetError, check_size, heading_key
from taskpilot_api.wording import count, listed, quoted

MAX_UNZIPPED_BYTES = 200 * 2**20

_REFERENCE = re.compile(r"([A-Z]+)(\d+)")
_DAMAGE = (BadZipFile, CalamineError, etree.LxmlError, zlib.error, LookupError, ValueError)


class _Looks(NamedTuple):
    hidden_rows: set[int]
    errors: dict[tuple[int, int], str]
    formats: dict[tuple[int, int], str]
    """By row and column, counted from 1."""


def read_workbook(file: RowFile, wanted: Collection[str]) -> Grid:
    try:
        with ZipFile(io.BytesIO(file.content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
                limit = MAX_UNZIPPED_BYTES // 2**20
                raise SheetError(f"{file.name} unzips to over the limit of {limit} MB.")
            return _fittest_sheet(file, archive, wanted)
    except _DAMAGE:
        raise SheetError(
            f"{file.name} is damaged, or is not an XLSX workbook; save it as XLSX or CSV."
        ) from None


def _fittest_sheet(file: RowFile, archive: ZipFile, wanted: Collection[str]) -> Grid:
    paths = dict(_visible_sheets(archive))
    names = [n for n in paths if not file.sheet or heading_key(n) == heading_key(file.sheet)]
    if file.sheet and not names:
        there = listed(map(quoted, paths))
        raise SheetError(f"{file.name} has no sheet {quoted(file.sheet)}, only {there}.")
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
    grids: dict[str, Grid] = {}
    for name in names:
        grids[name] = _grid(file.name, book, name, _looks(file.name, archive, paths[name]))
        if _fitness(grids[name], wanted) == (True, True, True):
            break
    if not grids:
        return Grid(file.name, [], [])
    best = max(grids, key=lambda name: _fitness(grids[name], wanted))
    others = [
        quoted(name) for name in names if name != best and (name not in grids or grids[name].lines)
    ]
    if others:
        grids[best].notes.append(
            f"The sheet {quoted(best)} is used, and not {listed(others, 'or')}."
        )
    return grids[best]


def _fitness(grid: Grid, wanted: Collection[str]) -> tuple[bool, bool, bool]:
    """A cover sheet or a page of instructions may come before the rows."""
    top = grid.lines[:SAMPLED_ROWS]
    headings = {heading_key(cell) for line in top for cell in line.cells}
    is_a_table = sum(sum(map(bool, line.cells)) > 1 for line in top) > 1
    return bool(top), headings >= set(map(heading_key, wanted)), is_a_table


def _grid(file_name: str, book: CalamineWorkbook, name: str, looks: _Looks) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    top, left = sheet.start or (0, 0)
    lines, hidden = [], 0
    for y, row in enumerate(sheet.to_python(), top + 1):
        cells = [
            displayed(looks.errors.get((y, x), value), looks.formats.get((y, x), ""))
            for x, value in enumerate(row, left + 1)
        ]
        if any(cells) and y in looks.hidden_rows:
            hidden += 1
        elif any(cells):
            lines.append(Line(y, cells))
    return Grid(file_name, lines, [f"{count(hidden, 'hidden row')} left out."] if hidden else [])


def _elements(archive: ZipFile, path: str, tag: str) -> Iterator[etree._Element]:
    with archive.open(path) as part:
        for _, element in etree.iterparse(part, tag=f"{{*}}{tag}", resolve_entities=False):
            yield element
            element.clear()


def _visible_sheets(archive: ZipFile) -> Iterator[tuple[str, str]]:
    targets = {
        link.get("Id"): link.get("Target", "")
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
        if link.get("Type", "").endswith("/worksheet")
    }
    for sheet in _elements(archive, "xl/workbook.xml", "sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        if link in targets and sheet.get("state", "visible") == "visible":
            yield sheet.attrib["name"], "xl/" + targets[link].removeprefix("/xl/")


def _style_formats(archive: ZipFile) -> dict[str | None, str]:
    path = "xl/styles.xml"
    if path not in archive.namelist():
        return {}
    codes = BUILT_IN_FORMATS | {
        one.get("numFmtId", ""): one.get("formatCode", "")
        for one in _elements(archive, path, "numFmt")
    }
    return {
        str(at): code
        for styles in _elements(archive, path, "cellXfs")
        for at, style in enumerate(styles)
        if (code := codes.get(style.get("numFmtId", "")))
    }


def _looks(file_name: str, archive: ZipFile, path: str) -> _Looks:
    """It checks the size too: calamine sets aside memory for all up to the farthest cell."""
    looks, codes = _Looks(set(), {}, {}), _style_formats(archive)
    y = width = 0
    for row in _elements(archive, path, "row"):
        x, y = 0, int(row.get("r", y + 1))
        if row.get("hidden") in ("1", "true"):
            looks.hidden_rows.add(y)
        for cell in row:
            x, y = _place(cell.get("r", ""), x + 1, y)
            if len(cell):
                check_size(file_name, y, width := max(width, x))
                if cell.get("t") == "e":
                    looks.errors[y, x] = cell.findtext("{*}v", "#N/A")
                elif code := codes.get(cell.get("s")):
                    looks.formats[y, x] = code
    return looks


def _place(reference: str, x: int, y: int) -> tuple[int, int]:
    if not reference:
        return x, y
    found = _REFERENCE.fullmatch(reference.upper())
    if not found:
        raise ValueError(reference)
    letters = reversed(found[1].encode())
    return sum((letter - 64) * 26**at for at, letter in enumerate(letters)), int(found[2])

"""CSV, with whichever separator the file uses."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from taskpilot.series import RowFile
from taskpilot_api.exports.cells import would_run
from taskpilot_api.sheets.sheet import MAX_COLUMNS, SAMPLED_ROWS, Grid, Line, SheetError, check_size

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\t;,|\r\n]) *+"(?:[^"]++|"")*+"')
_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_SAMPLED_CHARACTERS = 500_000
_TITLE_ROWS = 4


def text_of(name: str, content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SheetError(f"{name} is not UTF-8 text, at line {line}; save it as UTF-8.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SheetError(f"{name} has a NUL character at line {line}; save it as plain UTF-8 text.")
    return text


def read_delimited(file: RowFile) -> Grid:
    text = _FENCE.sub("", text_of(file.name, file.content))
    declared = _DECLARED.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else _separator_of(text[:_SAMPLED_CHARACTERS])
    # Strict, or a stray quotation mark would swallow the rows that follow it.
    stream = io.StringIO(text, newline="")
    records = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    lines: list[Line] = []
    number = width = 0
    try:
        for number, record in enumerate(records, 1):
            if any(map(str.strip, record)):
                used = next(at for at in range(len(record), 0, -1) if record[at - 1].strip())
                check_size(file.name, len(lines), width := max(width, used))
                lines.append(Line(number, [_cell(cell) for cell in record[:MAX_COLUMNS]]))
    except csv.Error as error:
        raise SheetError(
            f"Row {number + 1} of {file.name} cannot be read ({error}); check its quotation marks."
        ) from None
    return Grid(file.name, lines, [])


def _separator_of(text: str) -> str:
    """The one that cuts the most rows into the same number of cells."""
    rows = list(islice(filter(None, _QUOTED.sub("q", text).splitlines()), SAMPLED_ROWS))

    def agreement(separator: str) -> tuple[int, int]:
        cuts = Counter(row.count(separator) for row in rows if separator in row)
        if 2 * cuts.total() + _TITLE_ROWS < len(rows):
            return 0, 0
        return max(((alike, number) for number, alike in cuts.items()), default=(0, 0))

    best = max(_SEPARATORS, key=agreement)
    return best if agreement(best)[0] > 1 else ","


def _cell(text: str) -> str:
    """Without the marks by which an export stops a spreadsheet from reading it as a formula."""
    text = text.strip()
    if text.startswith("'") and would_run(text[1:]):
        return text[1:]
    kept = text.startswith("=") and _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] if kept else text

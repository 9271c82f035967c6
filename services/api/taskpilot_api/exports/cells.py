"""What spreadsheets make of a cell's text."""

import re

from taskpilot.values import Table, Value

# Some locales' spreadsheets also run the full-width signs.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A long run of digits after a plus is a phone number, which must not lose its sign.
_SIGNED_NUMBER = re.compile(
    r"(?!\+[\d.]{8})[+-][$€£¥]?\.?\d[\d.,]*(?:e[+-]?\d+)?(?: ?[%€£])?", re.ASCII | re.IGNORECASE
)


def would_run(cell: str) -> bool:
    return _FORMULA.match(cell) is not None and not _SIGNED_NUMBER.fullmatch(cell)


def neutralised(row: list[str]) -> list[str]:
    # The first test spares nearly every cell a function call.
    return [f"'{cell}" if not cell[:1].isalnum() and would_run(cell) else cell for cell in row]


def as_table(value: Value) -> Table:
    """Text goes into a spreadsheet a paragraph to a row."""
    if isinstance(value, Table):
        return value
    return Table(["Text"], [[line] for line in value.text.splitlines() if line.strip()])

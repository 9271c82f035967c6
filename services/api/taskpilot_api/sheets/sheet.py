"""A file's rows, before and after their headings are known."""

from typing import NamedTuple

from taskpilot_api.errors import ServiceError

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000
SAMPLED_ROWS = 50
"""The headings are among these, which do not count against the limit."""


class SheetError(ServiceError):
    code = "invalid_file"


class Line(NamedTuple):
    number: int
    """As a spreadsheet would number it."""
    cells: list[str]


class Grid(NamedTuple):
    name: str
    lines: list[Line]
    """Those that are not blank."""
    notes: list[str]


class Sheet(NamedTuple):
    columns: list[str]
    rows: list[Line]
    notes: list[str]
    """What was left out in reading it."""


def check_size(name: str, rows: int, columns: int) -> None:
    for size, limit, unit in (
        (rows - SAMPLED_ROWS, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise SheetError(f"{name} is over the limit of {limit:,} {unit}; split it up.")


def heading_key(heading: str) -> str:
    """Headings are the same in any case and spacing."""
    return "".join(heading.casefold().replace("_", " ").replace("-", " ").split())

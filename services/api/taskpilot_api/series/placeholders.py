"""Putting a row's cells into a plan. Each goes into one string, so it cannot change the steps."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import quote

import msgspec

from taskpilot.actions import Action, Fill
from taskpilot.addresses import with_scheme
from taskpilot_api.errors import ServiceError
from taskpilot_api.planning.references import COLUMN
from taskpilot_api.sheets.sheet import heading_key
from taskpilot_api.urls import web_url
from taskpilot_api.wording import quoted

Cells = Mapping[str, str]
"""By `heading_key`."""

_SPREADSHEET_ERROR = re.compile(r"#(N/A|(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC)!|NAME\?)")
_BRACES = str.maketrans({"{": "%7B", "}": "%7D"})


class CellError(ServiceError):
    """A row cannot be run as it stands."""


def names_in(parts: Iterable[Any]) -> list[str]:
    """The columns that steps or strings name, as they were written."""
    names: list[str] = []
    _each_string(
        msgspec.to_builtins(list(parts)), lambda _, text: names.extend(COLUMN.findall(text))
    )
    return list(dict.fromkeys(names))


def canonical(parts: Iterable[Any]) -> Any:
    """The same for any spelling of the columns' names."""

    def respelled(_: str, text: str) -> str:
        return COLUMN.sub(lambda found: f"{{{heading_key(found[1])}}}", text)

    return _each_string(msgspec.to_builtins(list(parts)), respelled)


def check_cells(cells: Mapping[str, str], used: Iterable[str]) -> None:
    for column in used:
        if _SPREADSHEET_ERROR.fullmatch(cells[column]):
            raise CellError(f"The row's {quoted(column)} is the spreadsheet error {cells[column]}.")


def literal_address(url: str) -> str:
    return url.translate(_BRACES)


def filled_text(text: str, cells: Cells) -> str:
    return COLUMN.sub(lambda found: cells.get(heading_key(found[1]), found[0]), text)


def filled_address(pattern: str, cells: Cells) -> str:
    def piece(found: re.Match[str]) -> str:
        if found.start() == 0 and pattern[found.end() :][:1] in "/?#":
            return literal_address(_needed(found, cells))
        is_in_query = "?" in pattern[: found.start()]
        text = cells[heading_key(found[1])] if is_in_query else _needed(found, cells)
        # However they are encoded, a browser takes these as a way up the path.
        if text in (".", "..") and not is_in_query:
            raise CellError(f"{quoted(text)} cannot be part of an address.")
        return quote(text, safe="")

    address = with_scheme(COLUMN.sub(piece, pattern))
    web_url(address)
    return address


def filled_step(step: Action, cells: Cells) -> Action:
    def fill(field: str, text: str) -> str:
        if not COLUMN.search(text):
            return text
        if field == "url":
            return filled_address(text, cells)
        if field == "value" and isinstance(step, Fill) and step.target:
            return filled_text(text, cells)
        escaped = _ESCAPES.get(field, str)
        return COLUMN.sub(lambda found: escaped(_needed(found, cells)), text)

    parts = _each_string(msgspec.to_builtins(step), fill)
    if isinstance(step, Fill) and step.value and parts["value"] == "":
        # An empty cell empties its field. One that cannot be emptied is left as it is.
        parts["optional"] = True
    try:
        return msgspec.convert(parts, type(step))
    except msgspec.ValidationError as error:
        raise CellError(f"A cell does not fit its step: {error}.") from None


def _needed(placeholder: re.Match[str], cells: Cells) -> str:
    if text := cells[heading_key(placeholder[1])]:
        return text
    raise CellError(f"The row's {quoted(placeholder[1])} is empty.")


def _in_selector(text: str) -> str:
    return re.sub(r"^\d|[^\w-]", lambda found: f"\\{ord(found[0]):06x}", text)


# With braces, a file's name could call for a value that the run has read.
_ESCAPES: dict[str, Callable[[str], str]] = {
    "selector": _in_selector,
    "filename": lambda text: text.replace("{", "(").replace("}", ")"),
}


def _each_string(node: Any, change: Callable[[str, str], Any], field: str = "") -> Any:
    if isinstance(node, dict):
        return {key: _each_string(part, change, key) for key, part in node.items()}
    if isinstance(node, list | tuple):
        return [_each_string(part, change, field) for part in node]
    return change(field, node) if isinstance(node, str) else node

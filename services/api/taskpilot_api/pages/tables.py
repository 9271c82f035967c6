"""Which of a page's tables the user means."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from taskpilot.facts import Frame, HtmlTable
from taskpilot.values import Table
from taskpilot_api.errors import StepError
from taskpilot_api.pages.grid import to_table
from taskpilot_api.wording import count, listed, quoted

_DASHES = re.compile(r"[-–—.… ]*")
_PLACEHOLDER = re.compile(
    r"(loading|please wait|no (data|results|records|rows|items|entries|matching)\b).{0,40}", re.I
)


class FoundTable(NamedTuple):
    table: Table
    source: HtmlTable
    position: int
    among: int


def find_table(frames: list[Frame], named: str | None, position: int | None) -> FoundTable:
    sources = _rejoined(
        source for frame in frames for source in frame.tables if _holds_data(source)
    )
    if not sources:
        raise StepError("not_found", "There is no table on this page.")
    found = [
        FoundTable(to_table(source), source, at, len(sources))
        for at, source in enumerate(sources, 1)
    ]
    if named:
        found = _named(found, named)
    if position and position > len(found):
        raise StepError("not_found", f"This page has only {count(len(found), 'table')}.")
    chosen = found[max(position - 1, -1)] if position else max(found, key=_weight)
    if _is_empty(chosen.table):
        raise StepError("not_found", "The table on this page has no rows.")
    return chosen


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


def _is_empty(table: Table) -> bool:
    if all(_DASHES.fullmatch(cell) for row in table.rows for cell in row):
        return True
    if len(table.rows) > 1:
        return False
    said = set(table.rows[0]) - {""}
    return len(said) == 1 and _PLACEHOLDER.fullmatch(said.pop()) is not None


def _weight(found: FoundTable) -> tuple[bool, float]:
    rows, columns = len(found.table.rows), len(found.table.columns)
    has_head = found.table.columns[:1] != ["Column 1"] or found.source.head_rows > 0
    return not found.source.in_margins, (rows + has_head) * columns * (2 if has_head else 1)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}


def _named(found: list[FoundTable], name: str) -> list[FoundTable]:
    """Prefer a table's exact name, then a name that holds the words, then its columns."""
    wanted = _words(name) or {name}
    matches = (
        [one for one in found if any(wanted == _words(text) for text in one.source.names)]
        or [one for one in found if wanted <= _words(" ".join(one.source.names))]
        or [one for one in found if wanted <= _words(" ".join(one.table.columns))]
    )
    if len(matches) > 1:
        positions = listed(str(one.position) for one in matches[:10])
        advice = f"say which, as in “table {matches[0].position}”"
        raise StepError("ambiguous", f"Tables {positions} match {quoted(name)}; {advice}.")
    if not matches:
        names = [quoted(one.source.names[0], 40) for one in found[:6] if one.source.names]
        there = f"; it has {listed(names)}" if names else ""
        raise StepError("not_found", f"This page shows no table called {quoted(name)}{there}.")
    return matches

"""Which of a page's tables and lists the user means."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from taskpilot.actions import ExtractRows
from taskpilot.facts import Frame
from taskpilot_api.errors import StepError
from taskpilot_api.pages.sources import Source
from taskpilot_api.pages.tables import TableSource, find_tables, is_empty
from taskpilot_api.wording import count, listed, quoted


class Choice(NamedTuple):
    source: Source
    position: int
    among: int


def candidates(frames: list[Frame]) -> list[Source]:
    """Everything that holds rows, in page order. A `position` with no `shape` counts these."""
    return list(find_tables(frames))


def choose(frames: list[Frame], step: ExtractRows, columns: Sequence[str] = ()) -> Choice:
    """`columns` are those that the user goes on to name, which the right source will have."""
    sources, position = candidates(frames), step.position
    if not sources:
        raise StepError("not_found", "There is no table on this page.")
    found = [Choice(source, at, len(sources)) for at, source in enumerate(sources, 1)]
    if step.named:
        found = _named(found, step.named)
    if position and position > len(found):
        raise StepError("not_found", f"This page has only {count(len(found), 'table')}.")
    chosen = found[max(position - 1, -1)] if position else max(found, key=_weight)
    if is_empty(chosen.source.first.table):
        raise StepError("not_found", "The table on this page has no rows.")
    return chosen


def _weight(found: Choice) -> tuple[bool, float]:
    source, table = found.source, found.source.first.table
    has_head = isinstance(source, TableSource) and source.has_head
    size = (len(table.rows) + has_head) * len(table.columns)
    return not source.in_margins, size * (2 if has_head else 1)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}


def _named(found: list[Choice], name: str) -> list[Choice]:
    """Prefer a table's exact name, then a name that holds the words, then its columns."""
    wanted = _words(name) or {name}
    matches = (
        [one for one in found if any(wanted == _words(text) for text in one.source.names)]
        or [one for one in found if wanted <= _words(" ".join(one.source.names))]
        or [one for one in found if wanted <= _words(" ".join(one.source.first.table.columns))]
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

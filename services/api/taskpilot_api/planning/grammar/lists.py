"""Lists within one clause: "a, b and c", "x in A and y in B"."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from parsy import Parser

from taskpilot_api.planning.grammar.dates import is_inside_a_date
from taskpilot_api.planning.grammar.free_text import reads_as_an_order
from taskpilot_api.planning.grammar.set_phrases import set_phrase
from taskpilot_api.planning.grammar.spans import Span, is_capitalised, stands_out
from taskpilot_api.planning.grammar.words import phrase

T = TypeVar("T")

_comma_or_and = phrase(",|and|, and|&|and also|and then|, then|then|, and then|, ,")
_THOUSANDS = re.compile(r"(?<=\d),\d")
_MOST_PIECES_IN_AN_ITEM = 5
_MOST_PIECES = 100


def _extents(span: Span, separator: Parser) -> list[tuple[int, int]]:
    extents, start, at = [], 0, 0
    while at < len(span):
        if (fixed := set_phrase(span, at)).status:
            at = fixed.index
        elif at > start and (found := separator(span, at)).status and _separates(span, at):
            extents.append((start, at))
            start = at = found.index
        else:
            at += 1
    return [*extents, (start, len(span))]


def _separates(span: Span, at: int) -> bool:
    """The marks in "N/A", "1,200", "June 2, 2032", "St. Ives" and "Name: Ada" do not."""
    mark = span[at].text
    if at == len(span) - 1 or (span[at].word == "," and mark not in (",", ";", "\n")):
        return False
    is_thousands = _THOUSANDS.match(span[at].sentence, span[at].start)
    return mark != "/" and not (is_thousands or is_inside_a_date(span, at))


def split(span: Span, separator: Parser = _comma_or_and) -> list[Span]:
    return [span[start:end] for start, end in _extents(span, separator)]


def items(span: Span) -> list[Span]:
    """Split a list of labels. "Send me news and offers" is one, going by its capitals."""
    pieces = split(span)
    is_one_label = (
        len(pieces) == 2
        and all(pieces)
        and span[len(pieces[0])].word != ","
        and (span[0].word == "i" or (is_capitalised(span) and not stands_out(pieces[1])))
        and pieces[1][0].word != "the"
    )
    return [span] if is_one_label or any(map(reads_as_an_order, pieces[1:])) else pieces


def each(pieces: list[Span], read: Callable[[Span], T | None]) -> list[T] | None:
    """Every piece read, or None if any cannot be."""
    meanings = []
    for piece in pieces:
        if not piece or (meaning := read(piece)) is None:
            return None
        meanings.append(meaning)
    return meanings


def series(span: Span, read: Callable[[Span], list[T] | None]) -> list[T] | None:
    """Read a list whose items may hold commas themselves, taking the shortest that works."""
    extents = _extents(span, _comma_or_and)

    @cache
    def onward(first: int) -> list[T] | None:
        if first == len(extents):
            return []
        if first and reads_as_an_order(span[slice(*extents[first])]):
            return None
        for last in range(first, min(first + _MOST_PIECES_IN_AN_ITEM, len(extents))):
            item = read(span[extents[first][0] : extents[last][1]])
            if item and (rest := onward(last + 1)) is not None:
                return item + rest
        return None

    return onward(0) if span and len(extents) <= _MOST_PIECES else None

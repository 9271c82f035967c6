"""Take a run of tokens apart. Free text has no fixed length, so it is read from both ends."""

from collections.abc import Iterator
from typing import Any

from parsy import Parser

from taskpilot_api.planning.grammar.tokens import Token

Span = list[Token]

_LONGEST_ENDING = 6


def typed(span: Span) -> str:
    """Exactly as it stands in the sentence."""
    return span[0].sentence[span[0].start : span[-1].end] if span else ""


def quoted_text(span: Span) -> str | None:
    return span[0].text if len(span) == 1 and not span[0].word else None


def stands_out(span: Span) -> bool:
    """It begins as a page's own words do: quoted, with a capital, or with a digit or a sign."""
    return bool(span) and (is_capitalised(span) or not span[0].word.replace("'", "").isalpha())


def is_capitalised(span: Span) -> bool:
    """In a sentence that is all in capitals, they tell nothing."""
    return (
        bool(span and span[0].word) and span[0].text[0].isupper() and not span[0].sentence.isupper()
    )


def starting(parser: Parser, span: Span) -> tuple[Any, Span]:
    """What `parser` finds at the start, or None, and the rest."""
    found = parser(span, 0)
    return (found.value, span[found.index :]) if found.status else (None, span)


def ending(parser: Parser, span: Span) -> tuple[Span, Any]:
    """The rest, and the longest thing that `parser` finds at the end, or None."""
    for at in range(max(0, len(span) - _LONGEST_ENDING), len(span)):
        found = parser(span, at)
        if found.status and found.index == len(span):
            return span[:at], found.value
    return span, None


def after(parser: Parser, span: Span) -> Span:
    return starting(parser, span)[1]


def before(parser: Parser, span: Span) -> Span:
    return ending(parser, span)[0]


def whole(parser: Parser, span: Span) -> Any:
    meaning, rest = starting(parser, span)
    return None if rest else meaning


def cuts(separator: Parser, span: Span) -> Iterator[tuple[Span, Any, Span]]:
    """Each way to cut at a separator with words on both sides, from the left."""
    for at in range(1, len(span) - 1):
        found = separator(span, at)
        if found.status and found.index < len(span):
            yield span[:at], found.value, span[found.index :]

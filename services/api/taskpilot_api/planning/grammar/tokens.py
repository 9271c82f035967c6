"""Cut a sentence into words, quotations and punctuation."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from taskpilot_api.planning.references import masked

_PIECE = re.compile(
    r"""
    (?P<quotation> (?<!\w)
        (?: "[^"]*" | “[^“”]*” | ["“„] [^"“”]* ["”“] | `[^`]*` | «[^«»]*»
          | ['‘] (?: [^'‘’] | (?<=\w) ['’] (?=\w) )* ['’]
        ) (?!\w) )
    | (?P<bullet> (?<![^\n]) [ \t]* (?: \d{1,2}[.)] | [-*•] ) (?=[ \t]) )
    | (?P<suffix> (?<!\S) \.[a-z]{2,4} (?![\w-]) )
    | (?P<word_with_dot> (?<!\S) \.\w [\w-]* )
    | (?P<sign> != [^\s,;]* )
    | (?P<mark> [,;.!?:]+ | \n )
    | (?P<address> [^\s,;/:"“]* [/:] (?!["“]) \S* [^\s,;.!?:] )
    | (?P<label> \w+ (?=:["“]) )
    | (?P<word> [^\s,;]* [^\s,;.!?:] )
    """,
    re.VERBOSE,
)
_COMPOUND = re.compile(r"([A-Za-z]+)(/)([A-Za-z]+)|(#)(\d+)|(\d+)(px)")
# Too short for the slips that phrases forgive, but no words themselves.
_MENDED = {"teh": "the", "hte": "the", "adn": "and", "fomr": "from", "wiht": "with"}
_COMPARISON = re.compile(r"([^\W\d]*)([<>!=]=|[<>=])([$€£]?[\w.%-]*)")
# Elsewhere, "a=b" is one value and "div>a" a selector.
_FILTERS = re.compile(r"\b(where|whose|filter|rows|with)\b", re.I)


class Token(NamedTuple):
    text: str
    """As typed, less any quotation marks."""
    word: str
    """What the grammar compares. Empty for a quotation, whose words are only ever a value."""
    sentence: str
    start: int
    end: int


class Tokens(list[Token]):
    """A whole sentence, which holds what has been read at each place so far."""

    @cached_property
    def readings(self) -> dict[tuple[object, int], Any]:
        return {}


def tokenize(sentence: str) -> list[Token]:
    return Tokens(
        Token(text, word, sentence, *extent)
        for piece in _PIECE.finditer(masked(sentence))
        if piece.lastgroup != "bullet"
        for text, word, extent in _parts(piece, sentence)
    )


def _parts(piece: re.Match[str], sentence: str) -> Iterator[tuple[str, str, tuple[int, int]]]:
    text = sentence[piece.start() : piece.end()]
    if piece.lastgroup == "quotation":
        yield text[1:-1], "", piece.span()
    elif piece.lastgroup == "mark":
        yield text, ",", piece.span()
    elif compound := _COMPOUND.fullmatch(sentence, *piece.span()) or _comparison(piece):
        for extent in compound.regs[1:]:
            if part := sentence[slice(*extent)]:
                yield part, "and" if part == "/" else part.lower(), extent
    else:
        yield text, _MENDED.get(word := text.lower().replace("’", "'"), word), piece.span()


def _comparison(piece: re.Match[str]) -> re.Match[str] | None:
    found = _COMPARISON.fullmatch(piece.string, *piece.span())
    return found if found and _FILTERS.search(piece.string, 0, piece.start()) else None

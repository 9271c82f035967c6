"""Cut a sentence into words, quotations and punctuation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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
    | (?P<mark> [,;.!?:]+ | \n )
    | (?P<address> [^\s,;/:"“]* [/:] (?!["“]) \S* [^\s,;.!?:] )
    | (?P<label> \w+ (?=:["“]) )
    | (?P<word> [^\s,;]* [^\s,;.!?:] )
    """,
    re.VERBOSE,
)
_COMPOUND = re.compile(r"([A-Za-z]+)(/)([A-Za-z]+)|(#)(\d+)|(\d+)(px)")


class Token(NamedTuple):
    text: str
    """As typed, less any quotation marks."""
    word: str
    """What the grammar compares. Empty for a quotation, whose words are only ever a value."""
    sentence: str
    start: int
    end: int


def tokenize(sentence: str) -> list[Token]:
    return [
        Token(text, word, sentence, *extent)
        for piece in _PIECE.finditer(masked(sentence))
        if piece.lastgroup != "bullet"
        for text, word, extent in _parts(piece, sentence)
    ]


def _parts(piece: re.Match[str], sentence: str) -> Iterator[tuple[str, str, tuple[int, int]]]:
    text = sentence[piece.start() : piece.end()]
    if piece.lastgroup == "quotation":
        yield text[1:-1], "", piece.span()
    elif piece.lastgroup == "mark":
        yield text, ",", piece.span()
    elif compound := _COMPOUND.fullmatch(sentence, *piece.span()):
        for group, part in enumerate(compound.groups(), 1):
            if part:
                yield part, "and" if part == "/" else part.lower(), compound.span(group)
    else:
        yield text, text.lower().replace("’", "'"), piece.span()

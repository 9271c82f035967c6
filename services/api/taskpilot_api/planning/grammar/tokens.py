"""Cut a sentence into words, quotations and punctuation."""

import re
from typing import NamedTuple

_PIECE = re.compile(
    r"""
    (?<!\w) (?: ["“„] (?P<double>[^"“”]*) ["”“] | ['‘] (?P<single>[^'‘’]*) ['’] ) (?!\w)
    | (?P<mark> [,;.!?:]+ | \n )
    | (?P<address> [^\s,;/:]* [/:] \S* [^\s,;.!?:] )
    | (?P<word> [^\s,;]* [^\s,;.!?:] )
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    text: str
    """As typed, less any quotation marks."""
    word: str
    """What the grammar compares. Empty for a quotation, whose words are only ever a value."""


def tokenize(sentence: str) -> list[Token]:
    tokens = []
    for piece in _PIECE.finditer(sentence):
        text = piece[piece.lastgroup or 0]
        match piece.lastgroup:
            case "double" | "single":
                tokens.append(Token(text, ""))
            case "mark":
                tokens.append(Token(text, ","))
            case _:
                tokens.append(Token(text, text.lower().replace("’", "'")))
    return tokens

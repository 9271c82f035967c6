"""Cut a sentence into words, quotations and punctuation."""

import re
from typing import NamedTuple

_PIECE = re.compile(
    r"""
    (?<!\w) (?: ["“„] (?P<double>[^"“”]*) ["”“] | ['‘] (?P<single>[^'‘’]*) ['’] ) (?!\w)
    | (?P<suffix> (?<!\S) \.[a-z]{2,4} \b )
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
            case "address" if re.fullmatch(r"[A-Za-z]+/[A-Za-z]+", text):
                one, other = text.lower().split("/")
                tokens += [Token(one, one), Token("/", "and"), Token(other, other)]
            case "word" if measure := re.fullmatch(r"(#)(\d+)|(\d+)(px)", text):
                tokens += [Token(part, part) for part in measure.groups() if part]
            case _:
                tokens.append(Token(text, text.lower().replace("’", "'")))
    return tokens

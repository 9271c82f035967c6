"""Parsers for single words and set phrases, which the families of intents are built from."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from parsy import Result

from taskpilot_api.planning.grammar.guided import Guided, checked, miss, when
from taskpilot_api.planning.grammar.tokens import Token

# Shorter words are too easily one slip away from another real word.
_SHORTEST_CORRECTED = 5
_MOST_REPEATS = 30
_PAUSE = re.compile(r"[:,]?[\s\"“]")
_NUMBER_WORDS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_NTH = re.compile(r"[1-9]\d{0,2}(st|nd|rd|th)")

_Trie = dict[str | None, Any]


def _slips(word: str) -> Iterator[str]:
    """Swapped, doubled and dropped letters. A wrong letter is not one: "lines" is not "links"."""
    for at in range(1, len(word)):
        yield word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]
        yield word[:at] + word[at] + word[at:]
        if len(word) > _SHORTEST_CORRECTED and at < len(word) - 1:
            yield word[:at] + word[at + 1 :]


def _with_slips(node: _Trie) -> _Trie:
    exact = {word: _with_slips(rest) if word else rest for word, rest in node.items()}
    slips: _Trie = {
        slip: rest
        for word, rest in exact.items()
        if word and len(word) >= _SHORTEST_CORRECTED and word.isalpha()
        for slip in _slips(word)
    }
    return slips | exact


def choice(meanings: Mapping[str, Any]) -> Guided:
    """Match the longest of several phrases, separated by `|` in each key; yield its meaning."""
    trie: _Trie = {}
    for phrases, meaning in meanings.items():
        for words in phrases.split("|"):
            node = trie
            for word in words.split():
                node = node.setdefault(word, {})
            node[None] = meaning
    trie = _with_slips(trie)

    def match(tokens: list[Token], start: int) -> Result:
        if start >= len(tokens) or tokens[start].word not in trie:
            return miss(start)
        node, longest = trie, None
        for at in range(start, len(tokens)):
            if tokens[at].word not in node:
                break
            node = node[tokens[at].word]
            if None in node:
                longest = Result.success(at + 1, node[None])
        return longest or miss(start)

    return Guided(match, frozenset(filter(None, trie)))


@cache
def phrase(phrases: str) -> Guided:
    return choice({phrases: True})


def maybe(phrases: str) -> Guided:
    return phrase(phrases).optional(False)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def token(read: Callable[[Token], Any]) -> Guided:
    """Match any one token that `read` makes something of."""

    def match(tokens: list[Token], at: int) -> Result:
        value = read(tokens[at]) if at < len(tokens) else None
        return miss(at) if value is None else Result.success(at + 1, value)

    return Guided(match)


quotation = token(lambda piece: piece.text if not piece.word and piece.text.strip() else None)
quotation.openers = frozenset([""])
number = choice({word: n for n, word in enumerate(_NUMBER_WORDS, 1)}) | token(
    lambda piece: int(piece.word) if piece.word.isdecimal() and len(piece.word) < 7 else None
)
ordinal = choice(
    {"last|final|bottom": -1, "top": 1} | {word: n for n, word in enumerate(_ORDINAL_WORDS, 1)}
) | token(lambda piece: int(piece.word[:-2]) if _NTH.fullmatch(piece.word) else None)
comma = when(lambda _, tokens, at: tokens[at].text == ",", phrase(","))
also = phrase("and|&|+|,|, and|plus|as well as|along with|and also")
determiner = phrase(
    "the|this|that|these|those|all|all of|every|each|any|its|their|page's|a list of|list of"
)
determiners = determiner.many()
this_page = maybe("the|this|that|the current|current|the open|this current") >> phrase(
    "page|web page|webpage|tab|site|website"
)
opening = phrase(
    "please|pls|plz|kindly|just|now|first|hey|hi|ok|okay|taskpilot|quickly|simply|,"
    "|can you|could you|would you|will you|can u|can i|could i|help me|let's|go ahead and"
    "|i want to|i need to|i'd like to|i would like to|i want you to|i need you to|i'd like you to"
    "|i would like you to|try to|make sure to|be sure to|make sure you|when done|once done"
    "|on this page"
).at_most(8)
closing = phrase(
    "please|pls|plz|thanks|thank you|thx|for me|now|too|as well"
    "|when done|when finished|when you're done|when you are done"
)
joining_word = phrase(",|and|&|then|also|after that|afterwards|finally|lastly|next")
repeats = choice({"once": 1, "twice": 2, "thrice": 3}) | checked(
    number << phrase("times|time"), lambda count: count if 0 < count <= _MOST_REPEATS else None
)
# Unlike the mark in ":)", it is no part of what follows.
pause = token(
    lambda piece: (piece.word == "," and _PAUSE.match(piece.sentence, piece.start)) or None
)

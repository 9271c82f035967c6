"""Finds the terms of `words/` in a text.

A term matches whole words, whatever their case and accents and the spaces between them. A `*` lets
the word go on at that end, and a leading `=` means that the text may say nothing else. Where terms
overlap the longer wins. Languages are pooled, as pages mix them and often declare the wrong one.

A meaning is a purpose, or one of these: `own`, `second`, `repeat`, `two` and `three` qualify a
purpose, `filler` says nothing, and `harmless` keeps a shorter term inside it from counting.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from taskpilot_api.pages.forms.folding import is_unspaced, words_of

QUALIFIERS = frozenset({"own", "second", "repeat", "two", "three", "filler", "harmless"})
# In run-together identifiers, shorter terms than these turn up by accident.
_SHORTEST_AT_AN_EDGE = 4
_SHORTEST_INSIDE = 6
_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


class _Term(NamedTuple):
    meaning: str
    is_open_before: bool
    is_open_after: bool
    stands_alone: bool


class _Find(NamedTuple):
    start: int
    end: int
    term: _Term


def spaced(text: str) -> str:
    """With the words of camelCase set apart."""
    return _CASE_CHANGE.sub(" ", unicodedata.normalize("NFKC", text))


def meanings_in(text: str, *, is_identifier: bool = False) -> list[str]:
    """In the order in which the text gives them."""
    words = words_of(spaced(text))
    letters = "".join(words)
    edges = {0, *accumulate(map(len, words))}
    finds = sorted(_finds(letters, edges, is_identifier), key=lambda one: one.start - one.end)
    silent = {at for at, letter in enumerate(letters) if letter.isdigit()}
    silent.update(*(range(start, end) for start, end, term in finds if term.meaning in QUALIFIERS))
    kept: list[_Find] = []
    taken: set[int] = set()
    for find in finds:
        span = set(range(find.start, find.end))
        is_crowded = find.term.stands_alone and len(span | silent) < len(letters)
        if not is_crowded and not span & taken:
            kept.append(find)
            taken |= span
    return [find.term.meaning for find in sorted(kept)]


def _finds(letters: str, edges: set[int], is_identifier: bool) -> Iterator[_Find]:
    terms, beginnings = _index()
    for start in range(len(letters)):
        for end in range(start + 1, len(letters) + 1):
            piece = letters[start:end]
            if piece not in beginnings:
                break
            opens, closes = start in edges, end in edges
            shortest = _SHORTEST_AT_AN_EDGE if opens or closes else _SHORTEST_INSIDE
            # Across a word's edge, a loose match would be made of two words' leftovers.
            is_loose = is_identifier and len(piece) >= shortest
            is_loose = is_loose and edges.isdisjoint(range(start + 1, end))
            for term in terms.get(piece, ()):
                if is_loose or ((opens or term.is_open_before) and (closes or term.is_open_after)):
                    yield _Find(start, end, term)


@cache
def _index() -> tuple[dict[str, list[_Term]], set[str]]:
    terms: dict[str, list[_Term]] = {}
    for meaning, written in listed_terms():
        letters = "".join(words_of(written))
        is_open_before = written.startswith("*") or is_unspaced(letters[0])
        is_open_after = written.endswith("*") or is_unspaced(letters[-1])
        term = _Term(meaning, is_open_before, is_open_after, written.startswith("="))
        terms.setdefault(letters, []).append(term)
    return terms, {letters[: end + 1] for letters in terms for end in range(len(letters))}


def listed_terms() -> Iterator[tuple[str, str]]:
    for file in sorted((files(__package__) / "words").iterdir(), key=lambda one: one.name):
        for language in tomllib.loads(file.read_text("utf-8")).values():
            for meaning, terms in language.items():
                yield from ((meaning, term.strip()) for term in terms.split(","))

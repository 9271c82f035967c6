"""What a column's heading says, by the words in `headings.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from taskpilot_api.pages.forms.folding import words_of
from taskpilot_api.pages.forms.vocabulary import spaced

Terms = frozenset[str]

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_PLURAL = re.compile(r"(?<=\w\w)(?:(?<=ss|sh|ch|us)es|(?<=x)es|(?<![su])s)$")


@lru_cache(maxsize=4096)
def terms(heading: str) -> Terms:
    """The words that tell, each in the singular."""
    words = _singulars(spaced(heading[:200]))
    return words - vocabulary("fillers") or words


def main_terms(heading: str) -> Terms:
    """Without what is in brackets, such as a unit, unless that changes the meaning."""
    twists = terms(heading) & vocabulary("twists")
    return terms(_ASIDE.sub(" ", heading[:200])) | twists or terms(heading)


def meaning(words: Terms) -> str | None:
    known, bare = _meanings(), words - vocabulary("things")
    return known.get(words) or known.get(bare) or known.get(words - {"name"})


def means(heading: str) -> str | None:
    return meaning(main_terms(heading))


def meanings_within(words: Terms) -> set[str]:
    return {found for word in words if (found := _meanings().get(frozenset([word])))}


def has_word(heading: str, kind: str) -> bool:
    return not terms(heading).isdisjoint(vocabulary(kind))


@cache
def vocabulary(kind: str) -> Terms:
    return _singulars(_file()["words"][kind])


@cache
def known_words() -> Terms:
    return frozenset().union(*_meanings(), *map(vocabulary, _file()["words"]))


def _singulars(text: str) -> Terms:
    # Both "city" and "cities" end as "citie", so that "movies" needs no rule of its own.
    return frozenset(
        re.sub(r"(?<=\w\w[^aeiou])y$", "ie", _PLURAL.sub("", word)) for word in words_of(text)
    )


@cache
def _meanings() -> dict[Terms, str]:
    listed = _file()["meanings"].items()
    return {terms(phrase): name for name, phrases in listed for phrase in phrases.split(",")}


@cache
def _file() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "headings.toml").read_text("utf-8"))

"""Which column a person means by a name. A wrong column is worse than none."""

import re
from collections.abc import Iterator, Sequence

from taskpilot.values import Table
from taskpilot_api.data import headings
from taskpilot_api.data.headings import Terms, main_terms, meaning, terms, vocabulary
from taskpilot_api.data.series import Series, series_of
from taskpilot_api.errors import StepError
from taskpilot_api.pages.forms.folding import words_of
from taskpilot_api.wording import listed, quoted

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACE = re.compile(r"(?:the )?(?:col(?:umn)? #?(\d{1,4}|[a-z])|(\w+) col(?:umn)?)")
_IMAGE = r"\S*\.(?:jpe?g|png|gif|webp|avif|svg)\b"
_CONTENTS = {
    "email": r"[^\s@/]+@[^\s@/]+\.\w+",
    "link": rf"(?!{_IMAGE})(?:https?://|www\.)\S+",
    "image": rf"(?={_IMAGE})https?://\S+",
    "phone": r"(?:\+\d|\(\d+\) ?\d)[\d ().-]{6,20}",
}
_SHORTEST_TYPO, _SHORTEST_WITH_A_WRONG_LETTER = 4, 7


def find_column(table: Table, name: str) -> int:
    """Raises `StepError`, `not_found` or `ambiguous`."""
    if name in table.columns:
        return table.columns.index(name)
    for fits in _tests(table, name):
        if found := [at for at, does_fit in enumerate(fits) if does_fit]:
            return only_column(table.columns, found, quoted(name))
    there = _names(table.columns, "and") if table.columns else "an empty table"
    raise StepError("not_found", f"There is no column {quoted(name)}, only {there}.")


def only_column(columns: Sequence[str], found: Sequence[int], wanted: str) -> int:
    if len(found) > 1:
        names = _names([columns[at] for at in found], "or")
        raise StepError("ambiguous", f"{wanted} could be {names}; say which.")
    return found[0]


def _names(columns: Sequence[str], joiner: str) -> str:
    more = [f"{len(columns) - 12:,} more"] if len(columns) > 12 else []
    return listed([*(quoted(column, 30) for column in columns[:12]), *more], joiner)


def _tests(table: Table, name: str) -> Iterator[list[bool]]:
    """Which columns fit, by ever looser tests."""
    columns, letters = table.columns, "".join(words_of(name))
    yield [column.casefold().split() == name.casefold().split() for column in columns]
    if not letters:
        yield [name.strip() in column for column in columns]
        return
    yield ["".join(words_of(column)) == letters for column in columns]
    if (place := _place(name, len(columns))) is not None:
        yield [at == place for at in range(len(columns))]
        return
    wanted = terms(name)
    yield from _by_words(columns, wanted)
    if (mended := _mended(wanted, columns)) != wanted:
        yield from _by_words(columns, mended)
    if sense := meaning(mended):
        yield [_holds(series, sense) for series in series_of(table)]


def _place(name: str, among: int) -> int | None:
    if not (found := _PLACE.fullmatch(name.lower())):
        return None
    word = found[1] or found[2]
    if number := re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th)?", word):
        return int(number[1]) - 1
    if found[1]:
        return ord(word) - ord("a")
    return {"last": among - 1, **{one: at for at, one in enumerate(_ORDINALS.split())}}.get(word)


def _by_words(columns: Sequence[str], wanted: Terms) -> Iterator[list[bool]]:
    mains, sense = [main_terms(column) for column in columns], meaning(wanted)
    yield [terms(column) == wanted for column in columns]
    yield [main == wanted for main in mains]
    senses = [meaning(main) for main in mains]
    is_alike = [sense is not None and other == sense for other in senses]
    has_words = [
        wanted <= terms(column) and not _is_twisted(main, wanted)
        for column, main in zip(columns, mains, strict=True)
    ]
    yield [alike and has for alike, has in zip(is_alike, has_words, strict=True)]
    # "product name" is the Name, and "city name" the City, but "author name" is not the Name.
    yield [main in (wanted - vocabulary("things"), wanted - {"name"}) for main in mains]
    yield [
        alike or (has and not (sense and other))
        for alike, has, other in zip(is_alike, has_words, senses, strict=True)
    ]
    if sense == "name":
        yield has_words
    elif sense:
        yield [
            headings.meanings_within(main) - {"name"} == {sense}
            and not (other or _is_twisted(main, wanted))
            for main, other in zip(mains, senses, strict=True)
        ]


def _is_twisted(heading: Terms, wanted: Terms) -> bool:
    """A word of the heading makes it something else. "Order ID" is still the id."""
    twists = vocabulary("twists")
    if meaning(wanted) == "price" and heading.isdisjoint({"incl", "excl", "inc", "ex", "with"}):
        twists |= vocabulary("charges")
    return wanted.isdisjoint(twists) and not heading.isdisjoint(twists)


def _mended(wanted: Terms, columns: Sequence[str]) -> Terms:
    """With each slip of the finger put right, where only one word is that near."""
    shown = frozenset().union(*map(terms, columns))
    unknown = wanted - shown - headings.known_words()
    near = {word: [other for other in shown if _is_slip(word, other)] for word in unknown}
    return frozenset(near[word][0] if len(near.get(word, ())) == 1 else word for word in wanted)


def _is_slip(typed: str, word: str) -> bool:
    from rapidfuzz.distance import OSA

    if len(typed) < _SHORTEST_TYPO or not typed.isalpha() or typed[0] != word[0]:
        return False
    # Short words that differ in one letter are mostly different words.
    is_another = len(typed) == len(word) < _SHORTEST_WITH_A_WRONG_LETTER and set(typed) != set(word)
    return OSA.distance(typed, word) == 1 and not is_another


def _holds(series: Series, sense: str) -> bool:
    words = main_terms(series.heading)
    if sense in _CONTENTS:
        matches = sum(re.fullmatch(_CONTENTS[sense], cell) is not None for cell in series.sample)
        return matches * 2 > len(series.sample) and meaning(words) != "image"
    if meaning(words) or _is_twisted(words, terms(sense)):
        return False
    return series.is_money if sense == "price" else sense == "date" and series.kind == "date"

"""The names of months, in the languages of Europe and a few more."""

import re
from functools import cache, lru_cache

ENGLISH_MONTHS = (
    "january february march april may june july august september october november december"
)
ENGLISH_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_LANGUAGES = "de de_AT fr es it nl pt pl sv ru da nb fi cs tr id uk ro hu el"
_FILLER = re.compile("the|of|on|st|nd|rd|th|er|º|de|del|den|le|г|р|feira")
# Loading the other languages takes a tenth of a second, which "Room 12" should not cost.
_LIKE_A_MONTH = re.compile(
    r"jan|ene|gen|sty|янв|f[eé][bv]|lut|фев|m[aäer]|ма|a[pbv]r|kwi|апр|ju|giu|cze|lug|lip|ию|a[uog]"
    r"|sie|авг|se[pt]|wrz|сен|o[ckut]t|paź|окт|nov|lis|ноя|d[eéi][cz]|gru|дек"
)

_Names = tuple[dict[str, int], set[str]]


@lru_cache(maxsize=4096)
def month_among(words: tuple[str, ...], is_whole_date: bool) -> int | None:
    """The month that these lower-case words name, if the rest are a weekday or say nothing."""
    words = tuple(word for word in words if not _FILLER.fullmatch(word))
    if not 1 <= len(words) <= 2:
        return None
    month = _month(words, _english())
    if not month and (is_whole_date or _LIKE_A_MONTH.match(words[-1])):
        month = _month(words, _foreign())
    return month


def _month(words: tuple[str, ...], names: _Names) -> int | None:
    months, weekdays = names
    # The weekday mostly leads, and "mar" is both Tuesday and March.
    for name, *others in (words[::-1], words):
        if name in months and weekdays.issuperset(others):
            return months[name]
    return None


@cache
def _english() -> _Names:
    names = enumerate(ENGLISH_MONTHS.split(), 1)
    months = {name[:end]: at for at, name in names for end in (3, 4, None)}
    return months, {name[:end] for name in ENGLISH_WEEKDAYS.split() for end in (3, 4, 5, None)}


@cache
def _foreign() -> _Names:
    from babel import Locale

    months: dict[str, int] = {}
    weekdays: set[str] = set()
    for locale in map(Locale.parse, _LANGUAGES.split()):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[context][width].items():
                    months.setdefault(_word(name), number)
                weekdays.update(map(_word, locale.days[context][width].values()))
    return months, {name for name in weekdays if len(name) > 1}


def _word(name: str) -> str:
    return re.split(r"[.-]", name.lower())[0]

"""Dates whose words would otherwise be read as grammar: "the 2nd of June", "tomorrow"."""

import re

from taskpilot_api.planning.grammar.spans import Span, typed

MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_WEEKDAY = r"((mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun)"
_DAY = r"\d\d?(st|nd|rd|th)?"
_TIME = r"(\d\d?:\d\d|\d\d?(:\d\d)? ?[ap]m|noon)"
_DATE = re.compile(
    rf"(({_WEEKDAY},? )?(the )?({_DAY} (of )?{MONTH}|{MONTH} (the )?{_DAY})(,? \d{{4}})?"
    rf"|today|tomorrow)( at {_TIME})?",
    re.I,
)
_LONGEST = 12


def is_date(span: Span) -> bool:
    return len(span) <= _LONGEST and bool(_DATE.fullmatch(typed(span)))


def is_inside_a_date(span: Span, at: int) -> bool:
    """As the commas are in "Friday, July 4, 2031"."""
    return span[at].text == "," and any(
        is_date(span[start:end])
        for start in range(max(0, at - 3), at)
        for end in range(at + 2, min(at + 6, len(span) + 1))
    )

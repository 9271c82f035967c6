"""The other ways in which a typed value could be meant."""

import re
from collections.abc import Sequence

from taskpilot.fields import Entry
from taskpilot_api.pages.forms.phones import parse_phone
from taskpilot_api.pages.forms.place_index import place_spellings
from taskpilot_api.pages.moments import read_moment

_STATES = dict.fromkeys(
    ("yes", "on", "true", "checked", "ticked", "enabled"), True
) | dict.fromkeys(("no", "off", "false", "unchecked", "unticked", "disabled"), False)
_LIST_BREAK = re.compile(r"\s*[,;]\s*(?:and\s+)?|\s+and\s+")
_LONGEST_WITH_A_MEANING = 500
_INTERNATIONAL_NUMBER = re.compile(r"\+\d[\d ()./-]{7,22}")
_MAY_BE_A_PLACE = re.compile(r"[^\d@/:]{2,60}")


def spelled(text: str) -> Entry:
    if len(text) > _LONGEST_WITH_A_MEANING:
        return Entry(text=text)
    dates, time = read_moment(text)
    spellings = _spellings(text, with_codes=False)
    parts = tuple(part.strip('"“”') for part in _LIST_BREAK.split(text) if part)
    return Entry(
        text=text,
        spellings=spellings,
        codes=tuple(one for one in _spellings(text, with_codes=True) if one not in spellings),
        parts=parts if len(parts) > 1 else (),
        dates=dates,
        time=time,
        checked=_STATES.get(text.lower()),
    )


def _spellings(text: str, *, with_codes: bool) -> tuple[str, ...]:
    others: Sequence[str] = ()
    if _INTERNATIONAL_NUMBER.fullmatch(text):
        phone = parse_phone(text)
        others = phone.spellings if phone else ()
    elif _MAY_BE_A_PLACE.fullmatch(text) and text.lower() not in _STATES:
        others = place_spellings(text, with_codes=with_codes)
    return tuple(one for one in dict.fromkeys(others) if one != text)

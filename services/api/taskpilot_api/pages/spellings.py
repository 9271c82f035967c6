"""The other ways in which a typed value could be meant."""

import re

from taskpilot.fields import Entry
from taskpilot_api.pages.moments import read_moment

_STATES = dict.fromkeys(
    ("yes", "on", "true", "checked", "ticked", "enabled"), True
) | dict.fromkeys(("no", "off", "false", "unchecked", "unticked", "disabled"), False)
_LIST_BREAK = re.compile(r"\s*[,;]\s*(?:and\s+)?|\s+and\s+")
_LONGEST_WITH_A_MEANING = 500


def spelled(text: str) -> Entry:
    if len(text) > _LONGEST_WITH_A_MEANING:
        return Entry(text=text)
    dates, time = read_moment(text)
    parts = tuple(part.strip('"“”') for part in _LIST_BREAK.split(text) if part)
    return Entry(
        text=text,
        parts=parts if len(parts) > 1 else (),
        dates=dates,
        time=time,
        checked=_STATES.get(text.lower()),
    )

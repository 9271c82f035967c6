"""The kind of page that an address shows, whichever record is on it."""

import re

from taskpilot_api.memory.parts import segments
from taskpilot_api.urls import origin_of

_ID = re.compile(r"\d+|(?=(?:\D*\d){3})[\w.:-]+|(?=.*\d)(?=.*[a-z])\w{12,}", re.IGNORECASE)
# Some sites have one path, and say in the query which page is meant.
_ROUTING = {"page", "view", "action", "module", "controller", "route", "r", "do", "tab", "section"}


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def place_of(url: str) -> str:
    """Its origin and the shape of its path. A page that is not on the web has no place."""
    if not (origin := origin_of(url)):
        return ""
    address, _, fragment = url.partition("#")
    is_route = fragment.startswith(("/", "!"))
    shape = [
        "*" if is_id(one.text) else one.text
        for one in segments(url if is_route else address)
        if not one.key or (one.key in _ROUTING and not is_id(one.text))
    ]
    return "/".join([origin, *shape])

"""Numbered pagers, and captions that say how far through a list a page is."""

import re
from typing import NamedTuple

from taskpilot.surroundings import Control, ControlGroup
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.pages.pagers import addresses, words

_MOST_NUMBERS = 60


class Numbered(NamedTuple):
    current: int
    controls: dict[int, Control]


class Standing(NamedTuple):
    """Where a caption says that a page is."""

    start: int
    """The number of the page, or of its first row."""
    is_last: bool
    words: str


def numbered(group: ControlGroup, here: str) -> Numbered | None:
    """The group as a run of page numbers, if it is one and says which is this page."""
    controls = {
        int(found[1]): control
        for control in reversed(group.controls)
        if (found := words.PAGE_NUMBER.fullmatch(folded(control.text)))
    }
    if not controls or len(controls) > _MOST_NUMBERS:
        return None
    current = _current(group, controls, here)
    if current is None or not {current - 1, current + 1} & controls.keys():
        return None
    return Numbered(current, controls)


def _current(group: ControlGroup, controls: dict[int, Control], here: str) -> int | None:
    if marked := re.search(r"\d{1,6}", group.current):
        return int(marked[0])
    if stated := words.PAGE_OF.search(group.text):
        return int(stated[1])
    shown = {int(number) for number in re.findall(r"(?<!\S)\W?(\d{1,6})\W?(?!\S)", group.text)}
    idle = {number for number, control in controls.items() if control.is_disabled}
    selves = {n for n, one in controls.items() if one.url and addresses.is_same_page(one.url, here)}
    unlinked = {n for n in shown - controls.keys() if {n - 1, n + 1} & controls.keys()}
    # Of two, as in "1 2 3 of 4", the one that has no link after it is the count.
    for candidates in (idle, unlinked, selves):
        if candidates:
            return min(candidates)
    stated_number = addresses.page_number(here)
    following = controls.get((stated_number or 1) + 1)
    return stated_number or 1 if following and addresses.is_sibling(following.url, here) else None


def standing(captions: list[str], rows_shown: int | None) -> Standing | None:
    """A count is believed only if it agrees with the rows that are shown, where those are known."""
    for caption in captions:
        for found in words.ROWS_OF.finditer(caption):
            first, last, total = map(_figure, found.groups())
            if rows_shown in (None, last - first + 1) and first <= last <= total:
                return Standing(first, last == total, found[0])
        if (some := words.SOME_OF.search(caption)) and _figure(some[1]) == rows_shown:
            return Standing(1, _figure(some[1]) >= _figure(some[2]), some[0])
        if page := words.PAGE_OF.search(caption):
            return Standing(int(page[1]), int(page[1]) >= _figure(page[2]), page[0])
    return None


def _figure(text: str) -> int:
    return int(re.sub(r"\D", "", text)[:15])

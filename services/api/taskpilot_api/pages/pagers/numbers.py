"""Numbered pagers, and captions that say how far through a list a page is."""

import re
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from taskpilot.surroundings import Control, ControlGroup
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.pages.pagers import addresses, words

_MOST_NUMBERS = 60
_LONGEST_CAPTION = 120
_YEARS = range(1900, 2100)
_RANGE = re.compile(r"\b(\d{1,6}) ?[-–] ?(\d{1,6})\b")


class Numbered(NamedTuple):
    current: int
    controls: dict[int, Control]


class Standing(NamedTuple):
    """Where a caption says that a page is."""

    start: int
    """The number of the page, or of its first row."""
    is_last: bool
    words: str
    counts_rows: bool = True
    """It agrees with the rows that are shown, so it is about this list."""


def numbered(group: ControlGroup, here: str, assumed: int | None) -> Numbered | None:
    """The group as a run of page numbers. If it marks none as this page's, that is `assumed`."""
    group = _with_ranges_as_numbers(group)
    controls = {
        int(found[1]): control
        for control in reversed(group.controls)
        if not control.is_doubtful and (found := words.PAGE_NUMBER.fullmatch(folded(control.text)))
    }
    if not controls or len(controls) > _MOST_NUMBERS or all(n in _YEARS for n in controls):
        return None
    current = _current(group, controls, here)
    if (
        current is None
        and {1, 2} <= controls.keys()
        and not controls[1].url
        and not controls[1].is_before
    ):
        current = assumed
    if current is None or not {current - 1, current + 1} & controls.keys():
        return None
    return Numbered(current, controls)


def _with_ranges_as_numbers(group: ControlGroup) -> ControlGroup:
    """As in "1-20 | 21-40 | 41-60"."""
    if not any(_RANGE.fullmatch(one.text) for one in group.controls) or not (
        first := _RANGE.search(group.text)
    ):
        return group
    size = max(int(first[2]) - int(first[1]) + 1, 1)
    respelled = partial(_RANGE.sub, lambda found: str(int(found[1]) // size + 1))
    controls = [replace(one, text=respelled(one.text)) for one in group.controls]
    return ControlGroup(controls, respelled(group.text), group.marks, respelled(group.current))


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
        if len(caption) < _LONGEST_CAPTION and (page := words.PAGE_OF.search(caption)):
            return Standing(int(page[1]), int(page[1]) >= _figure(page[2]), page[0], False)
    return None


def stated_total(captions: list[str]) -> tuple[int, str] | None:
    """As in "57 results"."""
    totals = (
        words.TOTAL.search(caption) for caption in captions if len(caption) < _LONGEST_CAPTION
    )
    return next(((_figure(found[1]), found[0]) for found in totals if found), None)


def _figure(text: str) -> int:
    return int(re.sub(r"\D", "", text)[:15])

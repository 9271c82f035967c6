"""Turning pages in search of something, which will be on another page the next time."""

import re
from collections.abc import Sequence

from taskpilot.actions import Action, Click, Fill, Navigate, NextPage, OpenTab
from taskpilot_api.memory.parts import segments, target_of
from taskpilot_api.memory.sentences import words_in

_PAGER = re.compile(
    r"\W*((go to )?(page \d+|(first|last|next|previous) page)|first|last|(old|new)er( \w+)?"
    r"|load more( \w+)?|(show )?more results)\W*|[«»‹›<>]+",
    re.IGNORECASE,
)
_ONWARDS = re.compile(r"\W*(next|prev|previous)\W*", re.IGNORECASE)
_PAGE_KEYS = ("page", "p", "offset", "start")


def turns_pages(command: str, steps: Sequence[Action]) -> bool:
    """Other than as the sentence tells it to."""
    said = words_in(command)
    return any(
        not ("page" in said and words_in(turn) - {"go", "to"} <= said)
        for at in range(len(steps))
        if (turn := _turn(steps, at, said))
    )


def _turn(steps: Sequence[Action], at: int, said: set[str]) -> str | None:
    """What the step calls the page that it turns to."""
    step = steps[at]
    if isinstance(step, NextPage):
        return "next"
    if isinstance(step, Navigate | OpenTab):
        pages = (one.text for one in segments(step.url) if one.key.casefold() in _PAGE_KEYS)
        return next(
            (page for page in pages if page.isdecimal() and page not in {"0", "1"} | said), None
        )
    if not isinstance(step, Click) or step.target.role not in ("link", "button", None):
        return None
    name, marks = step.target.name or "", step.target.marks
    is_in_a_bar = bool(marks and marks.region == "navigation")
    if name.isdecimal():
        return name if is_in_a_bar and name not in said else None
    if _ONWARDS.fullmatch(name):
        return name if _is_searching(steps, at) else None
    return name if _PAGER.fullmatch(name) else None


def _is_searching(steps: Sequence[Action], at: int) -> bool:
    """A form's "Next" stands among its fields. A list's leads to an item or an answer."""
    for step in steps[at + 1 :]:
        target = target_of(step)
        if not target:
            break
        if not _ONWARDS.fullmatch(target.name or ""):
            is_in_a_row = bool(target.within and target.within.kind == "row")
            return is_in_a_row or target.role in ("link", "item")
    return not any(isinstance(step, Fill) for step in steps[max(at - 1, 0) : at])

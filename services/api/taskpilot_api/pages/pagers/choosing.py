"""The way on from a page, and the way back to the first, by all that its controls show."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from taskpilot.surroundings import Control, ControlGroup, Surroundings
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.pages.pagers import addresses, words
from taskpilot_api.pages.pagers.numbers import Numbered, numbered
from taskpilot_api.pages.pagers.signs import (
    NEAR,
    asks_for_more,
    is_placed_as_next,
    leads_back,
    says_next,
)

_PAGER = re.compile(r"(?i)pagin|pager|paging|page[-_ ]?(?:nav|num|link|list|control)|\bpages\b")
_NO_PAGER = re.compile(
    r"(?i)carou?sel|slide(?!-?(?:in|out))|slick|swiper|\bowl\b|\bbx-|flex-direction-nav|lightbox"
    r"|calend|datepick|breadcrumb|\brating\b|\bstars\b|testimonial|\brole tab(?:list)?\b"
)
_ENOUGH, _SURE = 5, 9


class Way(NamedTuple):
    control: Control
    kind: Literal["next", "more"]
    score: float

    @property
    def is_sure(self) -> bool:
        """It is plainly a pager's. Another Next may lead to the next chapter or article."""
        return self.score >= _SURE

    @property
    def name(self) -> str:
        return self.control.text or self.control.label or "Next"


class Pager(NamedTuple):
    onward: Way | None
    back: Control | None
    """It leads to the first page, or else towards it."""
    number: int | None
    """This page's, by the pager or else by the address."""
    is_numbered: bool
    shows_later_pages: bool
    is_there: bool
    """There is a pager, so with no way onward this is the last page."""


def find_pager(page: Surroundings, assumed: int | None = None) -> Pager:
    """`assumed` is the page's number as far as the caller knows."""
    ways: list[Way] = []
    backs: list[tuple[int, int, Control]] = []
    runs: list[tuple[int, Numbered]] = []
    for group in page.groups:
        if _NO_PAGER.search(group.marks) and not _PAGER.search(group.marks[:80]):
            continue
        if run := numbered(
            group, page.url, assumed if group.controls[0].distance <= NEAR else None
        ):
            runs.append((group.controls[0].distance, run))
        ways += _ways(group, run, page.url)
        backs += ((rank, one.distance, one) for rank, one in _backs(group, run, page.url))
    best = max(ways, key=lambda way: way.score, default=None)
    if best and best.score < _ENOUGH:
        best = None
    run = min(runs, key=lambda near: near[0])[1] if runs else None
    # Past the last number, a stray Next belongs to something else.
    is_over = run and run.current + 1 not in run.controls and not (best and best.is_sure)
    is_idle = best is not None and best.control.is_disabled
    back = min(backs, key=lambda one: one[:2])[2] if backs else None
    return Pager(
        None if is_over or is_idle else best,
        back,
        run.current if run else addresses.page_number(page.url),
        run is not None,
        run is not None and run.current + 1 in run.controls,
        bool(run or back or (best and is_idle and best.is_sure and best.kind == "next")),
    )


def _ways(group: ControlGroup, run: Numbered | None, here: str) -> Iterator[Way]:
    following = run.controls.get(run.current + 1) if run else None
    in_pager = bool(run or _PAGER.search(group.marks) or words.PAGE_OF.search(group.text))
    has_back, has_links = (
        any(map(leads_back, group.controls)),
        any(one.url for one in group.controls),
    )
    for control in group.controls:
        url, more = control.url, asks_for_more(control)
        score = (
            6
            if following and control.ref == following.ref
            else more or says_next(control, group, following)
        )
        if not score and is_placed_as_next(control, group, here, run.current if run else None):
            score = 6
        is_astray = url and not addresses.is_same_site(url, here)
        if not score or is_astray or _NO_PAGER.search(control.marks):
            continue
        is_sibling = bool(url) and addresses.is_sibling(url, here)
        counts_pages = bool(url) and addresses.counts_pages(url)
        if more and url and not (is_sibling or counts_pages):
            continue
        # A last page shows its Next as a link to itself, or as plain text among links.
        leads_here = url and in_pager and "#" not in url and addresses.is_same_page(url, here)
        if (leads_here and not more) or (control.is_doubtful and not url and has_links):
            control = replace(control, is_disabled=True)
        score += 3 * (in_pager or bool(_PAGER.search(control.marks))) + has_back
        score += 2 * is_sibling + 2 * counts_pages + 3 * (not url and 0 < control.distance <= NEAR)
        score -= 0.25 * min(control.distance, 12) + 0.1 * control.is_before
        yield Way(
            control,
            "more" if more else "next",
            min(score, _ENOUGH) if control.is_doubtful else score,
        )


def _backs(group: ControlGroup, run: Numbered | None, here: str) -> Iterator[tuple[int, Control]]:
    """Ranked by how far back they go."""
    if run and run.current > 1:
        yield 0 if 1 in run.controls else 2, run.controls[min(run.controls)]
    for control in group.controls:
        url = control.url
        is_placed = run or _PAGER.search(group.marks) or (not url and control.distance <= NEAR)
        is_usable = not (control.is_disabled or control.is_doubtful) and (
            not url or addresses.is_same_site(url, here)
        )
        if is_usable and (is_placed or (url and addresses.counts_pages(url + here))):
            if words.FIRST.fullmatch(folded(control.text) or folded(control.label)):
                yield 1, control
            elif leads_back(control):
                yield 3, control

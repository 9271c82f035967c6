"""The way on from a page, and the way back to the first, by all that its controls show."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from taskpilot.surroundings import Control, ControlGroup, Surroundings
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.pages.pagers import addresses, words
from taskpilot_api.pages.pagers.numbers import Numbered, numbered

_ONWARD_SIGN = re.compile(
    r"[>›»→⇒▶►▸❯〉⟩＞≫⟶➔➜🡢]{1,2}|-+>|chevron_right|navigate_next|arrow_forward"
)
_TO_THE_END = re.compile(r"»|>>|≫|››")
_BACK_SIGN = re.compile(r"[<‹«←◀◄❮〈⟨＜]{1,2}")
_MARKED_NEXT = re.compile(
    r"(?i)next(?!js|gen|-?ui)|(?:chevron|arrow|angle|caret)[-_ ]?(?:right|forward)"
)
_MARKED_OTHER = re.compile(r"(?i)prev|last|first|double|jump")
_LEAPS = re.compile(r"\d (?:pages|seiten|paginas|pagine)\b")
_MARKED_MORE = re.compile(r"(?i)(?:load|show)[-_]?more")
_PAGER = re.compile(r"(?i)pagin|pager|paging|page[-_ ]?(?:nav|num|link|list|control)|\bpages\b")
_NO_PAGER = re.compile(
    r"(?i)carou?sel|slide(?!-?(?:in|out))|slick|swiper|\bowl\b|\bbx-|flex-direction-nav|lightbox"
    r"|calend|datepick|breadcrumb|rating|\bstars?\b|player|testimonial"
)
# Beyond this many elements out from a list, a control is about the page as a whole.
_NEAR = 4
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


def find_pager(page: Surroundings) -> Pager:
    ways: list[Way] = []
    backs: list[tuple[int, int, Control]] = []
    runs: list[tuple[int, Numbered]] = []
    for group in page.groups:
        if _NO_PAGER.search(group.marks) and not _PAGER.search(group.marks[:80]):
            continue
        if run := numbered(group, page.url):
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
        bool(run or back or (best and is_idle and best.kind == "next")),
    )


def _ways(group: ControlGroup, run: Numbered | None, here: str) -> Iterator[Way]:
    following = run.controls.get(run.current + 1) if run else None
    in_pager = bool(run or _PAGER.search(group.marks) or words.PAGE_OF.search(group.text))
    has_back = any(map(_leads_back, group.controls))
    for control in group.controls:
        url = control.url
        is_more = _asks_for_more(control)
        if is_more:
            score: float = 7 if " " in control.text else 5
        else:
            score = 6 if control is following else _says_next(control, group, following)
        if (
            not score
            or _NO_PAGER.search(control.marks)
            or (url and not addresses.is_same_site(url, here))
        ):
            continue
        if url and addresses.is_same_page(url, here) and not is_more:
            control.is_disabled = control.is_disabled or ("#" not in url and in_pager)
        is_sibling = bool(url) and addresses.is_sibling(url, here)
        score += 3 * (in_pager or bool(_PAGER.search(control.marks))) + has_back
        score += 2 * is_sibling + 2 * (bool(url) and addresses.counts_pages(url))
        score += 3 * (not url and 0 < control.distance <= _NEAR)
        if is_more and url and not (is_sibling or addresses.counts_pages(url)):
            continue
        score -= 0.25 * min(control.distance, 12) + 0.1 * control.is_before
        yield Way(control, "more" if is_more else "next", score)


def _asks_for_more(control: Control) -> bool:
    said = folded(control.text or control.label)
    if control.is_before or control.distance > _NEAR:
        return False
    is_marked = _MARKED_MORE.search(control.marks) and (not said or "load" in said)
    return bool(words.MORE.fullmatch(said) or is_marked)


def _says_next(control: Control, group: ControlGroup, following: Control | None) -> float:
    text, label = folded(control.text), folded(control.label)
    if _LEAPS.search(f"{text} {label}"):
        return 0
    if words.NEXT.fullmatch(text) or (words.NEXT.fullmatch(label) and not text.isdecimal()):
        return 7
    if _leads_back(control) or words.LAST.fullmatch(text) or words.LAST.fullmatch(label):
        return 0
    if words.OLDER.fullmatch(text):
        return 5
    is_sign = _ONWARD_SIGN.fullmatch(control.text.replace(" ", "")) is not None
    if following and following.url and control.url:
        return 5 if is_sign and control.url == following.url else 0
    if "rel next" in control.marks or words.STARTS_WITH_NEXT.fullmatch(text):
        return 3.5
    if _MARKED_OTHER.search(control.marks.replace("prevnext", "")) or (text and not is_sign):
        return 0
    if _TO_THE_END.fullmatch(control.text) and (following or _has_single_sign(group)):
        return 0
    is_marked = _MARKED_NEXT.search(control.marks) is not None
    return 4 if is_sign and is_marked else 3 if is_sign or is_marked else 0


def _has_single_sign(group: ControlGroup) -> bool:
    signs = (one.text for one in group.controls if _ONWARD_SIGN.fullmatch(one.text))
    return not all(map(_TO_THE_END.fullmatch, signs))


def _leads_back(control: Control) -> bool:
    said = folded(control.text) or folded(control.label)
    return bool(words.PREVIOUS.fullmatch(said) or _BACK_SIGN.fullmatch(control.text))


def _backs(group: ControlGroup, run: Numbered | None, here: str) -> Iterator[tuple[int, Control]]:
    """Ranked by how far back they go."""
    if run and run.current > 1:
        yield 0 if 1 in run.controls else 2, run.controls[min(run.controls)]
    for control in group.controls:
        url = control.url
        is_placed = run or _PAGER.search(group.marks) or (not url and control.distance <= _NEAR)
        is_usable = not control.is_disabled and (not url or addresses.is_same_site(url, here))
        if is_usable and (is_placed or (url and addresses.counts_pages(url + here))):
            if words.FIRST.fullmatch(folded(control.text) or folded(control.label)):
                yield 1, control
            elif _leads_back(control):
                yield 3, control

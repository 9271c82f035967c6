"""Writes chosen lines in the page's order, and says what lies between them."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from ada_url import join_url

from taskpilot.facts import Frame
from taskpilot.outline import Usable
from taskpilot_api.pages.outline import wording
from taskpilot_api.pages.outline.lines import Line, Place
from taskpilot_api.pages.outline.matching import options_for
from taskpilot_api.pages.outline.wording import cleaned, in_quotes, note
from taskpilot_api.tokens import estimate_tokens
from taskpilot_api.urls import origin_of

_LONGEST_SIGNPOST = 40
_PLAIN = "page"
# No text of a page's has one, so it can stand where a number is to go.
_NUMBER = "\0"


class Element(NamedTuple):
    frame_id: int
    ref: int
    role: str
    name: str
    origin: str
    leads_to: str | None
    """A link's address, or that to which a button sends its form."""
    is_field: bool
    is_password: bool


class Outline(NamedTuple):
    text: str
    elements: dict[int, Element]
    """By the number that the text shows."""
    origins: set[str]
    """Those of the frames that the text draws on."""


class Printer:
    def __init__(self, top: Frame, lines: list[Line], wish: str, title_length: int) -> None:
        self._lines = lines
        self._wish = wish
        self._origin = origin_of(top.url) or "null"
        self._drafts: dict[int, tuple[str, int]] = {}
        # A heading of another origin's would be page data that `origins` does not own up to.
        self._headings = [
            number
            for number, line in enumerate(lines)
            if line.level and line.place.origin == self._origin
        ]
        self._signposts: dict[int, str] = {}
        address = wording.short_address(top.url, length=title_length)
        self.head = note(f"page {in_quotes(top.title, title_length)} at {address}")

    def cost(self, number: int) -> int:
        """Roughly, in tokens."""
        return self._draft(number)[1]

    def _draft(self, number: int) -> tuple[str, int]:
        """A line, but for the numbers of its elements."""
        if number not in self._drafts:
            text = self._write(self._lines[number])
            cost = estimate_tokens(f"{text}\n".replace(_NUMBER, "[999]")) if text else 0
            self._drafts[number] = text, cost
        return self._drafts[number]

    def _label(self, place: Place) -> str:
        """It is printed wherever it differs from that of the line before."""
        words = []
        if place.is_covered:
            words.append("covered by the dialog")
        if place.origin != self._origin:
            words.append(f"frame of another origin, {cleaned(wording.cut(place.origin, 100))}")
        if dialog := place.dialog:
            kind = "modal dialog" if dialog.kind == "modal" else "dialog"
            words.append(f"{kind} {in_quotes(dialog.name, 80)}" if dialog.name else kind)
        if place.margin and not place.is_covered:
            words.append(place.margin)
        return "; ".join(words) or _PLAIN

    def outline(self, numbers: Iterable[int], notes: list[str], *, marks_gaps: bool) -> Outline:
        printed, label, after, place = [self.head], _PLAIN, 0, None
        elements: list[Element] = []
        origins = {self._origin}
        for number in sorted(numbers):
            line = self._lines[number]
            if marks_gaps and number > after:
                printed += self._gap(after, number)
            if line.place is not place and (own := self._label(place := line.place)) != label:
                printed.append(note(label := own))
            printed.append(self._draft(number)[0])
            elements += [_element(one, line.place) for one in line.parts if isinstance(one, Usable)]
            origins.add(line.place.origin)
            after = number + 1
        if marks_gaps:
            printed += self._gap(after, len(self._lines))
        first, *rest = "\n".join(filter(None, printed + [note(one) for one in notes])).split(
            _NUMBER
        )
        text = first + "".join(f"[{at}]{piece}" for at, piece in zip(count(1), rest, strict=False))
        return Outline(text, dict(enumerate(elements, 1)), origins)

    def choose_signposts(self, tokens: int) -> int:
        """Settles which headings are named where they are left out, and gives their cost."""
        spent = 0
        for number in sorted(self._headings, key=lambda one: self._lines[one].level):
            name = in_quotes(plain(self._lines[number]), _LONGEST_SIGNPOST)
            if spent + (cost := estimate_tokens(f"{name}, ")) > tokens:
                break
            spent += cost
            self._signposts[number] = name
        return spent

    def _gap(self, start: int, end: int) -> list[str]:
        if all(self._lines[number].overflow_of for number in range(start, end)):
            return []
        words = f"lines {start + 1}-{end} left out" if end - start > 1 else f"line {end} left out"
        inside = self._headings[
            bisect_left(self._headings, start) : bisect_left(self._headings, end)
        ]
        names = [self._signposts[number] for number in inside if number in self._signposts]
        if len(inside) > len(names):
            names.append(f"{len(inside) - len(names):,}{' more' if names else ''}")
        return [note(f"{words}; headings: {', '.join(names)}" if names else words)]

    def _write(self, line: Line) -> str:
        words = [
            cleaned(part).strip() if isinstance(part, str) else self._usable(part, line.place)
            for part in line.parts
        ]
        text = " ".join(filter(None, words))
        if not text.strip("| "):
            return ""
        if line.overflow_of:
            return f"{note(f'in {in_quotes(line.overflow_of.name, 40)}')} {text}"
        if line.place.kind == "alert":
            return f"{note('alert')} {text}"
        return f"{'#' * min(line.level, 6)} {text}" if line.level else text

    def _usable(self, usable: Usable, place: Place) -> str:
        options = options_for(usable.options, self._wish, wording.MOST_OPTIONS)
        text = f"{_NUMBER} {wording.described(usable, options)}"
        if usable.role == "link" and (address := _leads_to(usable, place.frame)):
            return f"{text} {wording.short_address(address, place.frame.url)}".rstrip()
        return text


def plain(line: Line) -> str:
    return cleaned(read_out(line)).strip()


def read_out(line: Line) -> str:
    """Uncut, and as a person would say it. It has yet to be cleaned."""
    text, was_usable = "", False
    for part in line.parts:
        if isinstance(part, str):
            text += part
        elif part.role in wording.FIELD_ROLES:
            text += f" {wording.described(part, part.options, is_whole=True)} "
        else:
            name = part.name.replace('"', "'")
            states = f" {part.states} " if part.states else ""
            is_apart = was_usable or part.role != "link"
            text += f"{' ' * is_apart}{name}{states}{' ' * (part.role != 'link')}"
        was_usable = not isinstance(part, str)
    return text


def _leads_to(usable: Usable, frame: Frame) -> str | None:
    if not usable.address or not frame.outline:
        return None
    try:
        address: str = join_url(frame.outline.url or frame.url, usable.address)
    except ValueError:
        return None
    return None if address.startswith(("javascript:", "data:")) else address


def _element(usable: Usable, place: Place) -> Element:
    return Element(
        place.frame.frame_id,
        usable.ref,
        usable.role,
        in_quotes(usable.name, wording.LONGEST_NAME)[1:-1],
        place.origin,
        _leads_to(usable, place.frame),
        usable.role in wording.FIELD_ROLES,
        usable.is_password,
    )

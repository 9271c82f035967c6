"""Writes chosen lines in the page's order, and says what lies between them."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from taskpilot.facts import Frame
from taskpilot.outline import Usable
from taskpilot_api.pages.outline import wording
from taskpilot_api.pages.outline.lines import Line, Place
from taskpilot_api.pages.outline.matching import options_for
from taskpilot_api.pages.outline.wording import cleaned, in_quotes, note
from taskpilot_api.urls import origin_of

_HEADINGS_IN_A_GAP = 3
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
        self._written: dict[int, str] = {}
        address = wording.short_address(top.url, length=title_length)
        self.head = note(f"page {in_quotes(top.title, title_length)} at {address}")

    def draft(self, number: int) -> str:
        """A line, but for the numbers of its elements."""
        if number not in self._written:
            self._written[number] = self._write(self._lines[number])
        return self._written[number]

    def label(self, place: Place) -> str:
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
        printed, label, after = [self.head], _PLAIN, 0
        elements: list[Element] = []
        origins = {self._origin}
        for number in sorted(numbers):
            line = self._lines[number]
            if marks_gaps:
                printed += self._gap(after, number)
            if (own := self.label(line.place)) != label:
                printed.append(note(label := own))
            printed.append(self.draft(number))
            elements += (_element(one, line.place) for one in line.parts if isinstance(one, Usable))
            origins.add(line.place.origin)
            after = number + 1
        if marks_gaps:
            printed += self._gap(after, len(self._lines))
        first, *rest = "\n".join(filter(None, printed + [note(one) for one in notes])).split(
            _NUMBER
        )
        text = first + "".join(f"[{at}]{piece}" for at, piece in zip(count(1), rest, strict=False))
        return Outline(text, dict(enumerate(elements, 1)), origins)

    def _gap(self, start: int, end: int) -> list[str]:
        left = [line for line in self._lines[start:end] if not line.overflow_of]
        if not left:
            return []
        span = f"lines {start + 1}-{end}" if end - start > 1 else f"line {end}"
        # A heading of another origin's would be page data that `origins` does not own up to.
        headings = [line for line in left if line.level and line.place.origin == self._origin]
        highest = sorted(headings, key=lambda line: line.level)[:_HEADINGS_IN_A_GAP]
        names = ", ".join(in_quotes(plain(line), 40) for line in highest)
        others = (
            f" and {len(headings) - len(highest):,} more" if len(headings) > len(highest) else ""
        )
        return [note(f"{span} left out{', with ' if names else ''}{names}{others}")]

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
        if usable.role == "link" and usable.address:
            return f"{text} {wording.short_address(usable.address, place.frame.url)}".rstrip()
        return text


def plain(line: Line) -> str:
    """Uncut, and as a person would read it out."""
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
    return cleaned(text).strip()


def _element(usable: Usable, place: Place) -> Element:
    return Element(
        place.frame.frame_id,
        usable.ref,
        usable.role,
        in_quotes(usable.name, wording.LONGEST_NAME)[1:-1],
        place.origin,
        usable.address or None,
        usable.role in wording.FIELD_ROLES,
        usable.is_password,
    )

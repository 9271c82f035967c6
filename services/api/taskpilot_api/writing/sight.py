"""A page's markup without the words that nobody can see, which is where orders get planted."""

from lxml import html
from msgspec.structs import replace

from taskpilot.facts import Frame
from taskpilot.outline import Seen
from taskpilot_api.errors import StepError
from taskpilot_api.pages.text.article import parse
from taskpilot_api.pages.text.weights import BLOCKS
from taskpilot_api.writing.source import Source


def in_sight(frames: list[Frame]) -> tuple[list[Frame], int]:
    """The frames as their outlines show them, and how many words that leaves out."""
    kept: list[Frame] = []
    seats, left_out = {""}, 0
    for frame in frames:
        if not (seen := frame.outline) or seen.seat not in seats:
            continue
        if seen.limit:
            raise StepError("too_large", f"This page is over the limit of {seen.limit}.")
        seats.update(area.name for area in seen.areas if area.kind == "frame")
        page, sieve = parse(frame), _Sieve(seen)
        sieve.sift(page.xpath("body")[0])
        kept.append(replace(frame, markup=html.tostring(page, encoding="unicode")))
        left_out += sieve.left_out
    return kept, left_out


class _Sieve:
    def __init__(self, seen: Seen) -> None:
        lines = (
            "".join(
                part if isinstance(part, str) else part.name + part.value for part in line.parts
            )
            for line in seen.lines
        )
        self._source = Source("\n".join(lines))
        self._letters = _squeezed(self._source.text)
        self._reached = 0
        self.left_out = 0

    def sift(self, element: html.HtmlElement) -> None:
        is_paragraph = (
            element.tag in BLOCKS and next(element.iterdescendants(*BLOCKS), None) is None
        )
        if is_paragraph and self._is_all_seen(element.text_content()):
            return
        element.text = self._if_seen(element.text)
        for child in element:
            self.sift(child)
            child.tail = self._if_seen(child.tail)

    def _is_all_seen(self, text: str) -> bool:
        """Both are in the page's order, so it is nearly always found at once."""
        letters = _squeezed(text)
        at = self._letters.find(letters, self._reached)
        if at < 0:
            at = self._letters.rfind(letters, 0, self._reached + len(letters))
        if at >= 0:
            self._reached = at + len(letters)
        return at >= 0

    def _if_seen(self, text: str | None) -> str | None:
        """By whole words, or a message could be spelled out of single letters."""
        if not text or not any(map(str.isalnum, text)) or self._source.has(text):
            return text
        self.left_out += len(text.split())
        return " "


def _squeezed(text: str) -> str:
    return "".join(text.split())

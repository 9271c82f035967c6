"""A tab's outline: what a model is shown of it, within a number of tokens."""

import re
from collections.abc import Iterable, Iterator

from taskpilot.facts import Frame
from taskpilot_api.pages.outline.lines import Tab, read_tab
from taskpilot_api.pages.outline.pieces import in_pieces
from taskpilot_api.pages.outline.printing import Element, Outline, Printer, read_out
from taskpilot_api.pages.outline.ranking import Ranking
from taskpilot_api.pages.outline.wording import cleaned, in_quotes, note, without_unseen
from taskpilot_api.tokens import estimate_tokens

__all__ = ["Element", "Outline", "outline_of", "outline_of_tab", "shown_lines", "shown_words"]

_PLACE = re.compile(r"\W*(part|line)s?\s*(\d{1,9})(?:\s*(?:-|–|to)\s*\d+)?\W*", re.IGNORECASE)
_HOW_TO_ASK = (
    'To see what is left out, ask for more: words to look for, a heading, "line N" to read on '
    'from there, or "part 1", "part 2" and so on for the whole page in order'
)
_GAP_TOKENS = estimate_tokens(note("lines 100-200 left out"))
# For the names of areas, which would otherwise mean printing it all twice.
_SLACK = 20
_MOST_MISFITS = 30


def outline_of(
    frames: list[Frame], task: str, *, more: str | None = None, tokens: int = 3000
) -> Outline:
    return outline_of_tab(read_tab(frames), task, more=more, tokens=tokens)


def outline_of_tab(tab: Tab, task: str, *, more: str | None = None, tokens: int = 3000) -> Outline:
    """`more` is what a model asked to see: words, a heading, "line N" or "part N"."""
    place = _PLACE.fullmatch(more or "")
    # A part's number must not pick options, or the parts would not meet.
    view = _View(tab, task if place else f"{task} {more or ''}", tokens)
    if place:
        number = max(int(place[2]), 1)
        return view.part(number) if place[1].lower() == "part" else view.onwards(number)
    return (None if more else view.whole()) or view.ranked(task, more)


def shown_lines(frames: list[Frame]) -> list[str]:
    """All that the tab shows, uncut, with each block on one line."""
    texts = (cleaned(text).strip() for text in _blocks(read_tab(frames)))
    return [text for text in texts if text.strip("| ")]


def shown_words(tab: Tab) -> str:
    """The words of `shown_lines`, for comparing. Its marks are not made safe to show a model."""
    return without_unseen("\n".join(_blocks(tab)))


def _blocks(tab: Tab) -> list[str]:
    names = {line.place.dialog.name: None for line in tab.lines if line.place.dialog}
    return [tab.top.title, *names, *map(read_out, tab.lines)]


class _View:
    def __init__(self, tab: Tab, wish: str, tokens: int) -> None:
        self._lines = in_pieces(tab.lines)
        self._tokens = tokens
        self._printer = Printer(tab.top, self._lines, wish, min(150, tokens // 12))
        self._notes = [
            f"The page is larger than the limit of {cleaned(limit)}, and the rest was not read"
            for limit in tab.limits[:1]
        ]

    def whole(self) -> Outline | None:
        numbers = [at for at, line in enumerate(self._lines) if not line.overflow_of]
        if len(list(self._fitting(numbers, self._tokens * 11 // 10))) < len(numbers):
            return None
        outline = self._printer.outline(numbers, self._notes, marks_gaps=False)
        return outline if estimate_tokens(outline.text) <= self._tokens else None

    def ranked(self, task: str, more: str | None) -> Outline:
        ranking = Ranking(self._lines, task, more)
        notes = [*self._notes, _HOW_TO_ASK]
        if more and not ranking.has_found_more:
            notes.insert(0, f"Nothing on the page matches {in_quotes(more, 60)}")
        signposts = self._printer.choose_signposts(self._tokens // 7)
        room, misfits = self._room(notes) - signposts - _GAP_TOKENS - _SLACK, 0
        chosen: dict[int, None] = {}
        for group in ranking.groups():
            new = [number for number in dict.fromkeys(group) if number not in chosen]
            cost = sum(map(self._printer.cost, new)) + _GAP_TOKENS * self._new_gaps(new, chosen)
            if cost <= room:
                room -= cost
                chosen |= dict.fromkeys(reversed(new))
            elif (misfits := misfits + 1) > _MOST_MISFITS:
                break
        # Saying that one short line is left out takes more room than the line.
        for number in [one + 1 for one in chosen if one + 2 in chosen and one + 1 not in chosen]:
            if self._printer.cost(number) <= _GAP_TOKENS and not self._lines[number].overflow_of:
                chosen[number] = None
        if all(at in chosen or line.overflow_of for at, line in enumerate(self._lines)):
            notes.pop()
        return self._within_budget(list(chosen), notes, marks_gaps=True)

    def part(self, wanted: int) -> Outline:
        start = 0
        for number in range(1, wanted + 1):
            notes = [*self._notes, f'End of part {number}. Ask for "part {number + 1}" to read on']
            numbers = self._stretch(start, notes)
            start += len(numbers)
            if start >= len(self._lines):
                notes[-1] = f"End of part {number}, which is the last"
                break
        return self._within_budget(numbers, notes, marks_gaps=False)

    def onwards(self, line: int) -> Outline:
        start = max(min(line, len(self._lines)) - 1, 0)
        notes = [*self._notes, _HOW_TO_ASK]
        numbers = list(self._fitting(range(start, len(self._lines)), self._room(notes)))
        return self._within_budget(numbers, notes, marks_gaps=True)

    def _stretch(self, start: int, notes: list[str]) -> list[int]:
        """As many lines as fit for certain, and at least one, so that paging always moves on."""
        rest = range(start, len(self._lines))
        numbers = list(self._fitting(rest, self._room(notes)))
        return self._trimmed(numbers, notes, marks_gaps=False)[0] or list(rest[:1])

    def _fitting(self, numbers: Iterable[int], room: int) -> Iterator[int]:
        for number in numbers:
            room -= self._printer.cost(number)
            if room < 0:
                return
            yield number

    def _room(self, notes: list[str]) -> int:
        return self._tokens - estimate_tokens("\n".join([self._printer.head, *map(note, notes)]))

    @staticmethod
    def _new_gaps(new: list[int], chosen: dict[int, None]) -> int:
        """A line by itself parts a gap in two, and one between two others closes one."""
        return sum(1 - (one - 1 in chosen or one - 1 in new) - (one + 1 in chosen) for one in new)

    def _trimmed(
        self, numbers: list[int], notes: list[str], *, marks_gaps: bool
    ) -> tuple[list[int], Outline]:
        """Costs are only reckoned line by line, so the last lines may have to go again."""
        numbers = numbers[:]
        while True:
            outline = self._printer.outline(numbers, notes, marks_gaps=marks_gaps)
            excess = estimate_tokens(outline.text) - self._tokens
            if excess <= 0 or not numbers:
                return numbers, outline
            while numbers and excess > 0:
                excess -= self._printer.cost(numbers.pop()) + 1

    def _within_budget(self, numbers: list[int], notes: list[str], *, marks_gaps: bool) -> Outline:
        _, outline = self._trimmed(numbers, notes, marks_gaps=marks_gaps)
        text = outline.text
        # Only a budget too small for the outline's own notes comes to this.
        while text and estimate_tokens(text) > self._tokens:
            text = text.rpartition("\n")[0]
        return outline._replace(text=text)

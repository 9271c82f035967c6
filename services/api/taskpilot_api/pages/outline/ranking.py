"""The order in which lines get room, when there is not enough for all."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from taskpilot_api.pages.outline.lines import Line, Place
from taskpilot_api.pages.outline.matching import Search, words_in
from taskpilot_api.pages.outline.wording import FIELD_ROLES

_MARGINS = {"": 1.0, "header": 0.7, "sidebar": 0.55, "navigation": 0.6, "footer": 0.35}
_GOES_ON = re.compile(r"\W*(next|older|continue|(load|show|view|see) more)\b.{0,12}$")
_LONGEST_NOT_PROSE = 150
_TASK, _ASKED = 9.0, 60.0


class Ranking:
    def __init__(self, lines: list[Line], task: str, more: str | None) -> None:
        self._lines = lines
        self._search = Search(lines)
        self._headings: list[int] = []
        self._tops: dict[Place, int] = {}
        self._buttons: dict[int, list[int]] = {}
        self._worth = self._worth_by_kind()
        self._add_matches(self._search.scores(task), _TASK, may_overflow=False)
        asked = self._search.scores(more) if more else {}
        self._add_matches(asked, _ASKED, may_overflow=True)
        self._add_section(more or "")
        self.has_found_more = bool(asked)

    def groups(self) -> Iterator[list[int]]:
        """Each line, best first, followed by those without which it would be misread."""
        worth = self._worth
        for number in sorted(range(len(worth)), key=worth.__getitem__, reverse=True):
            if worth[number] > 0:
                yield [number, *self._context_of(number)]

    def _worth_by_kind(self) -> list[float]:
        """Each line is worth less than the last of its kind, so no list crowds out the rest."""
        worths: list[float] = []
        counts: dict[tuple[object, ...], int] = {}
        lasts: dict[tuple[object, ...], int] = {}
        weights: dict[Place, float] = {}
        for number, line in enumerate(self._lines):
            place = line.place
            if place not in weights:
                weights[place], self._tops[place] = _weight_of(place), number
            roles = [part.role for part in line.parts if not isinstance(part, str)]
            if line.level:
                self._headings.append(number)
            if place.form and "button" in roles:
                self._buttons.setdefault(id(place.form), []).append(number)
            worth, patience = self._worth_alone(number, roles)
            is_prose = line.continues > 0 or len(self._search.texts[number]) > _LONGEST_NOT_PROSE
            kind = (place, line.level, is_prose or tuple(roles[:3]), worth)
            count = counts.get(kind, 0)
            counts[kind] = count + (len(roles) or 1 if place.margin else 1)
            worth *= weights[place] * (1.5 if line.is_in_view else 1)
            worths.append(worth / (1 + count / patience))
            if roles and not is_prose:
                lasts[kind] = number
        # The end of a list is the newest, the oldest or the total.
        for number in lasts.values():
            worths[number] = max(worths[number], weights[self._lines[number].place] / 2)
        return worths

    def _worth_alone(self, number: int, roles: list[str]) -> tuple[float, int]:
        """And how many of its kind it takes to halve that."""
        line, text = self._lines[number], self._search.texts[number]
        if line.overflow_of:
            return 0, 1
        if line.place.kind == "alert":
            return 8, 4
        if not roles:
            return (4 if line.level == 1 else 1.5, 2) if line.level else (1, 10)
        if line.place.kind != "table" and not FIELD_ROLES.isdisjoint(roles):
            if any("invalid" in part.states for part in line.parts if not isinstance(part, str)):
                return 8, 10
            return (2, 8) if roles[0] in ("checkbox", "radio") else (3, 25)
        if len(text) > 40:
            return 2 if line.level else 1.1, 10
        if _GOES_ON.match(text):
            return 4, 2
        return (1.6, 12) if roles[0] == "link" else (2.4, 12)

    def _add_matches(self, scores: dict[int, float], weight: float, *, may_overflow: bool) -> None:
        best = max(max(scores.values(), default=0), 1)
        counts: dict[float, int] = {}
        gains: dict[int, float] = {}
        # Lines with the same score have the same words, and the tenth of them says little new.
        for number in sorted(scores, key=self._worth.__getitem__, reverse=True):
            line, score = self._lines[number], scores[number]
            count = counts[score] = counts.get(score, -1) + 1
            if count > 200:
                continue
            gain = weight * (score / best) ** 0.7 / (1 + count / 4)
            gain *= 0.3 if line.place.is_covered else 1
            gain /= 1 + len(self._search.texts[number]) / 800
            if line.overflow_of and not may_overflow:
                number -= line.continues
            gains[number] = max(gains.get(number, 0), gain)
            if count < 4:
                for other, share in self._neighbours(number):
                    gains[other] = max(gains.get(other, 0), gain * share)
        for number, gain in gains.items():
            self._worth[number] += gain

    def _neighbours(self, number: int) -> Iterator[tuple[int, float]]:
        line = self._lines[number]
        if line.place.kind == "table" and not line.continues:
            shares = {1: 0.3}
        elif line.level:
            shares = {1: 0.8, 2: 0.7, 3: 0.6, 4: 0.5, 5: 0.4, 6: 0.3}
        else:
            shares = {-2: 0.2, -1: 0.45, 1: 0.6, 2: 0.4, 3: 0.3, 4: 0.2}
        for step, share in shares.items():
            if 0 <= number + step < len(self._lines):
                other = self._lines[number + step]
                if not other.overflow_of:
                    is_same_block = 0 < step <= other.continues
                    yield number + step, 0.9 / step**0.5 if is_same_block else share

    def _add_section(self, name: str) -> None:
        """What stands under a heading that was asked for by name, from its start."""
        wanted = words_in(name)
        for at, start in enumerate(self._headings):
            if wanted and words_in(self._search.texts[start]) == wanted:
                level = self._lines[start].level
                later = (one for one in self._headings[at + 1 :] if self._lines[one].level <= level)
                for number in range(start, next(later, len(self._lines))):
                    if not self._lines[number].overflow_of:
                        self._worth[number] = _ASKED * (3 + 1 / (1 + number - start))
                return

    def _context_of(self, number: int) -> Iterator[int]:
        line = self._lines[number]
        if line.continues and (line.overflow_of or line.place.kind == "table"):
            yield number - line.continues
        elif line.continues and len(self._search.texts[number]) < _LONGEST_NOT_PROSE:
            yield number - 1
        if line.place.kind == "table":
            yield self._tops[line.place]
        if at := bisect_right(self._headings, number):
            heading = self._headings[at - 1]
            if self._lines[heading].place.margin == line.place.margin:
                yield heading
        if line.place.form and (buttons := self._buttons.get(id(line.place.form))):
            yield from buttons[bisect_right(buttons, number) :][:1]
            yield buttons[-1]


def _weight_of(place: Place) -> float:
    if place.is_covered:
        return 1 if place.kind == "alert" else 0.1
    if place.modal or place.is_raised:
        return 10
    if place.dialog or place.kind == "popup":
        return 2.5
    return _MARGINS[place.margin] * (1.2 if place.is_main else 1)

"""A column's numbers, read together so that 1.234 is settled by its neighbours."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cached_property

from taskpilot_api.data.dress import Dress, power_in_heading
from taskpilot_api.data.figures import Figure, read_figure
from taskpilot_api.data.headings import has_word
from taskpilot_api.data.units import NO_UNIT, Unit, stands_for, unit_in_heading, unit_named
from taskpilot_api.errors import StepError
from taskpilot_api.wording import quoted

EITHER = ".,"
OTHER_MARK = {".": ",", ",": "."}
_LAST_LETTER = re.compile(r"(.*\d ?)([mB])")
_METRES = unit_named("m")


def marks_shown(figures: Iterable[Figure | None]) -> set[str]:
    """The decimal marks of the figures that leave no doubt."""
    return {figure.marks for figure in figures if figure} - {"", EITHER}


def _figures(cells: Sequence[str]) -> dict[str, Figure | None]:
    known = {cell: read_figure(cell) for cell in dict.fromkeys(cells)}
    dresses = {figure.dress for figure in known.values() if figure}
    if letters := _letters_in_full(dresses):
        for cell in known:
            if (last := _LAST_LETTER.fullmatch(cell)) and last[2] in letters:
                known[cell] = read_figure(last[1] + letters[last[2]])
    # Cards put a count in brackets, as accounts do a loss.
    if all(dress.sign == "(" and dress.unit.kind in ("none", "word") for dress in dresses):
        known = {cell: figure and read_figure(cell.strip("() ")) for cell, figure in known.items()}
    return known


def _letters_in_full(dresses: set[Dress]) -> dict[str, str]:
    """Beside "2h", "45m" is minutes; beside "1.2k", millions; and beside "2 KB", "9 B" is bytes."""
    measured = {dress.unit.of for dress in dresses}
    if "time" in measured:
        return {"m": "min"}
    if "data" in measured:
        return {"B": "bytes"}
    return {"m": "M"} if any(one.power and one.unit == NO_UNIT for one in dresses) else {}


class Numbers:
    def __init__(
        self,
        heading: str,
        cells: Sequence[str],
        marks_nearby: Callable[[], set[str]],
        is_english: Callable[[bool], bool],
    ) -> None:
        self.heading, self.cells = heading, cells
        self._marks_nearby, self._is_english = marks_nearby, is_english
        known = _figures(cells)
        self.figures = [known[cell] for cell in cells]
        self.different = [figure for figure in known.values() if figure]
        self.dresses = {figure.dress for figure in self.different}

    @cached_property
    def marks(self) -> str:
        """The decimal mark, or both if the column can be read in two ways."""
        own = marks_shown(self.different)
        open_ones = [figure for figure in self.different if figure.marks == EITHER]
        if len(own) == 1 or not open_ones:
            return "," if own == {","} else "."
        signs = {"," if "," in figure.digits else "." for figure in open_ones}
        return EITHER if own or len(signs) > 1 else self._likely_mark(signs.pop(), open_ones)

    def _likely_mark(self, sign: str, figures: list[Figure]) -> str:
        """For a column in which `sign` always has three digits after it."""
        if len(nearby := self._marks_nearby()) == 1:
            return next(iter(nearby))
        # English titles turn up in any language's tables, but 1,234 is seldom a decimal in those.
        is_english = self._is_english(sign == ",")
        dresses = {figure.dress for figure in figures}
        money = [dress for dress in dresses if dress.unit.kind == "money"]
        is_grouping = (
            any(has_word(text, "counts") for text in (self.heading, *(d.after for d in dresses)))
            # Three decimals would show in the hundreds too.
            or any(len(one.digits) == 3 and not one.marks for one in self.different)
            # "$1,299" and "1.299 €" are prices, but "$1.299" and "1,299 €" may be a litre of fuel.
            or any(
                dress.before if sign == "," else dress.unit.of == "EUR" and dress.after
                for dress in money
            )
        )
        if is_grouping and not any(dress.power or dress.unit.of == "%" for dress in dresses):
            # English headings speak against dots between thousands, though shops do mix them.
            return EITHER if sign == "." and is_english and not money else OTHER_MARK[sign]
        return "." if is_english and not nearby and (sign == "," or not money) else EITHER

    @cached_property
    def readings(self) -> list[list[Decimal | None]]:
        """Every row's amount, under each of `marks`."""
        return [[figure and figure.amount(mark) for figure in self.figures] for mark in self.marks]

    def doubt(self) -> StepError:
        pairs = zip(self.cells, self.figures, strict=True)
        cell = next(cell for cell, figure in pairs if figure and figure.marks == EITHER)
        return number_in_doubt(cell, self.heading)

    def units(self, rows: Iterable[int]) -> dict[Unit, str]:
        """The units of these rows, each with a cell that has it. Different kinds are refused."""
        figures, amounts = self.figures, self.readings[0]
        # Nothing is the same in any unit.
        found = {f.dress.unit: self.cells[at] for at in rows if amounts[at] and (f := figures[at])}
        if len(found) > 1 and not any(unit.kind == "measure" for unit in found):
            # Statements put the currency on their first line only.
            found.pop(NO_UNIT, None)
        kinds = list({unit.of: cell for unit, cell in found.items()}.values())
        if len(kinds) > 1:
            raise StepError(
                "ambiguous",
                f"{quoted(self.heading)} mixes currencies or units, as in {quoted(kinds[0])} and "
                f"{quoted(kinds[1])}, so its values cannot be compared or added.",
            )
        return found

    def worth(self, text: str, rows: Sequence[int]) -> list[Decimal]:
        """What a condition's value could be worth beside these rows; empty if it is no number."""
        figure = read_figure(text)
        if not figure or figure.dress.is_range:
            return []
        units, said = self.units(rows), figure.dress.unit
        shown = next(iter(units), NO_UNIT)
        if said == _METRES and shown.of != "length" and text.endswith("m"):
            return self.worth(text[:-1] + ("min" if shown.of == "time" else "M"), rows)
        unit = unit_in_heading(self.heading) if shown == NO_UNIT else shown
        is_unclear = said.kind != "measure" and len(units) > 1
        if is_unclear or not stands_for(said, unit):
            example = f"which has {quoted(units[shown])}" if units else "which is in another unit"
            message = f"{quoted(text)} cannot be compared with {quoted(self.heading)}, {example}"
            raise StepError("ambiguous", f"{message}; give the value with the column's unit.")
        # A value is in the column's unit unless it names another of the same kind.
        size = unit.size if said.of == unit.of else said.size
        if figure.dress.power and not any(dress.power for dress in self.dresses):
            size = size.scaleb(power_in_heading(self.heading))
        return [figure.amount(mark) * shown.size / size for mark in self._marks_for(figure)]

    def _marks_for(self, said: Figure) -> str:
        """A sentence is in English, but may copy a number from the page."""
        if said.marks != EITHER:
            return "."
        shown = self.marks if any(figure.marks for figure in self.different) else None
        if "," in said.digits:
            return EITHER if shown == "," else "."
        return shown or EITHER


def number_in_doubt(text: str, heading: str) -> StepError:
    return StepError(
        "ambiguous",
        f"For {quoted(heading)}, {quoted(text)} could have thousands or decimals, and the answer "
        "depends on which.",
    )

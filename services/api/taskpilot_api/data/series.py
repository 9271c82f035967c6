"""A table's columns, each read once and only as far as is needed."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

from taskpilot.values import Table
from taskpilot_api.data.dates import Dates, local_now, orders_shown, read_date
from taskpilot_api.data.figures import Figure, read_figure
from taskpilot_api.data.headings import has_word, means
from taskpilot_api.data.numbers import Numbers, marks_shown
from taskpilot_api.data.text import sample
from taskpilot_api.data.units import NO_UNIT, Unit, unit_in_heading
from taskpilot_api.errors import StepError

Kind = Literal["number", "date", "text"]

_AMOUNTS = ("price", "old_price", "salary")
_MONEY_WORDS = re.compile(r"amount|total|balance|value|price|cost|betrag|montant|importe", re.I)
DURATION = re.compile(r"\d{1,4}(?::\d\d){1,2}")
_LEADING_ZERO = re.compile(r"0\d")


class Series:
    """One column. Its `table` holds every column, as the others can settle how it is written."""

    def __init__(self, source: Table, at: int, table: list["Series"]) -> None:
        self.heading = source.columns[at]
        self.means = means(self.heading)
        self._rows, self._at, self._table = source.rows, at, table

    @cached_property
    def cells(self) -> list[str]:
        at = self._at
        return [row[at] for row in self._rows]

    @cached_property
    def sample(self) -> list[str]:
        return sample(self.cells)

    @cached_property
    def sampled_figures(self) -> list[Figure]:
        return list(filter(None, map(read_figure, self.sample)))

    @cached_property
    def kind(self) -> Kind:
        """What most of its cells are."""
        meaning, figures, now = self.means, self.sampled_figures, local_now()
        if meaning in ("version", "phone", "postcode"):
            return "text"
        if self._holds_durations():
            return "text"
        dates = sum(read_date(cell, now) is not None for cell in self.sample)
        if dates and dates >= len(figures):
            return "date" if dates * 2 >= len(self.sample) or meaning == "date" else "text"
        units = {one.dress.unit for one in figures} - {NO_UNIT}
        has_words = any(unit.kind == "word" for unit in units)
        # "12 High Street" and "7 Mill Lane" are no amounts of anything.
        if not figures or (has_words and len(units) > max(1, len(figures) // 4)):
            return "text"
        return "number" if len(figures) * 2 >= len(self.sample) or meaning in _AMOUNTS else "text"

    def _holds_durations(self) -> bool:
        """3:45 is no time of day beside 45:10 or 1:02:03."""
        spans = [cell.split(":") for cell in self.sample if DURATION.fullmatch(cell)]
        is_late = any(int(span[0]) > 23 for span in spans)
        return is_late or len(set(map(len, spans))) > 1 or bool(spans and self.means == "duration")

    @cached_property
    def is_money(self) -> bool:
        money = sum(figure.dress.unit.kind == "money" for figure in self.sampled_figures)
        is_marked = money * 2 >= len(self.sampled_figures) or (
            unit_in_heading(self.heading).kind == "money"
        )
        return is_marked and self.kind == "number"

    @cached_property
    def has_leading_zeros(self) -> bool:
        return any(map(_LEADING_ZERO.match, self.cells))

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.heading, self.cells, self._marks_nearby, self._is_english)

    @cached_property
    def amounts(self) -> Numbers:
        """Its numbers, each with its row's currency if the table has a column for that."""
        currencies = next((one for one in self._table if one.means == "currency"), None)
        is_amount = self.means in _AMOUNTS or _MONEY_WORDS.search(self.heading)
        is_bare = unit_in_heading(self.heading) == NO_UNIT and not self.is_money
        if not (currencies and is_amount and is_bare):
            return self.numbers
        pairs = zip(self.cells, currencies.cells, strict=True)
        cells = [f"{cell} {currency}".strip() if cell else "" for cell, currency in pairs]
        return Numbers(self.heading, cells, lambda: set(self.numbers.marks), self._is_english)

    @cached_property
    def dates(self) -> Dates:
        return Dates(self.heading, self.cells, self._orders_nearby)

    @property
    def readings(self) -> Sequence[Sequence[Any]]:
        """Every row's date or number, or None, for each way in which the column can be read."""
        return self.dates.readings if self.kind == "date" else self.amounts.readings

    def doubt(self) -> StepError:
        return self.dates.doubt() if self.kind == "date" else self.amounts.doubt()

    def is_in(self, unit: Unit) -> bool:
        shown = [unit_in_heading(self.heading), *(one.dress.unit for one in self.sampled_figures)]
        # "4 stars" is also said of a column that is headed Rating.
        return any(one.of == unit.of for one in shown) or (self.means or "") == means(unit.of)

    def _is_english(self, by_its_cells: bool) -> bool:
        texts = [other.heading for other in self._table]
        texts += self._table[0].sample if by_its_cells else ()
        return any(has_word(text, "english") for text in texts)

    def _marks_nearby(self) -> set[str]:
        return {mark for other in self._table for mark in other._marks_shown}

    def _orders_nearby(self) -> set[int]:
        return {order for other in self._table for order in other._orders_shown}

    @cached_property
    def _marks_shown(self) -> set[str]:
        # Ratings and codes have their points whatever the language.
        is_local = self.means != "rating" and not has_word(self.heading, "identifiers")
        return marks_shown(self.sampled_figures if is_local and self.kind == "number" else ())

    @cached_property
    def _orders_shown(self) -> set[int]:
        cells, now = self.sample if self.kind == "date" else (), local_now()
        return orders_shown(read_date(cell, now) for cell in cells)


def series_of(table: Table) -> list[Series]:
    columns: list[Series] = []
    columns.extend(Series(table, at, columns) for at in range(len(table.columns)))
    return columns

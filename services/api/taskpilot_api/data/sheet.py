"""A table while it is being reshaped, and what the user should be told about how it was read."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from taskpilot.values import Table
from taskpilot_api.data.columns import find_column, only_column
from taskpilot_api.data.headings import has_word
from taskpilot_api.data.series import Series, series_of
from taskpilot_api.data.text import is_blank
from taskpilot_api.errors import StepError
from taskpilot_api.wording import quoted

Answer = TypeVar("Answer")


def agreed(answers: Sequence[Answer], doubt: Callable[[], StepError]) -> Answer:
    """The answer, if every way of reading the cells gives the same one."""
    if any(answer != answers[0] for answer in answers[1:]):
        raise doubt()
    return answers[0]


class Sheet:
    def __init__(self, table: Table) -> None:
        self.table, self.columns = table, series_of(table)
        self.notes: dict[str, str] = {}
        """By subject, so that a column used twice is told of once."""

    def column(self, name: str) -> Series:
        return self.columns[find_column(self.table, name)]

    def amounts(self) -> list[Series]:
        numbers = (series for series in self.columns if series.kind == "number")
        return [series for series in numbers if not has_word(series.heading, "identifiers")]

    def prices(self) -> list[Series]:
        """The columns of money, without a price that no longer holds."""
        return [one for one in self.columns if one.is_money and one.means != "old_price"]

    def only(self, found: list[Series], purpose: str) -> Series:
        if not found:
            raise StepError("not_found", f"There is no column {purpose}; say which to use.")
        places = [self.columns.index(series) for series in found]
        return self.columns[only_column(self.table.columns, places, f"The column {purpose}")]

    def readable(self, series: Series, rows: Sequence[int]) -> list[int]:
        """The rows that have a number or date in this column. The others are noted."""
        values, name = series.readings[0], series.heading
        found = [at for at in rows if values[at] is not None]
        if not found and rows and not any(value is not None for value in values):
            example = f", only the likes of {quoted(series.sample[0])}" if series.sample else ""
            raise StepError("not_found", f"{quoted(name)} holds no numbers or dates{example}.")
        if missing := [series.cells[at] for at in rows if values[at] is None]:
            odd = next((cell for cell in missing if not is_blank(cell)), None)
            lack = quoted(name, 30)
            lack = f"readable {lack}, such as {quoted(odd, 30)}" if odd else lack
            self.notes.setdefault(name, f"{len(missing):,} had no {lack}")
        self.notes |= {note: note for note in _assumptions(series)}
        return found


def _assumptions(series: Series) -> Iterator[str]:
    if series.kind == "date":
        if series.dates.yearless:
            yield "dates with no year were taken to be current"
        if len(series.dates.zones) > 1:
            yield "time zones differ, and only those with an offset were allowed for"
        return
    dresses = series.amounts.dresses
    if any(dress.is_range for dress in dresses):
        yield "ranges were read by their lower end"
    if len({dress.unit.size for dress in dresses if dress.unit.kind == "measure"}) > 1:
        yield "units were converted"

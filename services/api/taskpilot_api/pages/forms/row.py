"""A spreadsheet's row, as values for fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from taskpilot.fields import Entry
from taskpilot_api.pages.moments import read_moment
from taskpilot_api.pages.spellings import spelled

_TICKS = {"1", "y", "x", "✓", "✔", "☑", "ja", "oui", "sí", "si", "sim", "tak", "да", "wahr", "vrai"}
_BLANKS = {"", "0", "n", "-", "☐", "nein", "nee", "non", "não", "nie", "нет", "falsch", "faux"}


@dataclass
class Row:
    cells: dict[str, str]
    """By column."""
    secret_columns: set[str] = field(default_factory=set)
    day_first: Mapping[str, bool] = field(default_factory=dict)
    """For each column whose dates show their order, whether the day leads."""

    def entry(self, column: str) -> Entry:
        text = self.cells[column]
        if column in self.secret_columns:
            return Entry(text=text, is_private=True)
        entry = spelled(text)
        if text.lower() in _TICKS | _BLANKS:
            return replace(entry, checked=text.lower() in _TICKS)
        if len(entry.dates) < 2:
            return entry
        # Undecided, it is typed as it stands, and a field that needs a real date refuses it.
        is_day_first = self.day_first.get(column)
        dates = () if is_day_first is None else (entry.dates[0 if is_day_first else 1],)
        return replace(entry, dates=dates)

    def is_in_doubt(self, column: str) -> bool:
        return column not in self.day_first and len(read_moment(self.cells[column][:40])[0]) > 1

    def entry_of(self, text: str) -> Entry:
        """For a step's value, which may be one whole cell."""
        return self.entry(self._columns[text]) if text in self._columns else spelled(text)

    @cached_property
    def _columns(self) -> dict[str, str]:
        return {text: column for column, text in self.cells.items()}


@dataclass
class Placing:
    """A row on its way into a form, and where its columns were found to go."""

    row: Row
    expected: set[str] = field(default_factory=set)
    """The columns that the user was shown a field for. The first form must take them."""
    is_rehearsal: bool = False
    """The fields are found, and none is touched."""
    fields: dict[str, list[str]] = field(default_factory=dict)
    unfed: list[str] = field(default_factory=list)
    """The required fields that are empty and have no column."""


def is_day_first(cells: Iterable[str]) -> bool | None:
    """One date such as 25/03/2024 says how all those of its column are to be read."""
    orders = set()
    for text in cells:
        if text[:1].isdigit() and ("/" in text[1:3] or "-" in text[1:3]):
            dates, _ = read_moment(text)
            if len(dates) == 1 and int(day := dates[0][8:] or 0) > 12:
                orders.add(text.startswith(str(day)))
    return orders.pop() if len(orders) == 1 else None

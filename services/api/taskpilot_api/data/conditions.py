"""Which rows pass a condition."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from taskpilot.shaping import Condition
from taskpilot_api.data.dates import date_in_doubt, local_now, read_date
from taskpilot_api.data.figures import read_figure
from taskpilot_api.data.numbers import number_in_doubt
from taskpilot_api.data.series import Series
from taskpilot_api.data.sheet import Sheet, agreed
from taskpilot_api.data.text import is_blank, plain
from taskpilot_api.errors import StepError
from taskpilot_api.wording import quoted

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "under": operator.lt,
    "at_most": operator.le,
    "over": operator.gt,
    "at_least": operator.ge,
}
_TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}


def passing(sheet: Sheet, condition: Condition, rows: Sequence[int]) -> set[int]:
    test, values = condition.test, condition.values
    if test != "is_empty" and not values:
        raise StepError("not_found", "A condition has no value to test the rows against.")
    if test in COMPARISONS:
        return _comparing(sheet, condition, rows)
    columns = [sheet.column(condition.column)] if condition.column else sheet.columns
    if test == "is_empty":
        found = {at for at in rows if all(is_blank(series.cells[at]) for series in columns)}
    else:
        found = set().union(*(_by_text(series, condition, rows) for series in columns))
    if test == "is":
        for value in values:
            found |= _by_worth(sheet, condition.column, value, rows)
    if not found and not condition.column:
        _refuse_headings(sheet, values)
    return set(rows) - found if condition.negated else found


def _refuse_headings(sheet: Sheet, values: Sequence[str]) -> None:
    """The paid ones may be those with Yes under Paid, and then none is the wrong answer."""
    for series in sheet.columns:
        if plain(series.heading) in map(plain, values):
            example = f"where {series.heading} is {next(iter(series.sample), 'Yes')}"
            message = f"{quoted(series.heading)} is a column; say {quoted(example)} or the like."
            raise StepError("ambiguous", message)


def _by_text(series: Series, condition: Condition, rows: Sequence[int]) -> set[int]:
    def folded(text: str) -> str:
        # Within a text, a space still parts words: "a pen" does not contain "ape".
        return plain(text).replace(" ", "") if condition.test == "is" else plain(text)

    test, values, cells = _TEXT_TESTS[condition.test], map(folded, condition.values), series.cells
    texts = {cell: folded(cell) for cell in {cells[at] for at in rows}}
    matches = {cell for value in values for cell, text in texts.items() if test(text, value)}
    return {at for at in rows if cells[at] in matches}


def _by_worth(sheet: Sheet, name: str | None, value: str, rows: Sequence[int]) -> set[int]:
    """20 is $20.00, and March 2026 is any of its days. A code is only ever its text."""
    columns = [sheet.column(name)] if name else _likely_columns(sheet, value)
    found: set[int] = set()
    for series in columns:
        if series.kind == "date" or (series.kind == "number" and not series.has_leading_zeros):
            found |= _compared(series, operator.eq, value, rows) or set()
    return found


def _comparing(sheet: Sheet, condition: Condition, rows: Sequence[int]) -> set[int]:
    """A cell that cannot be read passes neither a comparison nor its opposite."""
    first = condition.values[0]
    series = (
        sheet.column(condition.column)
        if condition.column
        else sheet.only(_likely_columns(sheet, first), f"to compare with {quoted(first)}")
    )
    if not rows:
        return set()
    readable, found = sheet.readable(series, rows), set()
    for value in condition.values:
        passed = _compared(series, COMPARISONS[condition.test], value, readable)
        if passed is None:
            kind = "date" if series.kind == "date" else "number"
            message = f"{quoted(value)} is not a {kind}, so it cannot be compared with"
            raise StepError("not_found", f"{message} {quoted(series.heading)}.")
        found |= passed
    return set(readable) - found if condition.negated else found


def _likely_columns(sheet: Sheet, value: str) -> list[Series]:
    dates = [series for series in sheet.columns if series.kind == "date"]
    if read_date(value, local_now()):
        return dates
    if not (figure := read_figure(value)):
        return []
    unit = figure.dress.unit
    if unit.kind == "money":
        return sheet.prices() or [one for one in sheet.amounts() if one.means == "price"]
    if unit.kind != "none":
        return [series for series in sheet.amounts() if series.is_in(unit)]
    return sheet.amounts() + [series for series in dates if series.dates.worth(value)]


def _compared(
    series: Series, test: Callable[[Any, Any], bool], value: str, rows: Sequence[int]
) -> set[int] | None:
    """None if the value is not of the column's kind."""
    if series.kind == "date":
        dates = series.dates
        answers = [
            [
                {at for at in rows if (cell := cells[at]) and _in_time(cell, test, moment)}
                for cells in dates.readings
            ]
            for moment in dates.worth(value)
        ]
        doubt, value_in_doubt = dates.doubt, date_in_doubt
    else:
        numbers = series.amounts
        answers = [
            [
                {at for at in rows if (one := amounts[at]) is not None and test(one, amount)}
                for amounts in numbers.readings
            ]
            for amount in numbers.worth(value, rows)
        ]
        doubt, value_in_doubt = numbers.doubt, number_in_doubt
    if not answers:
        return None
    settled = [agreed(answer, doubt) for answer in answers]
    return agreed(settled, lambda: value_in_doubt(value, series.heading))


def _in_time(cell: str, test: Callable[[str, str], bool], moment: str) -> bool:
    """Compares as finely as both tell: 3 March at noon is neither before nor after 3 March."""
    if moment.startswith("T"):
        cell = cell[cell.index("T") :] if "T" in cell else ""
    elif cell.startswith("T"):
        return False
    length = min(len(cell), len(moment))
    return length > 0 and test(cell[:length], moment[:length])

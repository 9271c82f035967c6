"""Counts, sums, averages and extremes, shown as the column shows its own cells."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext

from taskpilot.shaping import Total
from taskpilot.values import Table
from taskpilot_api.data.numbers import OTHER_MARK, Numbers
from taskpilot_api.data.series import Series
from taskpilot_api.data.sheet import Sheet, agreed
from taskpilot_api.data.text import is_blank, plain
from taskpilot_api.errors import StepError
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.wording import quoted

_HEADINGS = {"sum": "Total", "average": "Average", "lowest": "Lowest", "highest": "Highest"}
# More than any sum of cells has.
_EXACT_DIGITS = 300
_MOST_PLACES = 15
_INDIAN = re.compile(r"\d,\d\d,\d{3}")


def totalled(sheet: Sheet, total: Total, rows: list[int], names: dict[int, str]) -> Table:
    """`names` has the columns that were kept. The others still tell how these are read."""
    kept = {sheet.columns[at]: name for at, name in names.items()}
    renamed = {name.casefold(): series for series, name in kept.items()}
    by, series = (
        (renamed.get(name.casefold()) or sheet.column(name)) if name else None
        for name in (total.by, total.column)
    )
    groups = _groups(by, rows) if by else [rows]
    if total.kind == "count":
        cells = series.cells if series else None
        heading = "Count"
        figures = [str(sum(not (cells and is_blank(cells[at])) for at in one)) for one in groups]
    else:
        word = _HEADINGS[total.kind]
        if not series:
            amounts = [one for one in sheet.amounts() if one in kept and one is not by]
            prices = [one for one in sheet.prices() if one in amounts]
            series = sheet.only(prices or amounts, f"of numbers for the {word.lower()}")
        heading = f"{word} {kept.get(series, series.heading).removeprefix(word).strip()}".strip()
        readable = set(sheet.readable(series, rows))
        parts = [[at for at in group if at in readable] for group in groups]
        is_extreme = total.kind in ("lowest", "highest")
        figures = (_extremes if is_extreme else _sums)(series, total.kind, parts)
    if not by:
        return Table([heading], [figures])
    named = [[by.cells[group[0]], figure] for group, figure in zip(groups, figures, strict=True)]
    return Table(unique_names([kept.get(by, by.heading), heading]), named)


def _groups(by: Series, rows: list[int]) -> list[list[int]]:
    names = {cell: plain(cell) for cell in set(by.cells)}
    groups: dict[str, list[int]] = {}
    for at in rows:
        groups.setdefault(names[by.cells[at]], []).append(at)
    return list(groups.values())


def _extremes(series: Series, kind: str, groups: list[list[int]]) -> list[str]:
    if series.kind != "date":
        for rows in groups:
            series.amounts.units(rows)
    pick = min if kind == "lowest" else max
    answers = [
        [series.cells[pick(rows, key=values.__getitem__)] if rows else "" for rows in groups]
        for values in series.readings
    ]
    return agreed(answers, series.doubt)


def _sums(series: Series, kind: str, groups: list[list[int]]) -> list[str]:
    if series.kind == "date":
        raise StepError("not_found", f"{quoted(series.heading)} holds dates, which have no {kind}.")
    numbers, answers = series.amounts, []
    for rows in groups:
        numbers.units(rows)
    shown = _Adder.sum if kind == "sum" else _Adder.average
    with localcontext(prec=_EXACT_DIGITS):
        for mark, amounts in zip(numbers.marks, numbers.readings, strict=True):
            adder = _Adder(numbers, mark, amounts)
            answers.append([shown(adder, rows) for rows in groups])
    return agreed(answers, numbers.doubt)


class _Adder:
    """Adds rows under one reading of their column."""

    def __init__(self, numbers: Numbers, mark: str, amounts: list[Decimal | None]) -> None:
        self._figures, self._mark, self._amounts = numbers.figures, mark, amounts
        parts = [figure.parts(mark) for figure in numbers.different if not figure.dress.power]
        self._places = max((len(fraction) for _, fraction in parts), default=0)
        wholes = "\n".join(whole for whole, _ in parts)
        separator = re.search(r"[^\d\n]", wholes.replace(mark, ""))
        is_scaled = any(dress.power for dress in numbers.dresses)
        self._separator = separator[0] if separator else OTHER_MARK[mark] * is_scaled
        self._groups = r"(?:\d\d)*\d{3}" if _INDIAN.search(wholes) else r"(?:\d{3})+"

    def sum(self, rows: Sequence[int]) -> str:
        return self._shown(self._worth(rows), rows, is_exact=True)

    def average(self, rows: Sequence[int]) -> str:
        return self._shown(self._worth(rows) / len(rows), rows, is_exact=False) if rows else ""

    def _worth(self, rows: Sequence[int]) -> Decimal:
        return sum(filter(None, (self._amounts[at] for at in rows)), Decimal())

    def _shown(self, worth: Decimal, rows: Sequence[int], *, is_exact: bool) -> str:
        figures = filter(None, (self._figures[at] for at in rows))
        dresses = Counter(figure.dress for figure in figures).most_common()
        # The commonest unit, from a cell that shows one.
        dress = next((one for one, _ in dresses if one.before or one.after), None)
        before, after = (dress.before, dress.after) if dress else ("", "")
        if dress:
            worth /= dress.unit.size
            after = "" if is_exact and dress.unit.of.startswith("/") else after
        needed = -int(worth.normalize().as_tuple().exponent)
        if needed > (_MOST_PLACES if is_exact else self._places):
            needed = 2
        places = max(self._places, needed)
        rounded = worth.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        whole, _, fraction = f"{abs(rounded):f}".partition(".")
        whole = re.sub(rf"(?<=\d)(?={self._groups}$)", self._separator, whole)
        return f"{'-' * (rounded < 0)}{before}{whole}{self._mark * bool(fraction)}{fraction}{after}"

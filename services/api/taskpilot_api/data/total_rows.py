"""The rows in which a table sums itself up, or heads a section."""

import re
from collections.abc import Iterator
from decimal import Decimal

from taskpilot_api.data.series import Series
from taskpilot_api.data.sheet import Sheet
from taskpilot_api.data.text import is_blank

_WORD = (
    r"(?:(?:grand|sub|sous)[ -]?)?(?:totals?|totale|totaal|totalt|totaux|sum|summe|suma|gesamt"
    r"|gesamtsumme|gesamtbetrag|insgesamt|zwischensumme|razem|итого|всего|合計|合计|总计|小計|小计|합계)"
)
_ANYWHERE = re.compile(rf"{_WORD}\b.{{0,40}}|.{{0,40}}\b{_WORD}:?")
_PLAINLY = re.compile(
    rf"(?:(?:order|invoice|overall|net) )?{_WORD}"
    r"(?: (?:due|amount|paid|price|cost|general|général|ht|ttc))? ?(?:\(.*\))? ?:?"
)
_HINT = re.compile("tota|sum|gesamt|razem|итого|всего|計|计|합계")
_NO_NAME = re.compile("sub|sous|grand|zwischen|小|:")
_LABELLED_WITHIN = 6


def total_rows(sheet: Sheet) -> set[int]:
    """A firm can be called Total, so the row must also stand apart or add up."""
    found, doubtful = set(), set()
    for at, label, series in _labels(sheet):
        is_plain, is_bare = _PLAINLY.fullmatch(label), _is_bare(sheet, at, series)
        if is_plain and is_bare and (_NO_NAME.search(label) or _stands_apart(sheet, at, series)):
            found.add(at)
        elif is_plain or is_bare:
            doubtful.add(at)
    for series in sheet.amounts() if doubtful else ():
        found |= _adding_up(series, doubtful, found)
    return found


def section_rows(sheet: Sheet) -> set[int]:
    """One cell that spans the table fills every column of its row."""
    if len(sheet.columns) < 3:
        return set()
    rows = enumerate(sheet.table.rows)
    found = {
        at
        for at, row in rows
        if row[0] == row[-1] and len(set(row)) == 1 and any(map(str.isalpha, row[0]))
    }
    # In a grid of answers, a row can be all "Yes".
    return found if found and sheet.amounts() else set()


def _labels(sheet: Sheet) -> Iterator[tuple[int, str, Series]]:
    for series in sheet.columns[:_LABELLED_WITHIN]:
        # One search of the whole column spares nearly every table the rest.
        if _HINT.search("\n".join(series.cells).lower()):
            labels = enumerate(cell.lower().strip() for cell in series.cells)
            yield from ((at, text, series) for at, text in labels if _ANYWHERE.fullmatch(text))


def _is_bare(sheet: Sheet, at: int, label: Series) -> bool:
    """It has figures, but none of the other text and dates that describe a row."""
    others = (one for one in sheet.columns if one.kind != "number" and one.means != "currency")
    return all(is_blank(one.cells[at]) or one.cells[at] == label.cells[at] for one in others)


def _stands_apart(sheet: Sheet, at: int, label: Series) -> bool:
    """It is the first or last row, or has gaps where the row above has none."""
    rows = sheet.table.rows
    gaps = sum(is_blank(cell) or cell == label.cells[at] for cell in rows[at]) - 1
    return at in (0, len(rows) - 1) or gaps > sum(map(is_blank, rows[at - 1]))


def _adding_up(series: Series, doubtful: set[int], known: set[int]) -> set[int]:
    """Those that equal the rows since the last total, all rows so far, or all the other rows."""
    amounts, found, labelled = series.numbers.readings[0], set(), doubtful | known
    others = [amount for at, amount in enumerate(amounts) if amount and at not in labelled]
    everything, so_far, section = sum(others), Decimal(), Decimal()
    for at, amount in enumerate(amounts):
        # A row that only repeats the one above adds nothing up.
        is_sum = amount and amount != amounts[at - 1] and amount in (section, so_far, everything)
        if at in known or (at in doubtful and is_sum):
            found.add(at)
            section = Decimal()
        elif amount:
            so_far, section = so_far + amount, section + amount
    return found

"""The rows in which a table sums itself up, or heads a section."""

import re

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
_LABELLED_WITHIN, _FOOT = 6, 4


def total_rows(sheet: Sheet) -> set[int]:
    """A firm can be called Total, so the label alone is not enough."""
    labels: dict[int, tuple[Series, str]] = {}
    for series in sheet.columns[:_LABELLED_WITHIN]:
        if _HINT.search("\n".join(series.cells).lower()):
            for at, cell in enumerate(series.cells):
                if (
                    len(cell) <= 60
                    and _HINT.search(label := cell.lower().strip())
                    and _ANYWHERE.fullmatch(label)
                ):
                    labels.setdefault(at, (series, label))
    found = {
        at for at, (series, label) in labels.items() if _stands_apart(sheet, at, series, label)
    }
    if doubtful := {at for at in labels.keys() - found if _is_bare(sheet, at, labels[at][0])}:
        for series in sheet.amounts():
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


def _is_bare(sheet: Sheet, at: int, label: Series) -> bool:
    """It has figures, but none of the other text and dates that describe a row."""
    others = (one for one in sheet.columns if one.kind != "number" and one.means != "currency")
    return all(is_blank(one.cells[at]) or one.cells[at] == label.cells[at] for one in others)


def _stands_apart(sheet: Sheet, at: int, series: Series, label: str) -> bool:
    if not _PLAINLY.fullmatch(label) or not _is_bare(sheet, at, series):
        return False
    rows = sheet.table.rows
    has_gaps = len(set(filter(None, rows[at]))) < len(set(filter(None, rows[at - 1])))
    is_no_name = re.search("sub|sous|grand|zwischen|小|:", label)
    return at == len(rows) - 1 or has_gaps or bool(is_no_name)


def _adding_up(series: Series, doubtful: set[int], known: set[int]) -> set[int]:
    """Those that equal the rows since the last total, all rows so far, or all the other rows."""
    amounts, found = series.numbers.readings[0], set()
    everything = sum(
        one or 0 for at, one in enumerate(amounts) if at not in doubtful and at not in known
    )
    so_far = section = sum([], start=everything * 0)
    terms = 0
    for at, amount in enumerate(amounts):
        if (
            at in doubtful
            and amount
            and (amount == everything or (terms > 1 and amount in (section, so_far)))
        ):
            found.add(at)
        if at in found or at in known:
            section, terms = 0, 0
        elif amount:
            so_far, section, terms = so_far + amount, section + amount, terms + 1
    return found

"""Which cells a workbook holds as numbers or dates, and in what format."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from taskpilot_api.data.dress import Dress
from taskpilot_api.data.figures import Figure
from taskpilot_api.data.headings import has_word
from taskpilot_api.data.numbers import EITHER
from taskpilot_api.data.series import Series
from taskpilot_api.data.units import PERCENT
from taskpilot_api.pages.forms.vocabulary import meanings_in

Typed = tuple[float, str]
"""Excel's number for a cell, and the format that shows it."""

_EXACT_DIGITS = 15
# Excel counts a 29 February 1900, so its days are right only from the next one.
_DAY_ZERO, _FIRST_DAY, _DAY = datetime.fromisoformat("1899-12-30"), "1900-03", timedelta(1)
_DATE_FORMATS = {
    6: "hh:mm",
    7: "mmm yyyy",
    9: "hh:mm:ss",
    10: "yyyy-mm-dd",
    16: "yyyy-mm-dd hh:mm",
    19: "yyyy-mm-dd hh:mm:ss",
}
_SEPARATOR = re.compile(r"\D")
_SEASON = re.compile(r"\d{4}[-/](?:00|1[3-9]|[2-9]\d)")
_PHONE_OR_ID = re.compile(r"\d{12}|\+\d[\d ]{7}")
_VERSION = re.compile(r"\d+\.\d\d?\.\d\d?")
_LENGTH_OF_A_PHONE_NUMBER = 10


def typed_cells(series: Series) -> list[Typed | None] | None:
    """None for a cell, or for a whole column, that stays text."""
    if series.kind == "date":
        return _dates(series)
    if not series.sampled_figures or _holds_codes(series) or series.numbers.marks == EITHER:
        return None
    numbers, is_count = series.numbers, has_word(series.heading, "counts")
    figures = dict(zip(series.cells, numbers.figures, strict=True))
    if series.kind == "text":
        # Among words, "2,3" is sooner a list and "(4)" a note.
        figures |= {
            cell: None
            for cell, one in figures.items()
            if one and (one.marks == "," or one.dress.sign == "(")
        }
    typed = {cell: one and _number(one, numbers.marks, is_count) for cell, one in figures.items()}
    return [typed[cell] for cell in series.cells]


def _holds_codes(series: Series) -> bool:
    """As numbers, codes would lose digits, and invite sums that mean nothing."""
    if series.means in ("version", "phone", "postcode", "name") or series.has_leading_zeros:
        return True
    if series.is_money or series.means or has_word(series.heading, "counts"):
        return False
    if any(map(_PHONE_OR_ID.match, series.cells)) or any(map(_VERSION.fullmatch, series.sample)):
        return True
    figures = series.sampled_figures
    lengths = {len(figure.digits) for figure in figures}
    if any(figure.marks for figure in figures) or max(lengths) < 4:
        return False
    is_all_digits = all(figure.digits.isdecimal() for figure in figures)
    return (
        has_word(series.heading, "identifiers")
        or (is_all_digits and min(lengths) == max(lengths) >= _LENGTH_OF_A_PHONE_NUMBER)
        or not {"postal-code", "tel"}.isdisjoint(meanings_in(series.heading[:100]))
    )


def _number(figure: Figure, mark: str, is_count: bool) -> Typed | None:
    whole, fraction = figure.parts(mark)
    dress = figure.dress
    # 3M is also a firm, and 4K a screen.
    if dress.power and not (is_count or dress.unit.kind == "money" or dress.is_scientific):
        return None
    format = _format(dress, len(fraction), not whole.isdecimal() and bool(whole))
    if not format or len(_SEPARATOR.sub("", figure.digits)) > _EXACT_DIGITS:
        return None
    return float(figure.amount(mark) / (100 if dress.unit == PERCENT else dress.unit.size)), format


@lru_cache(maxsize=1024)
def _format(dress: Dress, places: int, is_grouped: bool) -> str | None:
    """None if the cell would then say less than it did."""
    if dress.says_more or dress.unit.kind == "word" or '"' in dress.before + dress.after:
        return None
    digits = f"{'#,##0' if is_grouped else '0'}.{'0' * places}".rstrip(".")
    if dress.is_scientific:
        digits += "E+00"
    elif dress.power:
        digits = "#,##0"
    if dress.unit == PERCENT:
        shown = f"{digits}%"
    else:
        shown = f'"{dress.before}"{digits}"{dress.after}"'.replace('""', "")
    return {"(": f"{shown};({shown})", "+": f"+{shown};-{shown}"}.get(dress.sign, shown)


def _dates(series: Series) -> list[Typed | None] | None:
    dates = series.dates
    # Beside 2012-13, 2010-11 is a season and no month.
    if len(dates.readings) > 1 or any(map(_SEASON.fullmatch, series.cells)):
        return None
    return [
        _date(text) if text and moment and moment.is_complete else None
        for moment, text in zip(dates.moments, dates.readings[0], strict=True)
    ]


def _date(text: str) -> Typed | None:
    if text < _FIRST_DAY:
        return None
    whole = f"{_DAY_ZERO:%Y-%m-%d}{text}" if text[0] == "T" else text + "-01" * (len(text) == 7)
    return (datetime.fromisoformat(whole) - _DAY_ZERO) / _DAY, _DATE_FORMATS[len(text)]

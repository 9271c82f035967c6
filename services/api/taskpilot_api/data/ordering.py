"""Sorting rows by numbers, dates or text."""

import re
from collections.abc import Sequence
from typing import Any

from taskpilot.shaping import Order
from taskpilot_api.data.series import DURATION, Series
from taskpilot_api.data.sheet import Sheet, agreed
from taskpilot_api.data.text import is_blank, plain
from taskpilot_api.pages.months import ENGLISH_MONTHS, ENGLISH_WEEKDAYS

Keys = Sequence[Any]

_DIGITS = re.compile(r"[0-9]+")
_SCALES = [
    *(names.split() for names in (ENGLISH_MONTHS, ENGLISH_WEEKDAYS)),
    *([name[:3] for name in names.split()] for names in (ENGLISH_MONTHS, ENGLISH_WEEKDAYS)),
    ["lowest", "low", "normal", "medium", "high", "highest", "urgent", "critical"],
    ["xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl"],
]


def ordered(sheet: Sheet, order: Sequence[Order], rows: list[int], keep: int | None) -> list[int]:
    """The rows that `keep` leaves once sorted. Only these need be the same under each reading."""
    columns = [sheet.column(part.column) for part in order]
    readings = [_keys(sheet, series, rows) for series in columns]

    def arranged(by: list[Keys]) -> list[int]:
        result = rows
        for keys, part in zip(by[::-1], order[::-1], strict=True):
            known = [at for at in result if keys[at] is not None]
            known.sort(key=keys.__getitem__, reverse=part.descending)
            result = known + [at for at in result if keys[at] is None]
        return result if keep is None else result[:keep] if keep >= 0 else result[keep:]

    usual = [keys[0] for keys in readings]
    answer = arranged(usual)
    for at, series in enumerate(columns):
        others = [arranged([*usual[:at], keys, *usual[at + 1 :]]) for keys in readings[at][1:]]
        agreed([answer, *others], series.doubt)
    return answer


def _keys(sheet: Sheet, series: Series, rows: list[int]) -> Sequence[Keys]:
    if series.kind == "text":
        return [_text_keys(series.cells)]
    readable = sheet.readable(series, rows)
    if series.kind == "number":
        series.amounts.units(readable)
    return series.readings


def _text_keys(cells: list[str]) -> Keys:
    texts = {cell: plain(cell) for cell in set(cells) if not is_blank(cell)}
    # 59:00 comes before 1:02:03.
    texts |= {
        cell: f"0:{cell}" for cell in texts if cell.count(":") == 1 and DURATION.fullmatch(cell)
    }
    words = set(texts.values())
    scale = next((scale for scale in _SCALES if len(words) > 1 and words <= set(scale)), None)
    keys = {
        cell: scale.index(text) if scale else _DIGITS.sub(_by_size, text)
        for cell, text in texts.items()
    }
    return list(map(keys.get, cells))


def _by_size(number: re.Match[str]) -> str:
    """With its length in front, 9 sorts before 10."""
    digits = number[0].lstrip("0")
    return f"{len(digits):03}{digits}"

"""The number in one cell: its digits, and which decimal marks they allow."""

import re
from decimal import Decimal
from typing import NamedTuple

from taskpilot_api.data.dress import Dress, read_dress
from taskpilot_api.data.units import NO_UNIT


class Figure(NamedTuple):
    digits: str
    marks: str
    """The decimal marks that the digits allow: one, both as in 1.234, or none if it is all one."""
    dress: Dress

    def amount(self, mark: str) -> Decimal:
        """Its worth in the base unit. `mark` is the decimal mark, if the digits leave it open."""
        digits, marks, dress = self
        if not digits.isdecimal():
            digits = digits.translate(_BARE[marks if len(marks) == 1 else mark])
        amount = Decimal(f"{digits}e{dress.power}" if dress.power else digits) * dress.unit.size
        return -amount if dress.sign in ("-", "(") else amount

    def parts(self, mark: str) -> tuple[str, str]:
        """The digits before the decimal mark, with their separators, and those after it."""
        whole, _, fraction = self.digits.partition(self.marks if len(self.marks) == 1 else mark)
        return whole, fraction


_LONGEST = 60
_UNDRESSED = Dress()
_BARE = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_DIGITS = filter(str.isdecimal, map(chr, [*range(0x660, 0x1050), *range(0xFF10, 0xFF1A)]))
_ASCII = {ord(digit): str(int(digit)) for digit in _DIGITS} | str.maketrans(
    "\u00a0\u202f\u2009\n\t−‐‑－’٬٫，．％٪", "     ----''.,.%%", "\u200e\u200f\u061c"
)
_PARTS = re.compile(r"(\D{0,24}?)((?:(?<![^\W\d])[.,])?[0-9]+(?:[.,'][0-9]+| [0-9]{3}(?!\d))*)(.*)")
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?")
_UP_TO = re.compile(r"(?P<own>\D*?)(?P<dash> ?[–—] ?| - | to |-)(?P<upper>\D{0,4}\d.*)")
_CENTS_LAST = re.compile(r"€ ?(\d\d)")
_HOURS_AND_MINUTES = re.compile(r"(\d+) ?h(?:ours?|rs?)? (\d\d?) ?m(?:in(?:ute)?s?)?")
_FREE = re.compile(r"free|gr[aá]tis|gratuit[eo]?|kostenlos|бесплатно|免费|無料|무료", re.I)


def read_figure(cell: str) -> Figure | None:
    if len(cell) > _LONGEST:
        return None
    if cell.isascii() and cell.isdecimal():
        return Figure(cell, "", _UNDRESSED)
    text = (cell if cell.isascii() else cell.translate(_ASCII)).strip()
    parts = _PARTS.fullmatch(text)
    if not parts:
        return _without_digits(text)
    before, digits, after = parts.groups()
    if not (dress := read_dress(before, after) or _lower_end(before, after)):
        cents = _CENTS_LAST.fullmatch(after)
        return read_figure(f"{before}{digits},{cents[1]} €") if cents else _duration(text)
    if "." not in digits and "," not in digits:
        is_sound = digits.isdecimal() or _WITH_POINT.fullmatch(digits)
        return Figure(digits, "", dress) if is_sound else None
    marks = "." if _WITH_POINT.fullmatch(digits) else ""
    marks += "," if _WITH_COMMA.fullmatch(digits) else ""
    return Figure(digits, marks, dress) if marks else None


def _without_digits(text: str) -> Figure | None:
    if _FREE.fullmatch(text):
        return Figure("0", "", Dress(says_more=True))
    if text and not text.strip("★☆"):
        return Figure(str(text.count("★")), "", Dress(says_more=True))
    return None


def _duration(text: str) -> Figure | None:
    if not (found := _HOURS_AND_MINUTES.fullmatch(text)):
        return None
    minutes = read_figure(f"{int(found[1]) * 60 + int(found[2])} min")
    return minutes and minutes._replace(dress=minutes.dress._replace(says_more=True))


def _lower_end(before: str, after: str) -> Dress | None:
    """In "$50 to 70k" and "5 to 7 kg", the upper end has the scale and unit of both."""
    if not (span := _UP_TO.fullmatch(after)):
        return None
    lower, upper = read_dress(before, span["own"]), read_figure(span["upper"])
    if not lower or not upper or upper.dress.is_range:
        return None
    dress = lower if upper.dress.unit == NO_UNIT else upper.dress
    if lower.before and not dress.before:
        dress = read_dress(lower.before, dress.after) or lower
    # A dash between bare numbers makes a score, a season or a code.
    if len(span["dash"]) == 1 and dress.unit == NO_UNIT and not upper.dress.power:
        return None
    # In "$900 to $1.2k", each end is written in full.
    power = lower.power or (0 if upper.dress.before else upper.dress.power)
    return dress._replace(sign=lower.sign, power=power, says_more=True, is_range=True)

"""The number in one cell: its digits, and what is written around them."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from taskpilot_api.data.units import NO_UNIT, Unit, unit_named


class Dress(NamedTuple):
    """What surrounds the digits. `before` and `after` hold the unit alone, as it was written."""

    unit: Unit = NO_UNIT
    before: str = ""
    after: str = ""
    sign: str = ""
    power: int = 0
    says_more: bool = False
    """The number is not all that the cell tells, as in "from $5" and "4.5 (120)"."""
    is_range: bool = False
    is_scientific: bool = False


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
_SIGNS = str.maketrans("–▼▲", "--+")
_BARE = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_DIGITS = filter(str.isdecimal, map(chr, [*range(0x660, 0x1050), *range(0xFF10, 0xFF1A)]))
_ASCII = {ord(digit): str(int(digit)) for digit in _DIGITS} | str.maketrans(
    "\u00a0\u202f\u2009\n\t−‐‑－’٬٫，．％٪", "     ----''.,.%%", "\u200e\u200f\u061c"
)
_PARTS = re.compile(r"(\D{0,24}?)((?:(?<![^\W\d])[.,])?[0-9]+(?:[.,'][0-9]+| [0-9]{3}(?!\d))*)(.*)")
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?")
_BEFORE = re.compile(
    r"(?P<lead>(?i:[^\W\d][\w ]*:|from|starting at|only|now|about|approx\.?|ca\.|rated|ab|dès"
    r"|à partir de|desde|vanaf|от) |[~≈★⭐#] ?)?"
    r"(?P<sign>[-–+(▲▼]?) ?(?P<unit>[^\s\d()+–-]+ ?)?(?P<inner>[-–+(]?)"
)
_POWERS = {
    name: power
    for power, names in {
        3: "k K thousand Tsd. тыс.",
        4: "万 萬 만",
        5: "lakh Lakh",
        6: "M mn million Million Mio. Mio млн",
        7: "crore Crore Cr",
        8: "亿 億 억",
        9: "B bn billion Mrd. Mrd млрд",
        12: "trillion",
    }.items()
    for name in names.split()
}
_AFTER = re.compile(
    r"(?:[.,][-–—]{1,2}|[eE](?P<exponent>[-+]?\d\d?)|st|nd|rd|th)?"
    rf"(?: ?(?P<scale>{'|'.join(map(re.escape, _POWERS))})(?![A-Za-zа-я]))?(?P<plus>\+)?"
    r"(?:(?P<of> ?(?:/|out of|of|von|sur|de|su) ?\d+)(?: \w+)?"
    r"|(?P<close>\))?(?P<unit> ?[^\s\d()\[\]/*†+–—:,;-]+)?(?P<end>[)-](?!.))?"
    r"(?P<per> ?(?:/ ?|(?:per|an?|pro|par) )[^\W\d]+\.?)?(?P<words>(?: [^\W\d]+\.?){0,3}))"
    r"(?P<note> ?(?:\(.*\)|\[.*\]|[*†]+))?"
)
_UP_TO = re.compile(
    r"(?P<own>\D*?)(?: ?[–—] ?| - | to |-(?=[$€£])|(?<=[kK])-)(?P<upper>\D{0,4}\d.*)"
)
_HOURS_AND_MINUTES = re.compile(r"(\d+) ?h(?:ours?|rs?)? (\d\d?) ?m(?:in(?:ute)?s?)?")
_FREE = re.compile(r"free|gr[aá]tis|gratuit[eo]?|kostenlos|бесплатно|免费|無料|무료", re.I)
_PERIODS = {"mo": "month", "yr": "year", "annum": "year", "hr": "hour", "h": "hour", "wk": "week"}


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
    if not (dress := _dress(before, after)):
        return _duration(text)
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


@lru_cache(maxsize=4096)
def _dress(before: str, after: str) -> Dress | None:
    if span := _UP_TO.fullmatch(after):
        return _lower_end(before, span["own"], span["upper"])
    head, tail = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if not head or not tail or not (unit := _unit(head, tail)):
        return None
    sign = (head["sign"] or head["inner"] or tail["end"] or "").translate(_SIGNS)
    if (sign == "(") != (")" in (tail["close"], tail["end"])):
        return None
    power = _POWERS.get(tail["scale"], 0) + int(tail["exponent"] or 0)
    suffix = tail["of"] or tail["unit"] or ""
    says_more = any((head["lead"], *tail.group("plus", "words", "note", "of", "per")))
    if head["unit"] and suffix.strip() in ("m", "b"):
        power, suffix = 6 if "m" in suffix else 9, ""
    elif head["unit"] and suffix:
        says_more, suffix = True, ""
    says_more = says_more or after[:2] in ("st", "nd", "rd", "th")
    suffix += tail["per"] or ""
    return Dress(
        unit, head["unit"] or "", suffix, sign, power, says_more, False, bool(tail["exponent"])
    )


def _unit(head: re.Match[str], tail: re.Match[str]) -> Unit | None:
    first, last = (head["unit"] or "").strip(), (tail["unit"] or "").strip()
    if any(map(str.isnumeric, last.rstrip("²³") or last)):
        return None
    if tail["of"]:
        return None if first else Unit("/" + re.sub(r"\D", "", tail["of"]), "word")
    unit = unit_named(last) if last else NO_UNIT
    if first:
        leading = unit_named(first)
        if not leading or (leading.kind != "money" and first != "%"):
            return None
        # In "$5 CAD", the code is the more exact.
        unit = unit if unit and unit.kind == "money" else leading
    unit = unit or Unit((last + tail["words"]).lower().removesuffix("s"), "word")
    if tail["per"]:
        period = re.split("[ /]", tail["per"].lower().rstrip("."))[-1]
        return unit._replace(of=f"{unit.of}/{_PERIODS.get(period, period)}")
    return unit


def _lower_end(before: str, after: str, upper_end: str) -> Dress | None:
    """In "$50 to 70k" and "5 to 7 kg", the upper end has the scale and unit of both."""
    lower, upper = _dress(before, after), read_figure(upper_end)
    if not lower or not upper or upper.dress.is_range:
        return None
    dress = lower if upper.dress.unit == NO_UNIT else upper.dress
    # In "$900 to $1.2k", each end is written in full.
    power = lower.power or (0 if upper.dress.before else upper.dress.power)
    return dress._replace(sign=lower.sign, power=power, says_more=True, is_range=True)

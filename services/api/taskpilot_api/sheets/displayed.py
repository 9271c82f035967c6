"""A workbook's cell as text to type: what the user sees, where a form would want that."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext

BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}

_ASIDES = re.compile(r'\[[^\]]*\]|[_*].|[\\"]')
_DIGITS_IN_A_PATTERN = re.compile(r"[0# ()+-]+")
_DECIMALS = re.compile(r"0\.(0+)(?![0#E])")


def displayed(value: object, number_format: str) -> str:
    """Dates are written year first, which no form can misread."""
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float():
            # Excel keeps 15 digits, and the rest is noise from binary fractions.
            return _number(Decimal(f"{value:.15g}"), _ASIDES.sub("", number_format))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case datetime() | time():
            return str(value.replace(microsecond=0)).removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()


def _number(number: Decimal, number_format: str) -> str:
    """Currency signs and thousands separators are left off, since number fields refuse them."""
    pattern = number_format.partition(";")[0]
    is_whole = number == number.to_integral_value()
    if is_whole and number >= 0 and _DIGITS_IN_A_PATTERN.fullmatch(pattern):
        return _in_pattern(f"{number:.0f}".zfill(pattern.count("0")), pattern)
    sign = "%" if "%" in pattern else ""
    number = (number * 100 if sign else number).normalize()
    if decimals := _DECIMALS.search(pattern):
        with localcontext(rounding=ROUND_HALF_UP):
            return f"{number:.{len(decimals[1])}f}{sign}"
    return f"{number:f}{sign}"


def _in_pattern(digits: str, pattern: str) -> str:
    """As for a postcode in 00000, or a phone number in (000) 000-0000."""
    places = len(re.findall("[0#]", pattern))
    if len(digits) != places:
        return digits
    rest = iter(digits)
    return re.sub("[0#]", lambda _: next(rest), pattern).strip()

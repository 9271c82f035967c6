"""Dates and times, in any usual spelling."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from taskpilot_api.pages.months import month_among

_TIME = re.compile(
    r"(?:(?:^|,?\s+)(?:(?:at|um|à|om|kl\.?|[-–·@])\s+)?|(?<=\d)T)"
    r"(?:(?P<named>noon|midday|midnight)"
    r"|(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d)(?::(?P<second>\d\d))?|(?= ?[ap]\.?m))"
    r" ?(?:(?P<half>[ap])\.?m\.?|uhr|h)?)$",
    re.IGNORECASE,
)
_MAY_END_IN_A_TIME = re.compile(r"[:.h]\d\d$|[mhrnyt.]$", re.IGNORECASE)
# Other four-digit numbers are sooner part of a code.
_YEAR = r"(1\d{3}|2[01]\d\d)"
_YEAR_FIRST = re.compile(
    rf"{_YEAR} ?[-/.年년] ?(\d\d?)(?: ?[-/.月월] ?(\d\d?))?[月월日일.]?", re.ASCII
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?:\.|\s?[гр]\.)?")
_MONTH_AND_YEAR = re.compile(rf"(\d\d?)[/.]{_YEAR}")
_IN_WORDS = re.compile(r"[\w ,./'’-]{5,60}")
_NUMBER, _WORD = re.compile(r"\d+"), re.compile(r"[^\W\d]+")
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
ANY_YEAR = "0004"
"""Stands for the year of a date that names none. It is a leap year."""


def read_moment(text: str) -> tuple[tuple[str, ...], str | None]:
    """Each date that the text could be, the day-first reading leading, and its time.

    A date with no year is the next such day."""
    dates, clock = read_as_written(text)
    return tuple(map(_upcoming, dates)), clock


def read_as_written(text: str) -> tuple[tuple[str, ...], str | None]:
    """As `read_moment`, with `ANY_YEAR` where the text names no year."""
    text = " ".join(text.split())
    found = _TIME.search(text) if _MAY_END_IN_A_TIME.search(text[-6:]) else None
    if not found or not (clock := _clock(found)):
        return _dates(text), None
    rest = text[: found.start()]
    dates = _dates(rest)
    return (dates, clock) if dates or not rest else (_dates(text), None)


def _clock(found: re.Match[str]) -> str | None:
    if named := found["named"]:
        return "00:00" if named.lower() == "midnight" else "12:00"
    hour = int(found["hour"])
    if half := found["half"]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (half.lower() == "p")
    with suppress(ValueError):
        moment = time(hour, int(found["minute"] or 0), int(found["second"] or 0))
        return moment.isoformat("seconds" if moment.second else "minutes")
    return None


@lru_cache(maxsize=4096)
def _written_dates(text: str) -> tuple[str, ...]:
    if found := _YEAR_FIRST.fullmatch(text):
        return _valid((found[1], found[2], found[3]))
    if found := _YEAR_LAST.fullmatch(text):
        year = _full_year(found[4])
        readings = [(year, found[3], found[1]), (year, found[1], found[3])]
        # Only day-first countries write dates with dots.
        return _valid(*readings[: 1 if found[2] == "." else 2])
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _valid((found[2], found[1], None))
    return _spelled_out(text) if _IN_WORDS.fullmatch(text) else ()


def _dates(text: str) -> tuple[str, ...]:
    if (away := _DAYS_AWAY.get(text.lower())) is not None:
        return ((today() + timedelta(away)).isoformat(),)
    return _written_dates(text)


def today() -> date:
    return datetime.now().astimezone().date()


def _upcoming(day: str) -> str:
    if not day.startswith(ANY_YEAR):
        return day
    now = today()
    # The next 29 February may be eight years off.
    days = _valid(*((str(now.year + ahead), day[5:7], day[8:]) for ahead in range(9)))
    return next(one for one in days if one >= now.isoformat())


def _full_year(year: str) -> str:
    return year if len(year) == 4 else str(int(year) + (2000 if int(year) < 69 else 1900))


def _valid(*readings: tuple[str, str, str | None]) -> tuple[str, ...]:
    dates: list[str] = []
    for year, month, day in readings:
        try:
            found = date(int(year), int(month), int(day or 1)).isoformat()[: 10 if day else 7]
        except ValueError:
            continue
        if found not in dates:
            dates.append(found)
    return tuple(dates)


def _spelled_out(text: str) -> tuple[str, ...]:
    numbers = _NUMBER.findall(text)
    match [len(number) if len(number) > 2 else 2 for number in numbers]:
        case [4] if re.fullmatch(_YEAR, numbers[0]):
            year, day = numbers[0], None
        case [2] if text[-3] in "'’":
            year, day = _full_year(numbers[0]), None
        case [2]:
            year, day = ANY_YEAR, numbers[0]
        case [4, 2]:
            year, day = numbers
        case [2, _] if len(numbers[1]) in (2, 4):
            year, day = _full_year(numbers[1]), numbers[0]
        case _:
            return ()
    month = month_among(tuple(_WORD.findall(text.lower())), len(numbers) > 1)
    return _valid((year, str(month), day)) if month else ()

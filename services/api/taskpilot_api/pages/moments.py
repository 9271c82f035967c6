"""Dates and times, in any usual spelling."""

import re
from contextlib import suppress
from datetime import date, datetime, time

_TIME = re.compile(
    r"(?:(?:^|,?\s+)(?:at\s+|um\s+)?|(?<=\d)T)"
    r"(?:(?P<named>noon|midday|midnight)"
    r"|(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d)(?::(?P<second>\d\d))?|(?= ?[ap]\.?m))"
    r" ?(?:(?P<half>[ap])\.?m\.?|uhr|h)?)$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d\d?)(?: ?[-/.月월] ?(\d\d?))?[月월日일]?")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[/.](\d{4})")
_WORD, _DAY = r"[^\W\d]{3,}\.?", r"\d\d?(?:st|nd|rd|th|er|\.)?"
_MONTH = (
    r"(?:jan|ene|gen|sty|янв|f[eé][bv]|lut|фев|m[aäe]|ма|a[pbv]r|kwi|апр|ju|giu|cze|lug|lip|ию|a[uog]"
    r"|sie|авг|se[pt]|wrz|сен|o[ckut]t|paź|окт|nov|lis|ноя|d[eéi][cz]|gru|дек)[^\W\d]*\.?"
)
# The parser takes long to load and finds dates in much that is none, so it sees only these shapes.
_IN_WORDS = re.compile(
    rf"(?:{_WORD},? )?(?:the )?(?:{_DAY}[ -](?:of |de )?{_MONTH}|{_MONTH} (?:the )?{_DAY})"
    rf"(?:,?[ -](?:de )?\d{{4}})?|(?P<month>{_MONTH},? \d{{4}})|today|tomorrow|yesterday",
    re.IGNORECASE,
)
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt", "pl", "sv", "ru"]


def read_moment(text: str) -> tuple[tuple[str, ...], str | None]:
    """Each date that the text could be, the day-first reading leading, and its time."""
    text = " ".join(text.split())
    found = _TIME.search(text)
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


def _dates(text: str) -> tuple[str, ...]:
    if found := _YEAR_FIRST.fullmatch(text):
        return _valid((found[1], found[2], found[3]))
    if found := _YEAR_LAST.fullmatch(text):
        year = found[4] if len(found[4]) == 4 else str(_full_year(found[4]))
        readings = [(year, found[3], found[1]), (year, found[1], found[3])]
        # Only day-first countries write dates with dots.
        return _valid(*readings[: 1 if found[2] == "." else 2])
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _valid((found[2], found[1], None))
    if found := _IN_WORDS.fullmatch(text):
        return _spelled_out(text, is_month=bool(found["month"]))
    return ()


def _full_year(year: str) -> int:
    return datetime.strptime(year, "%y").astimezone().year


def _valid(*readings: tuple[str, str, str | None]) -> tuple[str, ...]:
    dates = []
    for year, month, day in readings:
        with suppress(ValueError):
            dates.append(date(int(year), int(month), int(day or 1)).isoformat()[: 10 if day else 7])
    return tuple(dict.fromkeys(dates))


def _spelled_out(text: str, *, is_month: bool) -> tuple[str, ...]:
    import dateparser

    moment = dateparser.parse(
        text,
        languages=_LANGUAGES,
        settings={
            "REQUIRE_PARTS": ["month", "year"] if is_month else ["day", "month"],
            "PREFER_DATES_FROM": "future",
            "PARSERS": ["absolute-time"] if re.search(r"\d", text) else ["relative-time"],
        },
    )
    return (moment.date().isoformat()[: 7 if is_month else 10],) if moment else ()

"""A column's dates and times, read together so that 03/04/2026 is settled by its neighbours.

A moment is ISO text that stops where the cell does: "2026-03", "2026-03-01T14:30" or "T14:30".
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from taskpilot_api.errors import StepError
from taskpilot_api.pages.moments import ANY_YEAR, read_as_written, today
from taskpilot_api.wording import quoted


class Moment(NamedTuple):
    day_first: str | None
    month_first: str | None
    zone: str = ""
    says_more: bool = False
    """The cell is not simply a date: it has a label, or counts from now."""

    @property
    def is_complete(self) -> bool:
        """A date and time alone say all that the cell does, and no more."""
        has_year = not (self.day_first or "").startswith(ANY_YEAR)
        return has_year and not (self.zone or self.says_more)

    @property
    def is_open(self) -> bool:
        return bool(self.day_first and self.month_first) and self.day_first != self.month_first


_LONGEST = 70
_ISO_DAY = re.compile(r"[12]\d{3}-\d\d-\d\d", re.ASCII)
_ASIDE = re.compile(
    r"^(?i:(?:last )?(?:posted|published|updated|added|created|listed|due):? (?:on )?)"
    r"| ?[(\[].*[)\]]$"
)
_WEEKDAY = re.compile(r"^(?:[^\W\d]{2,3}\.?,?|\w+(?:day|tag|di),?) (?=\d+[-/.]\d\d?[-/.]\d)")
_ZONE = re.compile(
    r"(?:(?<=:\d\d)|(?<=[AaPp][Mm]))(\.\d+)? ?(Z|(?:UTC|GMT)?[+-]\d\d:?\d\d|UTC|[A-Z]{1,3}T)?$"
)
# These are numbers or versions sooner than dates: 12.30, 2026.5, 3.2026 and 1.2.10.
_DOTTED = re.compile(r"\d+\.\d+|\d\.\d\d?\.\d\d|\d\d\.\d\.\d\d")
_SLASHED = re.compile(r"\d\d? ?[-/] ?\d\d? ?[-/]")
_RELATIVE = re.compile(
    r"(?:about |over |almost )?((?:an?|\d+)\+? ?[^\W\d]+ (?:ago|fa|geleden|temu|sedan|назад)"
    r"|(?:in|vor|il y a|hace|há) (?:\d+|an?|une?|eine[mr]) \w+|(?:this|last|next) (?:month|year)"
    r"|just now|now|heute|gestern|aujourd'hui|hier|hoy|ayer|oggi|ieri|hoje|ontem|сегодня|вчера)"
)
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt", "pl", "sv", "ru"]
_HALF_A_YEAR = 183


def read_date(cell: str, now: datetime) -> Moment | None:
    if _ISO_DAY.fullmatch(cell):
        with suppress(ValueError):
            date.fromisoformat(cell)
            return Moment(cell, cell)
    if len(cell) > _LONGEST or _DOTTED.fullmatch(cell):
        return None
    text, zone = _ASIDE.sub("", cell), ""
    has_aside = text != cell
    text = _WEEKDAY.sub("", text)
    if ":" in text and (found := _ZONE.search(text)):
        text, zone = text[: found.start()], found[2] or ""
    if said := _RELATIVE.fullmatch(text.lower()):
        moment = _from_now(said[1], now)
        return Moment(moment, moment, says_more=True) if moment else None
    days, clock = read_as_written(text)
    if not days and not clock:
        return None
    moments = [f"{day}T{clock}" if clock else day for day in days or [""]]
    first: str | None = moments[0]
    last: str | None = moments[-1]
    if len(days) == 1 and _SLASHED.match(text) and days[0][5:7] != days[0][8:]:
        first, last = (first, None) if int(text[:2].strip(" -/")) > 12 else (None, last)
    return Moment(first, last, zone, has_aside or text[:3].lower() in ("tod", "yes", "tom"))


@lru_cache(maxsize=4096)
def _from_now(text: str, now: datetime) -> str | None:
    import dateparser

    settings = {"PARSERS": ["relative-time"], "RELATIVE_BASE": now}
    moment = dateparser.parse(text.replace("+", ""), languages=_LANGUAGES, settings=settings)
    if not moment:
        return None
    if text.startswith(("this", "last", "next")):
        return str(moment.isoformat()[: 4 if text.endswith("year") else 7])
    return str(
        moment.isoformat()[: 10 if moment.time() == now.time() and "now" not in text else 19]
    )


def orders_shown(moments: Iterable[Moment | None]) -> set[int]:
    """0 if a date can only be day first, and 1 if one can only be month first."""
    return {0 if one.day_first else 1 for one in moments if one and None in one}


def local_now() -> datetime:
    return datetime.now().astimezone().replace(tzinfo=None, microsecond=0)


class Dates:
    def __init__(
        self, heading: str, cells: Sequence[str], orders_nearby: Callable[[], set[int]]
    ) -> None:
        self.heading, self.cells, self._now = heading, cells, local_now()
        self._orders_nearby = orders_nearby
        known = {cell: read_date(cell, self._now) for cell in dict.fromkeys(cells)}
        self.moments = [known[cell] for cell in cells]
        self._different = [moment for moment in known.values() if moment]
        self.zones = {moment.zone for moment in self._different} - {""}
        days = {moment.day_first or "" for moment in self._different}
        self.yearless = {day[:10] for day in days if day.startswith(ANY_YEAR)}

    @cached_property
    def _orders(self) -> list[int]:
        stated = re.search(r"(dd\W?mm)|mm\W?dd", self.heading.lower())
        shown = orders_shown(self._different) or (
            {0 if stated[1] else 1} if stated else self._orders_nearby()
        )
        return sorted(shown or {0, 1})

    @cached_property
    def readings(self) -> list[list[str | None]]:
        """Every row's moment, under each order of day and month that the column allows."""
        is_open = any(one.is_open for one in self._different)
        orders = self._orders if is_open else [0]
        return [[one and self._settled(one, order) for one in self.moments] for order in orders]

    def worth(self, text: str) -> list[str]:
        """What a condition's value could be; empty if it is no date."""
        if re.fullmatch(r"[12]\d{3}", text):
            return [text]
        moment = read_date(text, self._now)
        return list({self._settled(moment, order) for order in self._orders}) if moment else []

    def _settled(self, moment: Moment, order: int) -> str:
        text = (moment.month_first if order else None) or moment.day_first or moment.month_first
        assert text
        if text.startswith(ANY_YEAR):
            return f"{self._year_of(text)}{text[4:]}"
        if len(self.zones) > 1 and moment.zone:
            with suppress(ValueError):
                offset = re.sub("^(UTC|GMT)", "", moment.zone) or "Z"
                return datetime.fromisoformat(text + offset).astimezone(UTC).isoformat()[:19]
        return text

    def _year_of(self, day: str) -> int:
        if self.yearless:
            return _nearest(day).year if self._is_one_season else self._now.year
        # Beside dates of one year, a condition's "3 March" is in that year.
        years = {(one.day_first or one.month_first or "")[:4] for one in self._different}
        return int(min(years)) if len(years) == 1 and min(years).isdecimal() else self._now.year

    @cached_property
    def _is_one_season(self) -> bool:
        days = list(map(_nearest, self.yearless))
        return (max(days) - min(days)).days <= _HALF_A_YEAR

    def doubt(self) -> StepError:
        pairs = zip(self.cells, self.moments, strict=True)
        cell = next(cell for cell, one in pairs if one and one.is_open)
        return date_in_doubt(cell, self.heading)


def _nearest(day: str) -> date:
    now = today()
    days = (date(now.year + away, int(day[5:7]), min(int(day[8:10]), 28)) for away in (-1, 0, 1))
    return min(days, key=lambda one: abs(one - now))


def date_in_doubt(text: str, heading: str) -> StepError:
    return StepError(
        "ambiguous",
        f"For {quoted(heading)}, {quoted(text)} could have its day or its month first, and the "
        "answer depends on which.",
    )

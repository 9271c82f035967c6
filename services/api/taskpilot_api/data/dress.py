"""What is written around a number: its sign, scale and unit."""

import re
from functools import lru_cache
from typing import NamedTuple

from taskpilot_api.data.units import NO_UNIT, Unit, unit_named


class Dress(NamedTuple):
    """`before` and `after` hold the unit alone, as it was written."""

    unit: Unit = NO_UNIT
    before: str = ""
    after: str = ""
    sign: str = ""
    power: int = 0
    says_more: bool = False
    """The number is not all that the cell tells, as in "from $5" and "4.5 (120)"."""
    is_range: bool = False
    is_scientific: bool = False


_SIGNS = str.maketrans("–▼▲", "--+")
_SCALES = {
    3: "k K thousand Tsd. тыс.",
    4: "万 萬 만",
    5: "lakh Lakh",
    6: "M mn million Million Mio. Mio млн",
    7: "crore Crore Cr",
    8: "亿 億 억",
    9: "B bn billion Billion Mrd. Mrd млрд",
    12: "trillion",
}
_POWERS = {name: power for power, names in _SCALES.items() for name in names.split()}
_PERIODS = {
    name: names.split()[0]
    for names in (
        "hour h hr hourly",
        "week wk pw weekly",
        "month mo pm pcm monthly",
        "year yr annum pa p.a yearly annually",
    )
    for name in names.split()
}
_BEFORE = re.compile(
    r"(?P<lead>(?i:[^\W\d][\w ]*:|(?:\w+ )?price|from|starting at|only|now|about|approx\.?|ca\."
    r"|rated|ab|dès|à partir de|desde|vanaf|от) ?|[~≈★⭐#] ?)??"
    r"(?P<sign>[-–+(▲▼]?) ?(?P<unit>(?:[A-Z]{1,3} \$|[^\s\d()+–:~≈★⭐#▲▼-]+) ?)?(?P<inner>[-–+(]?)"
)
_PER = r"(?: ?/ ?| (?:per|an?|pro|par) | (?=p[amw]\b|p\.a|pcm|(?:hour|week|month|year|annual)ly))"
_AFTER = re.compile(
    r"(?:[.,][-–—]{1,2}|[eE](?P<exponent>[-+]?\d\d?)|(?P<ordinal>st|nd|rd|th|\.$))?"
    rf"(?: ?(?P<scale>{'|'.join(map(re.escape, _POWERS))})(?![A-Za-zÀ-ӿ]))?(?P<plus>\+)?"
    r"(?:(?P<of> ?(?:/|out of|of|von|sur|de|su) ?\d+)(?: \w+)?"
    rf"|(?P<close>\))?(?P<unit>(?!{_PER}) ?[^\s\d()\[\]/*†+–—:,;-]+)?"
    rf"(?P<per>{_PER}(?P<period>[^\s\d()]+))?(?P<words>(?: [^\W\d]+\.?){{0,3}})(?P<end>[)-](?!.))?)"
    r"(?P<note> ?(?:\(.*\)|\[.*\]|[*†]+|\+ ?[^\W\d]\D*))?"
)


def power_in_heading(heading: str) -> int:
    """As in "Sales ($m)" and "Population in millions"."""
    found = re.search(r"(?i)(thousand|million|billion)|[$€£] ?(k|m|bn)\b", heading)
    return _POWERS.get((found[1] or found[2]).lower(), _POWERS["M"]) if found else 0


@lru_cache(maxsize=4096)
def read_dress(before: str, after: str) -> Dress | None:
    head, tail = _BEFORE.fullmatch(before), _AFTER.fullmatch(after)
    if not head or not tail or not (unit := _unit(head, tail)):
        return None
    sign = (head["sign"] or head["inner"] or tail["end"] or "").translate(_SIGNS)
    if (sign == "(") != (")" in (tail["close"], tail["end"])):
        return None
    power = _POWERS.get(tail["scale"], 0) + int(tail["exponent"] or 0)
    suffix = tail["of"] or tail["unit"] or ""
    says_more = any((head["lead"], *tail.group("ordinal", "plus", "words", "note", "of", "per")))
    if head["unit"] and suffix in ("m", "b"):
        power, suffix = 6 if suffix == "m" else 9, ""
    elif head["unit"] and suffix and unit_named(suffix.strip()) != unit:
        says_more, suffix = True, ""
    elif unit.kind == "word":
        suffix += tail["words"] or ""
    if tail["per"]:
        period = tail["period"].lower().rstrip(".")
        unit = unit._replace(of=f"{unit.of}/{_PERIODS.get(period, period)}")
        suffix += tail["per"]
    prefix, is_scientific = head["unit"] or "", bool(tail["exponent"])
    return Dress(unit, prefix, suffix, sign, power, says_more, is_scientific=is_scientific)


def _unit(head: re.Match[str], tail: re.Match[str]) -> Unit | None:
    first, last = (head["unit"] or "").replace(" ", ""), (tail["unit"] or "").strip()
    # Raised cents and fractions are part of the number, unlike the ² of m².
    if any(map(str.isnumeric, re.sub("(?<=[a-z])[²³]", "", last))):
        return None
    if tail["of"]:
        return None if first else Unit("/" + re.sub(r"\D", "", tail["of"]), "word")
    unit = unit_named(last) if last else NO_UNIT
    if first:
        leading = unit_named(first)
        if not leading or (leading.kind != "money" and first != "%"):
            return None
        # In "$5 CAD", the code is the more exact.
        return unit if unit and unit.kind == "money" else leading
    if unit and not (last == "in" and tail["words"]):
        return unit
    return Unit((last + tail["words"]).lower().removesuffix("s"), "word")

"""Currencies and units of measure."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple


class Unit(NamedTuple):
    """Amounts can be compared if their units are `of` the same thing."""

    of: str
    kind: Literal["none", "money", "measure", "word"]
    size: Decimal = Decimal(1)


NO_UNIT, PERCENT = Unit("", "none"), Unit("%", "measure")

_SIZES = {
    "mass": "mg .001, g gram 1, kg kilo kilogram 1e3, t tonne 1e6, oz ounce 28.349523125, "
    "lb pound 453.59237",
    "length": "mm .001, cm .01, m metre meter 1, km kilometre kilometer 1e3, in inch inche .0254, "
    "ft feet .3048, mi mile 1609.344",
    "area": "m² 1, km² 1e6, ha 1e4, ft² sqft .09290304, acre 4046.8564224",
    "volume": "ml .001, cl .01, l litre liter 1",
    "data": "b byte 1, kb 1e3, mb 1e6, gb 1e9, tb 1e12, kib 1024, mib 1048576, gib 1073741824",
    "time": "ms .001, s sec second 1, min minute 60, h hr hour 3600, day 86400, week 604800, "
    "month 2629800, yr year 31557600",
    "%": "% percent 1",
    "°C": "°c 1",
    "°F": "°f 1",
}
_MEASURES = {
    name: Unit(of, "measure", Decimal(entry.split()[-1]))
    for of, entries in _SIZES.items()
    for entry in entries.split(",")
    for name in entry.split()[:-1]
}
_SPELLINGS = {
    "USD": "$ us$ $us usd$ dollar buck",
    "EUR": "€ euro",
    "GBP": "£ quid",
    "JPY": "¥ ￥ jp¥ 円 yen",
    "CNY": "cn¥ 元 rmb yuan",
    "INR": "₹ rs rupee",
    "CAD": "ca$ c$ cdn$",
    "AUD": "au$ a$",
    "BRL": "r$",
    "CHF": "fr sfr franc",
    "PLN": "zł",
    "RUB": "₽ руб р",
    "KRW": "₩ 원",
}
_CODES = {
    name: code for code, names in _SPELLINGS.items() for name in [code.lower(), *names.split()]
}


@lru_cache(maxsize=4096)
def unit_named(word: str) -> Unit | None:
    name = word.lower().rstrip(".")
    for spelling in (name, name.removesuffix("s")):
        if measure := _MEASURES.get(spelling):
            return measure
        if code := _CODES.get(spelling):
            return Unit(code, "money")
    return Unit(name.upper(), "money") if _is_currency(word) else None


def _is_currency(word: str) -> bool:
    if len(word) <= 4 and any(unicodedata.category(sign) == "Sc" for sign in word):
        return re.fullmatch(r"[A-Z]*[^\w\s][A-Z]*", word) is not None
    if not 1 < len(word) <= 5:
        return word == "R"
    from price_parser import Price

    # It finds a currency inside any word, so it must have found the whole of this one.
    return Price.fromstring(word).currency in (word, word.rstrip("."))


def unit_in_heading(heading: str) -> Unit:
    """As in "Weight (kg)", "Price in EUR" and "Growth %"."""
    names = re.findall(r"(?:[(\[]|, |\bin )([^\s()\[\]]+)[)\]]?$", heading[-40:])
    names += re.findall(r"[%$€£¥]|\b(?:USD|EUR|GBP)\b", heading)
    return next(filter(None, map(unit_named, names)), NO_UNIT)


def stands_for(said: Unit, shown: Unit) -> bool:
    """A person says "$30" of any dollars, "¥30" of yuan, and "30 pounds" of sterling."""
    if said.of == shown.of or said.kind in ("none", "word") or shown.kind == "none":
        return True
    currency = shown.of.partition("/")[0]
    is_dollars = shown.kind == "money" and re.search(r"\$|^(?:CA|AU|NZ|SG|HK)D$", currency)
    return (
        said.of == currency
        or (said.of == "USD" and bool(is_dollars))
        or (said.of, currency) == ("JPY", "CNY")
        or (said == _MEASURES["pound"] and currency == "GBP")
    )

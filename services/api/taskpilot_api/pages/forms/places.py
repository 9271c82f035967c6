"""Names of countries and months, from Babel, and of regions, from i18naddress."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from taskpilot_api.pages.forms.folding import folded

if TYPE_CHECKING:
    from babel import Locale

LANGUAGES = [
    "en", "de", "fr", "es", "it", "pt", "nl", "pl", "sv", "da", "nb", "fi", "cs", "sk", "hu",
    "ro", "ru", "uk", "tr", "el", "ja", "zh", "zh_Hant", "ko", "vi", "th", "id", "hi",
]  # fmt: skip
LIKELIEST_LANGUAGES = LANGUAGES[:7]
"""For a list that cannot be seen beforehand, on a page whose language is not known."""
WITH_CODED_REGIONS = ("US", "CA", "AU")
# Everyday names, and those in ISO's own list, that the Unicode data lacks.
_ALIASES = {
    "US": ("United States of America", "USA", "U.S.A.", "U.S."),
    "GB": ("UK", "Great Britain", "United Kingdom of Great Britain and Northern Ireland"),
    "AE": ("UAE",),
    "CD": ("Democratic Republic of the Congo", "Congo, Democratic Republic of the"),
    "CI": ("Ivory Coast",),
    "CN": ("People's Republic of China", "Mainland China"),
    "CV": ("Cabo Verde",),
    "CZ": ("Czech Republic",),
    "HK": ("Hong Kong", "Hong Kong SAR"),
    "IE": ("Republic of Ireland",),
    "IR": ("Iran, Islamic Republic of",),
    "KR": ("Korea, Republic of", "Republic of Korea", "Korea, South"),
    "MM": ("Myanmar", "Burma"),
    "MO": ("Macao", "Macau"),
    "NL": ("The Netherlands", "Holland"),
    "PS": ("Palestine",),
    "RU": ("Russian Federation",),
    "SZ": ("Swaziland",),
    "TR": ("Turkey",),
    "VN": ("Viet Nam",),
}
_NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}


@lru_cache(maxsize=64)
def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    tag = language.strip().replace("-", "_")
    for attempt in (tag, tag.partition("_")[0]):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(attempt)
    return Locale("en")


def month_names(month: int, language: str) -> list[str]:
    months = locale_of(language).months
    contexts, widths = ("stand-alone", "format"), ("wide", "abbreviated")
    return [months[context][width][month] for context in contexts for width in widths]


@cache
def countries() -> list[str]:
    territories = map(str, locale_of("en").territories)
    return sorted(code for code in territories if code.isalpha() and code not in _NOT_COUNTRIES)


def own_language(code: str) -> str:
    from babel.core import get_global

    return str(get_global("likely_subtags").get(f"und_{code}", "en"))


def country_names(code: str, *languages: str) -> list[str]:
    names = [locale_of(one).territories.get(code) for one in (*languages, "en")]
    own = locale_of(own_language(code)).territories.get(code)
    return list(dict.fromkeys(filter(None, [*names, *_ALIASES.get(code, ()), own])))


def country_codes(code: str) -> list[str]:
    """Of two letters, then of three."""
    from babel.core import get_global

    aliases = get_global("territory_aliases")
    longer = [one for one in aliases if len(one) == 3 and one.isalpha() and aliases[one] == [code]]
    # A country also inherits the codes of those that it replaced.
    return [code, *sorted(longer, key=lambda one: not one.startswith(code))[:1]]


def find_country(text: str) -> str | None:
    """The code of a country that is given by a code, or by its name in a usual language."""
    if text.upper() in countries():
        return text.upper()
    wanted = folded(text)
    return next((code for code, name in _every_name() if folded(name) == wanted), None)


def _every_name() -> Iterator[tuple[str, str]]:
    yield from ((code, name) for code, names in _ALIASES.items() for name in names)
    for language in LANGUAGES:
        names = locale_of(language).territories
        yield from ((code, names[code]) for code in countries() if code in names)
        if language == "en":
            yield from ((code, country_codes(code)[-1]) for code in countries())


@cache
def regions_of(country: str) -> list[list[str]]:
    """Each region's names, then its code if it has one."""
    from i18naddress import get_validation_rules

    names: dict[str, list[str]] = {}
    with suppress(ValueError):
        for key, name in get_validation_rules({"country_code": country}).country_area_choices:
            names.setdefault(key, []).append(name)
    return [list(dict.fromkeys([*called, key])) for key, called in names.items()]


def region_names(text: str, country: str | None) -> list[str]:
    wanted = folded(text)
    for code in [country] if country else WITH_CODED_REGIONS:
        for names in regions_of(code):
            if wanted in map(folded, names):
                return names
    return []

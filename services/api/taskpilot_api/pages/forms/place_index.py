"""Tells at once whether a text names a place, so that other values never load the libraries.

`python -m taskpilot_api.pages.forms.place_index` writes the index afresh.
"""

from functools import cache
from pathlib import Path

from taskpilot_api.pages.forms import places
from taskpilot_api.pages.forms.folding import folded

INDEX = Path(__file__).with_suffix(".tsv")


def place_spellings(text: str, *, with_codes: bool) -> list[str]:
    """The other names of the one place that the text names. Nothing if it names none, or two."""
    meant = _index().get(text if _is_code(text) else folded(text), "")
    if not meant:
        return []
    country, _, region = meant.partition("-")
    if region:
        *names, code = places.region_names(region, country)
        return [*names, code] if with_codes else names
    names = places.country_names(country, *places.LIKELIEST_LANGUAGES)
    return names + places.country_codes(country) if with_codes else names


def _is_code(text: str) -> bool:
    return len(text) <= 3 and text.isascii() and text.isupper()


@cache
def _index() -> dict[str, str]:
    return dict(line.split("\t") for line in INDEX.read_text("utf-8").splitlines())


def built_index() -> str:
    meanings: dict[str, set[str]] = {}
    called = {code: [*places.country_names(code), code] for code in places.countries()}
    for country in places.WITH_CODED_REGIONS:
        called |= {f"{country}-{names[-1]}": names for names in places.regions_of(country)}
    for place, names in called.items():
        for name in names:
            meanings.setdefault(name if _is_code(name) else folded(name), set()).add(place)
            # "usa" and "uk" are names, though they look like codes.
            if _is_code(name) and not place.endswith(name):
                meanings.setdefault(folded(name), set()).add(place)
    return "".join(
        f"{name}\t{one.pop()}\n" for name, one in sorted(meanings.items()) if len(one) == 1
    )


if __name__ == "__main__":
    INDEX.write_text(built_index(), "utf-8")

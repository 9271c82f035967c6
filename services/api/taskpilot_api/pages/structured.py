"""The things that a page describes in JSON-LD, with their properties under plain names."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from ada_url import join_url

from taskpilot.facts import Frame
from taskpilot_api.pages.lists.boxes import word_set

_MAX_CHARACTERS = 5_000_000
_ABOUT_THE_SITE = word_set(
    "WebSite WebPage CollectionPage BreadcrumbList ItemList ImageObject SiteNavigationElement"
)
# Each name, and the paths at which a value for it may be.
_PROPERTIES = {
    "Name": "name title headline",
    "Price": "offers.price offers.lowPrice offers.priceSpecification.price",
    "Currency": "offers.priceCurrency",
    "Availability": "offers.availability",
    "Description": "description reviewBody",
    "Brand": "brand",
    "SKU": "sku",
    "GTIN": "gtin gtin13 gtin12",
    "ISBN": "isbn",
    "Rating": "aggregateRating.ratingValue reviewRating.ratingValue",
    "Reviews": "aggregateRating.reviewCount aggregateRating.ratingCount",
    "Author": "author",
    "Company": "hiringOrganization worksFor",
    "Role": "jobTitle",
    "Location": "jobLocation.address.addressLocality location address.addressLocality",
    "Address": "address.streetAddress address",
    "Postcode": "address.postalCode",
    "Salary": "baseSalary.value.value baseSalary.value",
    "Job type": "employmentType",
    "Date": "startDate datePosted datePublished",
    "End date": "endDate validThrough",
    "Category": "category recipeCategory genre",
    "Duration": "duration totalTime",
    "Email": "email",
    "Phone": "telephone",
    "Image": "image.url image",
}
# A price of 19.90 stays as it is written.
_DECODER = msgspec.json.Decoder(float_hook=str)
_MARKUP = re.compile(r"<[a-zA-Z/][^<>]*>|^https?://schema\.org/")


class Thing(NamedTuple):
    kind: str
    url: str
    properties: dict[str, str]


class Things:
    def __init__(self, frame: Frame) -> None:
        self.all = [
            Thing(kind, _address(frame.url, entity), properties)
            for kind, entity in _entities(frame.json_ld)
            if (properties := _properties(entity))
        ]
        self._by_key: dict[str, Thing | None] = {}
        for thing in self.all:
            for key in {thing.url, thing.properties.get("Name", "").casefold()} - {""}:
                # An address or a name that two things share says nothing of which is meant.
                self._by_key[key] = thing if self._by_key.get(key, thing) == thing else None

    def find(self, link: str, name: str) -> Thing | None:
        return self._by_key.get(link) or self._by_key.get(name.casefold())

    def about(self, link: str, name: str) -> dict[str, str]:
        thing = self.find(link, name)
        return thing.properties if thing else {}


def _entities(scripts: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    waiting: list[Any] = []
    for script in reversed(scripts):
        if len(script) <= _MAX_CHARACTERS:
            with suppress(msgspec.DecodeError, RecursionError):
                waiting.append(_DECODER.decode(script.replace("\n", " ")))
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            kind = _at(value, ["@type"])
            if kind and kind not in _ABOUT_THE_SITE:
                yield kind, value
            waiting += (
                value.get(key) for key in ("@graph", "mainEntity", "itemListElement", "item")
            )


def _address(base: str, entity: dict[str, Any]) -> str:
    address = _at(entity, ["url"]) or _at(entity, ["offers", "url"])
    with suppress(ValueError):
        return address and join_url(base, address)
    return ""


def _properties(entity: dict[str, Any]) -> dict[str, str]:
    if "item" in entity:
        return {}
    found = {
        name: next(filter(None, (_at(entity, path.split(".")) for path in paths.split())), "")
        for name, paths in _PROPERTIES.items()
    }
    return {name: text for name, text in found.items() if text}


def _at(value: Any, path: list[str]) -> str:
    """Of several values the first is taken, and a thing stands for its name."""
    for key in (*path, "name"):
        value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, dict):
            value = value.get(key)
        elif key != "name":
            return ""
    if not isinstance(value, str | int):
        return ""
    return " ".join(_MARKUP.sub(" ", html.unescape(str(value))).split())

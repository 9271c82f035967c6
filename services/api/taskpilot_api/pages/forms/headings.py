"""What a spreadsheet's headings mean, and which fields they name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from taskpilot.fields import Field
from taskpilot_api.pages.forms.classify import classify
from taskpilot_api.pages.forms.clues import caption_of
from taskpilot_api.pages.forms.folding import words_of
from taskpilot_api.pages.forms.profile import token_for
from taskpilot_api.pages.forms.purposes import DETAILS

_ASIDE = re.compile(r"\(.*?\)")
_LAST_PART = re.compile(r"[^\[\].:$]+(?=\]*$)")
_STREETS = ("street-address", "address-line1", "address-line2", "street", "house-number")
_PLACES = ("address-level2", "address-level1", "postal-code", "country")
_MADE_FROM = {
    "name": ("given-name", "family-name"),
    "given-name": ("name",),
    "additional-name": ("name",),
    "family-name": ("name",),
    "initial": ("additional-name",),
    "street-address": _STREETS,
    "street": ("street-address", "address-line1"),
    "house-number": ("street-address", "address-line1", "street"),
    "address-line1": ("street-address", "street", "house-number"),
    "address-line2": ("street-address",),
    "whole-address": (*_STREETS, *_PLACES),
    "postal-code-and-city": ("postal-code", "address-level2"),
}
_WHOLES = ("tel", "bday", "postal-code")


@lru_cache(maxsize=16)
def details_in(columns: tuple[str, ...]) -> dict[str, str]:
    """By detail, the column that holds it. Headings are read as a form's labels would be."""
    fields = [Field(ref=0, form=0, kind="text", label=name, name=name) for name in columns]
    holders = defaultdict(list)
    for name, purpose in zip(columns, classify(fields), strict=True):
        detail = token_for(name) if name in DETAILS else purpose
        if detail in DETAILS:
            holders["street-address" if detail == "whole-address" else detail].append(name)
    return {detail: one for detail, names in holders.items() if (one := _plainest(names))}


def _plainest(names: list[str]) -> str | None:
    """It is "Email" beside "Manager email", but neither of "Billing city" and "Shipping city"."""
    sizes = [len(words_of(name.replace("-", ""))) for name in names]
    is_tied = min(sizes) > 1 and sizes.count(min(sizes)) > 1
    return None if is_tied else names[sizes.index(min(sizes))]


def whole_of(detail: str) -> str | None:
    """The detail that this one is a piece of, as a dialling code is of a phone number."""
    return next((whole for whole in _WHOLES if detail.startswith(f"{whole}-")), None)


def sources_of(detail: str, details: dict[str, str]) -> tuple[str, ...]:
    if detail in details:
        return (details[detail],)
    parts = _MADE_FROM.get(detail) or (whole_of(detail),)
    sources = tuple(column for one, column in details.items() if one in parts)
    is_short = detail in ("name", "postal-code-and-city") and len(sources) < len(parts)
    return () if is_short else sources


def squashed(text: str) -> str:
    return "".join(words_of(text))


def names_of(field: Field) -> Sequence[str]:
    """What a heading may call the field, the surest first. Each field has the same number."""
    caption = caption_of(field)
    last_part = _LAST_PART.search(field.name)
    names = (
        f"{field.section} {caption}" if field.section and caption else "",
        caption,
        _ASIDE.sub("", caption),
        field.name,
        field.id,
        last_part[0] if last_part else "",
        field.placeholder,
        field.section if field.kind in ("checkbox", "radio") else "",
    )
    return [squashed(name) for name in names]


def mentions(fields: dict[int, Field], column: str) -> Iterator[int]:
    """The fields whose caption has all the heading's words, as "Your message" has "Message"."""
    words = set(words_of(column))
    return (at for at, one in fields.items() if words and words <= set(words_of(caption_of(one))))

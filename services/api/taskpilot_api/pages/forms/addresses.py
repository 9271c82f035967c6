"""Postal addresses: which part a field wants, and the parts of a street or a postal code."""

import re
from itertools import pairwise

from taskpilot_api.pages.forms.clues import caption_of, lists_countries
from taskpilot_api.pages.forms.purposes import LOCALITIES, OTHER, STREETS
from taskpilot_api.pages.forms.slots import Slot, around, assign, near

_NUMBER = r"\d+(?:\s?(?:bis|ter|[a-z])\b)?(?:\s?[-/]\s?(?:\d+[a-z]?|[a-z])\b)*"
_NUMBER_LAST = re.compile(
    rf"(?P<street>.*?[^\d\s,]),?\s+(?:(?:nr|no|nº|n°|д)\.?\s*)?(?P<number>{_NUMBER})", re.IGNORECASE
)
_NUMBER_FIRST = re.compile(
    r"(?P<number>\d+(?:[a-z]|\s(?:bis|ter))?(?:[-/]\d+[a-z]?)*),?\s+(?P<street>.*[^\W\d].*)",
    re.IGNORECASE,
)
_SECOND_LINES = ("address-line2", "apartment")
_WIDER_PLACES = {*LOCALITIES, "postal-code-start", "address-level1", "district", "country"}
# The fields of one address stand within this many of each other.
_REACH = 6


def split_street(line: str) -> tuple[str, str]:
    """The street's name, and the house number if the line plainly has one."""
    found = _NUMBER_FIRST.fullmatch(line) or _NUMBER_LAST.fullmatch(line)
    return (found["street"], found["number"]) if found else (line, "")


def split_postal_code(code: str) -> tuple[str, str]:
    """Where it is written in two parts, or where its country's forms would part it."""
    found = re.fullmatch(r"(\w+)[ -](\w+)", code) or re.fullmatch(
        r"(\d{3}(?=\d{4}$)|\d{5}(?=\d{3,4}$)|\d{4}(?=[A-Z]{2}$)|\w{2,4}(?=\d[A-Z]\w$))(\w+)",
        code,
        re.IGNORECASE,
    )
    return (found[1], found[2]) if found else (code, "")


def settle_addresses(slots: list[Slot]) -> None:
    _settle_places(slots)
    _settle_lines(slots)
    for at, slot in enumerate(slots):
        if slot.purpose in STREETS:
            slot.purpose = _street_purpose(slots, at)
    _settle_second_lines(slots)


def _settle_places(slots: list[Slot]) -> None:
    for at, slot in enumerate(slots):
        if slot.purpose in (None, "address-level1") and lists_countries(slot.field):
            slot.purpose = "country"
        elif slot.purpose == "number":
            slot.purpose = "house-number" if near(slots, at, 2, STREETS | LOCALITIES) else OTHER
        elif slot.purpose == "place":
            is_city = near(slots, at, 3, {*STREETS, "postal-code"})
            is_city = is_city and not near(slots, at, 3, ("address-level2",))
            slot.purpose = "address-level2" if is_city else OTHER
        elif slot.purpose == "postal-code":
            _settle_postal_code(slots[at : at + 2])
        elif slot.purpose == "postal-code-and-city":
            _settle_code_and_city(slots, at)


def _settle_second_lines(slots: list[Slot]) -> None:
    """Line 2 goes into one box, and only beside a street."""
    for at, slot in enumerate(slots):
        if slot.purpose in _SECOND_LINES:
            is_wanted = near(slots, at, _REACH, STREETS | {"house-number"})
            is_taken = near(slots[: at + 1], at, 2, ("address-line2",))
            is_outdone = slot.purpose == "address-line2" and near(slots[at:], 0, 2, ("apartment",))
            is_right = is_wanted and not is_taken and not is_outdone
            slot.purpose = "address-line2" if is_right else OTHER


def _settle_postal_code(boxes: list[Slot]) -> None:
    first, second = boxes[0], boxes[-1]
    is_short = (second.field.max_length or 99) <= 4
    is_more = second.purpose == "postal-code" and (
        is_short or (second.is_unlabelled and not second.field.max_length)
    )
    if second is not first and (
        is_more or (not second.purpose and second.is_unlabelled and is_short)
    ):
        assign(boxes, "postal-code-start", "postal-code-end")


def _settle_code_and_city(slots: list[Slot], at: int) -> None:
    """One label may stand before two boxes."""
    second = slots[at + 1] if at + 1 < len(slots) else None
    if second and (
        second.purpose in ("address-level2", "postal-code-and-city")
        or (not second.purpose and second.is_unlabelled)
    ):
        assign(slots[at:], "postal-code", "address-level2")
    elif near(slots, at, 2, ("postal-code",)):
        slots[at].purpose = "address-level2"
    elif not near(slots, at, _REACH, STREETS):
        # With no street to go with it, it finds a shop or a delivery time.
        slots[at].purpose = "search"


def _settle_lines(slots: list[Slot]) -> None:
    for before, slot in pairwise(slots):
        if slot.field.kind == "text":
            slot.purpose = _next_line(before, slot) or slot.purpose


def _next_line(before: Slot, slot: Slot) -> str | None:
    """After a street, a box that says only "address", "more" or nothing goes on with it."""
    is_bare = slot.is_unlabelled or caption_of(slot.field) == caption_of(before.field)
    if before.purpose in _SECOND_LINES:
        return OTHER if slot.purpose == "address" and is_bare else None
    if before.purpose in {*STREETS, "house-number"} and not slot.purpose and slot.says("second"):
        return "address-line2"
    if before.purpose not in STREETS or slot.field.name == (before.field.name or None):
        return None
    is_line = slot.purpose == "address" or (is_bare and slot.purpose in (None, "street"))
    if (is_line or not slot.purpose) and (slot.field.max_length or 99) <= 10:
        return "house-number" if is_line or before.purpose == "street" else None
    return "address-line2" if is_line else None


def _street_purpose(slots: list[Slot], at: int) -> str:
    """The street takes whatever the form has no other field for."""
    others = {slot.purpose for slot in around(slots, at, _REACH)}
    if near(slots, at, 3, ("house-number",)):
        return "street"
    if others.intersection(_SECOND_LINES):
        return "address-line1"
    slot = slots[at]
    is_alone = not any(one.purpose in _WIDER_PLACES for one in slots)
    if is_alone and slot.purpose in ("address", "whole-address"):
        return "whole-address"
    return "street-address"

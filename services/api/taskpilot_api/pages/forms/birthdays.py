"""Dates of birth that are asked for in parts."""

import re

from taskpilot.fields import Field
from taskpilot_api.pages.forms.purposes import DATE_PARTS
from taskpilot_api.pages.forms.reading import meanings_of, read_identifier, read_label
from taskpilot_api.pages.forms.slots import Slot

_OF_BIRTH = {f"bday-{part}" for part in DATE_PARTS}


def settle_birthdays(slots: list[Slot]) -> None:
    """A day, a month and a year are of birth only if one of them, or their heading, says so."""
    for at in range(len(slots) - 1):
        boxes = slots[at : at + 3]
        first = boxes[0]
        is_of_birth = first.purpose in ("bday", *_OF_BIRTH) or (
            first.purpose in (None, *DATE_PARTS)
            and "bday" in meanings_of(f"{first.field.nearby} {first.field.section}")
        )
        if not is_of_birth or first.field.kind == "date":
            continue
        parts = [_part(slot) for slot in boxes]
        if len(set(parts) - {None}) == len(parts) or (
            parts[0] and parts[1] not in (None, parts[0])
        ):
            for slot, part in zip(boxes, parts, strict=True):
                slot.purpose = f"bday-{part}" if part else slot.purpose
    for slot in slots:
        if slot.purpose == "bday" and not slot.is_typed:
            part = _part(slot)
            slot.purpose = f"bday-{part}" if part else slot.purpose


def _part(slot: Slot) -> str | None:
    if slot.purpose not in (None, "bday", *DATE_PARTS, *_OF_BIRTH):
        return None
    field = slot.field
    clues = [
        _offered(field),
        slot.purpose,
        read_label(field.placeholder),
        read_identifier(field.name),
        read_label(field.following),
    ]
    parts = (clue.removeprefix("bday-") for clue in clues if clue)
    return next((part for part in parts if part in DATE_PARTS), None)


def _offered(field: Field) -> str | None:
    if sum(bool(re.match(r"(19|20)\d\d", one)) for one in field.options) > 20:
        return "year"
    return {12: "month", 13: "month", 31: "day", 32: "day"}.get(len(field.options))

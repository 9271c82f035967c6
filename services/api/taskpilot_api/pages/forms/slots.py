"""A form's fields in order, for the rules that go by a field's neighbours."""

from collections.abc import Collection
from dataclasses import dataclass

from taskpilot.fields import Field
from taskpilot_api.pages.forms.clues import CHOICES
from taskpilot_api.pages.forms.ownership import said_of


@dataclass
class Slot:
    field: Field
    purpose: str | None

    @property
    def is_typed(self) -> bool:
        return self.field.kind not in CHOICES

    @property
    def is_unlabelled(self) -> bool:
        return not (self.field.label or self.field.nearby or self.field.placeholder.strip())

    def says(self, meaning: str) -> bool:
        return meaning in said_of(self.field)


def around(slots: list[Slot], at: int, reach: int) -> list[Slot]:
    return slots[max(at - reach, 0) : at] + slots[at + 1 : at + 1 + reach]


def near(slots: list[Slot], at: int, reach: int, purposes: Collection[str]) -> bool:
    return any(slot.purpose in purposes for slot in around(slots, at, reach))


def run_from(slots: list[Slot], at: int, purposes: Collection[str]) -> list[Slot]:
    """A field and the boxes after it that have one of these purposes, or no words of their own."""
    run = [slots[at]]
    for slot in slots[at + 1 :]:
        is_bare = slot.purpose is None and slot.is_unlabelled and slot.field.kind != "textarea"
        if slot.purpose not in purposes and not is_bare:
            break
        run.append(slot)
    return run


def assign(slots: list[Slot], *purposes: str) -> None:
    for slot, purpose in zip(slots, purposes, strict=False):
        slot.purpose = purpose

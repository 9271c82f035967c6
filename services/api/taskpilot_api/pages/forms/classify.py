"""What each field of one form is for."""

from itertools import zip_longest

from taskpilot.fields import Field
from taskpilot_api.pages.forms.addresses import settle_addresses
from taskpilot_api.pages.forms.birthdays import settle_birthdays
from taskpilot_api.pages.forms.clues import caption_of, purpose_of
from taskpilot_api.pages.forms.names import settle_names
from taskpilot_api.pages.forms.ownership import is_for_a_stranger
from taskpilot_api.pages.forms.phones import settle_phones
from taskpilot_api.pages.forms.purposes import DETAILS, FORBIDDEN, LOCALITIES, OTHER, STREETS
from taskpilot_api.pages.forms.reading import meanings_of
from taskpilot_api.pages.forms.slots import Slot

_PERSONAL = {"email", "tel", "given-name", "family-name", "name", "username"}


def classify(fields: list[Field]) -> list[str]:
    """For each field, one of `DETAILS`, one of `FORBIDDEN`, or `OTHER`."""
    slots = [Slot(field, purpose_of(field)) for field in fields]
    boxes = [slot for slot in slots if slot.purpose != "checkbox"]
    _settle_emails(boxes)
    for settle in (settle_names, settle_phones, settle_addresses, settle_birthdays):
        settle(boxes)
    _settle_searches(boxes)
    is_parcel = any(slot.purpose in STREETS | LOCALITIES for slot in boxes)
    for slot, following in zip_longest(boxes, boxes[1:]):
        # A dialling code belongs to whoever the number does. Its name, "cc", may mislead.
        is_a_code = slot.purpose == "tel-country-code" and following
        asked = following if is_a_code and str(following.purpose).startswith("tel") else slot
        if slot.purpose in DETAILS and is_for_a_stranger(
            asked.field, asked.purpose, is_parcel=is_parcel
        ):
            slot.purpose = "stranger"
    known = DETAILS.keys() | FORBIDDEN.keys()
    return [slot.purpose if slot.purpose and slot.purpose in known else OTHER for slot in slots]


def _settle_emails(slots: list[Slot]) -> None:
    """A box that confirms the email gets it again. One for a second address or number does not."""
    seen: set[str | None] = set()
    if len(slots) == 1 and slots[0].purpose == "newsletter":
        slots[0].purpose = "email"
    for at, slot in enumerate(slots):
        if slot.says("repeat"):
            if slot.purpose in (None, "address") and at and slots[at - 1].purpose == "email":
                slot.purpose = "email"
        elif slot.purpose in seen & {"email", "tel"} and "second" in meanings_of(
            caption_of(slot.field)
        ):
            slot.purpose = OTHER
        seen.add(slot.purpose)


def _settle_searches(slots: list[Slot]) -> None:
    """A search form may ask for a place or a name, but not for the user's."""
    if not slots or "search" not in meanings_of(slots[0].field.form_names, is_identifier=True):
        return
    purposes = {slot.purpose for slot in slots}
    if "email" not in purposes and len(purposes & _PERSONAL) < 3:
        for slot in slots:
            if slot.purpose in DETAILS:
                slot.purpose = "search"

"""Phone numbers: which part a field wants, and the parts of a number."""

import re
from typing import NamedTuple

from taskpilot_api.pages.forms.purposes import OTHER
from taskpilot_api.pages.forms.slots import Slot, around, assign, near, run_from

_LONGEST_PART = 5
_AFTER_AN_AREA_CODE = ("tel-local", "tel-local-prefix")


class Phone(NamedTuple):
    code: str
    """The country's, without the plus."""
    region: str
    significant: str
    """The digits that follow the country's code."""
    national: str
    """As it is written within the country."""
    international: str

    @property
    def groups(self) -> list[str]:
        return re.findall(r"\d+", self.national)

    @property
    def national_spellings(self) -> tuple[str, ...]:
        return self.national, "".join(self.groups), "-".join(self.groups), self.significant

    @property
    def international_spellings(self) -> tuple[str, ...]:
        whole = self.code + self.significant
        return f"+{whole}", self.international, f"00{whole}"

    @property
    def spellings(self) -> tuple[str, ...]:
        *usual, dialled = self.international_spellings
        return *usual, *self.national_spellings, dialled


def parse_phone(text: str, country: str | None = None) -> Phone | None:
    import phonenumbers
    from phonenumbers import PhoneNumberFormat, format_number

    try:
        number = phonenumbers.parse(re.sub(r"^00", "+", text), country)
    except phonenumbers.NumberParseException:
        return None
    if number.extension or not phonenumbers.is_possible_number(number):
        return None
    code = number.country_code or 0
    return Phone(
        str(code),
        phonenumbers.region_code_for_number(number)
        or phonenumbers.region_code_for_country_code(code),
        phonenumbers.national_significant_number(number),
        format_number(number, PhoneNumberFormat.NATIONAL),
        format_number(number, PhoneNumberFormat.INTERNATIONAL),
    )


def phone_parts(phone: Phone) -> dict[str, str]:
    area, *rest = phone.groups
    parts = {"tel-country-code": f"+{phone.code}", "tel-national": phone.significant}
    if len(area) == 1 and len(rest) > 2:
        # A trunk prefix that is written apart, as Russia's is.
        area, *rest = rest
    if local := "".join(rest):
        cut = len(rest[0]) if len(rest) > 1 else len(local) // 2
        parts |= {"tel-area-code": area, "tel-local": local}
        parts |= {"tel-local-prefix": local[:cut], "tel-local-suffix": local[cut:]}
    return parts


def settle_phones(slots: list[Slot]) -> None:
    for at, slot in enumerate(slots):
        if slot.purpose == "country-code":
            is_dialled = near(slots, at, 1, ("tel", "tel-national", "tel-area-code"))
            slot.purpose = "tel-country-code" if is_dialled else "country"
    for at, slot in enumerate(slots):
        if slot.purpose in ("tel", "tel-area-code"):
            _split(run_from(slots, at, ("tel", "tel-local-prefix", "tel-local-suffix")))
    for at, slot in enumerate(slots):
        if slot.purpose == "tel-area-code" and not near(slots, at, 1, _AFTER_AN_AREA_CODE):
            slot.purpose = OTHER
        elif slot.purpose == "tel-country-code":
            # The number is the one after it or, failing that, the one before.
            numbers = [one for one in around(slots, at, 1) if one.purpose == "tel"]
            assign(numbers[-1:], "tel-national")


def _split(boxes: list[Slot]) -> None:
    def is_short(slot: Slot) -> bool:
        return (slot.field.max_length or 99) <= _LONGEST_PART

    first, *rest = boxes
    is_one_number = all(slot.is_unlabelled or is_short(slot) for slot in rest[:2]) and (
        is_short(first) or not first.field.max_length
    )
    if len(rest) > 1 and is_one_number:
        if is_short(rest[1]) or not is_short(rest[0]):
            assign(boxes, "tel-area-code", "tel-local-prefix", "tel-local-suffix", OTHER)
        else:
            assign(boxes, "tel-country-code", "tel-area-code", "tel-local")
    elif rest and (first.purpose == "tel-area-code" or is_short(first)):
        # Several languages have one word for both codes, and a list is of countries' codes.
        is_code = first.field.placeholder.startswith("+") or not first.is_typed
        assign(boxes, *(("tel-country-code", "tel") if is_code else ("tel-area-code", "tel-local")))
    elif rest and is_short(rest[0]):
        rest[0].purpose = OTHER

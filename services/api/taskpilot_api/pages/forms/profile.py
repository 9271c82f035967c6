"""A profile's details, and those that they imply."""

import re
from collections.abc import Mapping
from functools import cached_property

from taskpilot_api.pages.forms.addresses import split_postal_code, split_street
from taskpilot_api.pages.forms.names import Name, join_name, split_name
from taskpilot_api.pages.forms.phones import Phone, parse_phone, phone_parts
from taskpilot_api.pages.forms.places import country_names, find_country
from taskpilot_api.pages.forms.purposes import DETAILS
from taskpilot_api.pages.forms.reading import meanings_of, read_label
from taskpilot_api.pages.moments import read_moment

_SAME_AS = {
    "name-or-family": "name",
    "name-or-given": "name",
    "address": "street-address",
    "apartment": "address-line2",
    "country-name": "country",
    "country-code": "country",
}
# Where a postal code stands after the city and region.
_CODE_LAST = {"US", "CA", "AU", "GB", "IE", "NZ", "IN", "ZA", None}


def token_for(key: str) -> str | None:
    """The detail that a key such as `given-name`, "First name" or `zip` stands for."""
    token: str | None = key.strip().lower().replace("_", "-")
    if token not in DETAILS and token not in _SAME_AS:
        is_not_the_users = {"stranger", "recipient", "second", "phonetic"} & {*meanings_of(key)}
        token = None if is_not_the_users else read_label(key)
    token = _SAME_AS.get(token or "", token)
    return token if token in DETAILS else None


class Profile:
    def __init__(self, saved: Mapping[str, str]) -> None:
        self._stated: dict[str, str] = {}
        self.unknown_keys: list[str] = []
        for key in sorted(saved, key=lambda key: key not in DETAILS):
            if not (token := token_for(key)):
                self.unknown_keys.append(key)
            elif value := saved[key].strip():
                self._stated.setdefault(token, value)
        # People write the house number under "street" too.
        if "street" in self._stated and "house-number" not in self._stated:
            self._stated.setdefault("address-line1", self._stated.pop("street"))

    def __bool__(self) -> bool:
        return bool(self._stated)

    def get(self, detail: str) -> str:
        """What is stated, or else what follows from the rest. Empty if neither."""
        if detail in self._stated:
            return self._stated[detail]
        if detail.startswith("tel"):
            return self._phone_parts().get(detail, "")
        if detail.startswith("bday"):
            parts = self.birthday.split("-")
            return dict(zip(("bday-year", "bday-month", "bday-day"), parts, strict=False)).get(
                detail, ""
            )
        if detail == "whole-address":
            return self._whole_address()
        return self._implied.get(detail, "")

    @cached_property
    def country(self) -> str | None:
        return find_country(self._stated["country"]) if "country" in self._stated else None

    @cached_property
    def phone(self) -> Phone | None:
        text = self._stated.get("tel") or self._stated.get("tel-national", "")
        return parse_phone(text, None if text.startswith("+") else self.country) if text else None

    @cached_property
    def birthday(self) -> str:
        """As YYYY-MM-DD. Empty if it is missing, or could be read in two ways."""
        text = self._stated.get("bday", "")
        dates, _ = read_moment(text) if re.search(r"\d{4}", text) else ((), None)
        return dates[0] if len(dates) == 1 and dates[0].count("-") == 2 else ""

    def _phone_parts(self) -> dict[str, str]:
        if self.phone:
            return {"tel": self.phone.international, **phone_parts(self.phone)}
        return {"tel-national": self._stated.get("tel", "")}

    @cached_property
    def _implied(self) -> dict[str, str]:
        start, end = split_postal_code(self._stated.get("postal-code", ""))
        place = [self._stated.get(key, "") for key in ("postal-code", "address-level2")]
        return {
            **self._names(""),
            **self._names("phonetic-"),
            **self._lines(),
            "postal-code-start": start,
            "postal-code-end": end,
            "postal-code-and-city": " ".join(place) if all(place) else "",
        }

    def _names(self, prefix: str) -> dict[str, str]:
        keys = [prefix + part for part in ("given-name", "additional-name", "family-name")]
        given, middle, family = (self._stated.get(key, "") for key in keys)
        full = self._stated.get(f"{prefix}name", "")
        name = Name(given, middle, family)
        if full and given and not family and full.startswith(f"{given} "):
            name = name._replace(family=split_name(f"_ {full.removeprefix(given)}").family)
        elif full and family and not given and full.endswith(f" {family}"):
            name = name._replace(given=full.removesuffix(family).strip())
        elif full and not (given and family):
            name = Name(*(one or part for one, part in zip(name, split_name(full), strict=True)))
        whole = join_name(name._replace(middle="")) if name.given and name.family else ""
        return dict(zip(keys, name, strict=True)) | {
            f"{prefix}name": whole,
            f"{prefix}initial": name.middle[:1],
        }

    def _lines(self) -> dict[str, str]:
        stated = self._stated
        first, _, rest = stated.get("street-address", "").partition("\n")
        parts = [stated.get(key, "") for key in ("street", "house-number")]
        if all(parts) and self.country in (_CODE_LAST | {"FR"}) - {None}:
            parts.reverse()
        first = stated.get("address-line1") or first.strip() or " ".join(parts).strip()
        second = stated.get("address-line2") or ", ".join(rest.splitlines())
        street, number = split_street(first)
        return {
            "address-line1": first,
            "address-line2": second,
            "street": street,
            "house-number": number,
            "street-address": "\n".join(filter(None, (first, second))) if first else "",
        }

    def _whole_address(self) -> str:
        city, region, code = map(self.get, ("address-level2", "address-level1", "postal-code"))
        if self.country in _CODE_LAST:
            place = ", ".join(filter(None, (city, f"{region} {code}".strip())))
        else:
            place = f"{code} {city}".strip()
        country = country_names(self.country)[0] if self.country else self.get("country")
        street = self.get("street-address")
        return "\n".join(filter(None, (street, place, country))) if street else ""

"""What a field can be for. A detail goes by its HTML autocomplete token, where there is one."""

DETAILS = {
    "honorific-prefix": "title",
    "given-name": "first name",
    "additional-name": "middle name",
    "initial": "middle initial",
    "family-name": "last name",
    "name": "name",
    "phonetic-given-name": "first name's reading",
    "phonetic-family-name": "last name's reading",
    "phonetic-name": "name's reading",
    "email": "email address",
    "tel": "phone number",
    "tel-country-code": "dialling code",
    "tel-national": "phone number",
    "tel-area-code": "area code",
    "tel-local": "local phone number",
    "tel-local-prefix": "phone number's middle part",
    "tel-local-suffix": "phone number's last part",
    "organization": "company",
    "organization-title": "job title",
    "whole-address": "full address",
    "street-address": "street address",
    "address-line1": "address line 1",
    "address-line2": "address line 2",
    "street": "street name",
    "house-number": "house number",
    "address-level2": "city",
    "address-level1": "state or region",
    "postal-code": "postal code",
    "postal-code-start": "postal code's first part",
    "postal-code-end": "postal code's last part",
    "postal-code-and-city": "postal code and city",
    "country": "country",
    "bday": "date of birth",
    "bday-day": "day of birth",
    "bday-month": "month of birth",
    "bday-year": "year of birth",
    "sex": "gender",
    "url": "website",
    "username": "username",
}
"""What a profile can supply, with its plain name."""

FORBIDDEN = {
    "trap": "It is meant to stay empty",
    "password": "Passwords are not filled",
    "card": "Card and bank details are not filled",
    "identity": "Tax and ID numbers are not filled",
    "captcha": "It is a CAPTCHA or a code",
    "coupon": "Coupons are not filled",
    "search": "It is a search box",
    "fax": "Fax numbers are not filled",
    "stranger": "It is for someone else's details",
    "checkbox": "Boxes are not ticked for you",
}
"""What is never filled, with the reason."""

OTHER = "other"

BARE_NAMES = frozenset({"name-or-family", "name-or-given"})
"""A word for "name" that means the whole by itself, and this part beside the other."""
NAMES = BARE_NAMES | {"given-name", "family-name", "name"}
STREETS = frozenset({"address", "street", "address-line1", "street-address", "whole-address"})
LOCALITIES = frozenset({"address-level2", "postal-code", "postal-code-and-city"})
DATE_PARTS = frozenset({"day", "month", "year"})

_WITHIN_AN_ADDRESS = {
    *STREETS - {"address"},
    *LOCALITIES,
    *("address-line2", "apartment", "house-number", "address-level1", "district", "country"),
}
_KINDS_OF_NAME = {"given-name", "family-name", "additional-name", "name", "organization"}
NARROWER: dict[str, set[str]] = {
    **dict.fromkeys(BARE_NAMES, _KINDS_OF_NAME),
    "address-line2": {"house-number", "apartment"},
    "address-line1": {"street"},
    "apartment": {"house-number"},
    "address": {*_WITHIN_AN_ADDRESS, "email"},
    "place": _WITHIN_AN_ADDRESS | {"address"},
    "newsletter": {"email", "name", "given-name", "family-name", "postal-code", *BARE_NAMES},
    "number": {"house-number", "tel", "apartment"},
    "tel": {"tel-country-code", "tel-area-code", "tel-national", "country-code"},
    "country-code": {"tel-country-code"},
    "username": {"email"},
    "bday": {"bday-day", "bday-month", "bday-year"},
    **{part: {f"bday-{part}"} for part in DATE_PARTS},
}
"""A clue to one of these also supports any narrower purpose that another clue gives."""

"""A detail in the forms that a field could want it."""

import re
from collections.abc import Callable, Iterable

from taskpilot.fields import Entry, Field
from taskpilot_api.pages.forms import places, titles
from taskpilot_api.pages.forms.clues import CHOICES, CHOSEN, is_choice
from taskpilot_api.pages.forms.folding import folded
from taskpilot_api.pages.forms.phones import Phone
from taskpilot_api.pages.forms.profile import Profile

_ANY_FIELD = Field(ref=0, form=0, kind="text")


def entry_for(
    detail: str, profile: Profile, field: Field = _ANY_FIELD, language: str = ""
) -> Entry | None:
    """Nothing, if the profile neither has the detail nor implies it."""
    value = profile.get(detail)
    if detail == "honorific-prefix":
        ways = titles.title_spellings(value, profile.get("sex"), is_choice=field.kind in CHOICES)
    else:
        ways = _spellings(detail, value, profile, field, language) if value else []
    if not ways:
        return None
    text, *others = dict.fromkeys(ways)
    dates = (profile.birthday,) if detail == "bday" and profile.birthday else ()
    # A private entry is kept out of a field's refusal, and takes none of a box's suggestions.
    is_private = field is not _ANY_FIELD and not (is_choice(field) and detail in CHOSEN)
    return Entry(text=text, spellings=tuple(others), dates=dates, is_private=is_private)


def international_entry(profile: Profile) -> Entry | None:
    if not profile.phone:
        return None
    text, *others = profile.phone.international_spellings
    return Entry(text=text, spellings=tuple(others), is_private=True)


def _spellings(detail: str, value: str, profile: Profile, field: Field, language: str) -> list[str]:
    match detail:
        case "tel" | "tel-national" | "tel-country-code" if profile.phone:
            return _phone(detail, value, profile.phone, field, language)
        case "country" if profile.country:
            return _country(profile.country, field, language)
        case "address-level1":
            return [value, *places.region_names(value, profile.country)]
        case "street-address" | "whole-address":
            lines = value.splitlines()
            return [("\n" if field.kind == "textarea" else ", ").join(lines), " ".join(lines)]
        case "postal-code":
            return [value, re.sub(r"[ -]", "", value)]
        case "bday-day" | "bday-month" | "bday-year" if value.isdecimal():
            return _date_part(detail, value, field, language)
        case "sex":
            return titles.sex_spellings(value)
        case "url" if "://" not in value:
            return [value, f"https://{value}"]
    return [value]


def _language_of(field: Field, declared: str, name_in: Callable[[str], str]) -> str:
    """The language that a page declares is often not the one that its lists are in."""
    offered = {folded(option) for option in field.options if not option.isdigit()}
    languages = (declared, *places.LANGUAGES) if offered else ()
    return next((one for one in languages if folded(name_in(one)) in offered), declared)


def _country(code: str, field: Field, language: str) -> list[str]:
    codes = places.country_codes(code)
    if field is _ANY_FIELD or (is_choice(field) and not field.options and not language):
        return places.country_names(code, *places.LIKELIEST_LANGUAGES) + codes
    if is_choice(field):
        language = _language_of(field, language, lambda one: places.country_names(code, one)[0])
        return places.country_names(code, language) + codes
    # By the HTML standard this token asks for the code, and `country-name` for the name.
    lead = [code] if field.autocomplete.endswith("country") else []
    return lead + places.country_names(code) + codes


def _phone(detail: str, value: str, phone: Phone, field: Field, language: str) -> list[str]:
    if detail == "tel-country-code":
        names = places.country_names(phone.region, language)
        if not is_choice(field):
            return [value, phone.code, f"00{phone.code}"]
        labelled = [way for name in names for way in (f"{name} {value}", f"{value} {name}")]
        return [*_dial_options(field.options, phone, names), *labelled, value, *names]
    if detail == "tel-national" or field.nearby == f"+{phone.code}":
        return [phone.significant, *phone.national_spellings]
    if re.fullmatch(r"\+\d+", field.nearby):
        return list(phone.international_spellings)
    ways = [value, *phone.spellings]
    return [way for way in ways if way.isdecimal()] if field.kind == "number" else ways


def _dial_options(options: list[str], phone: Phone, names: Iterable[str]) -> list[str]:
    """Countries can share a code. Any of them dials the same, but the user's own is best."""
    own = [f" {folded(name)} " for name in (*names, phone.region)]
    dialling = [one for one in options if re.search(rf"(?<!\d)(00)?{phone.code}(?![ -]?\d)", one)]
    return sorted(dialling, key=lambda one: not any(name in f" {folded(one)} " for name in own))[:1]


def _date_part(detail: str, value: str, field: Field, language: str) -> list[str]:
    number = int(value)
    if detail == "bday-year":
        return [value, f"{value}年", f"{value}년", value[-2:]]
    if detail == "bday-day":
        return [value, f"{number}", f"{number}日", f"{number}일"]
    if field.kind not in CHOICES:
        return [value, f"{number}"]
    if not 1 <= number <= 12:
        return []
    language = _language_of(field, language, lambda one: places.month_names(number, one)[0])
    names = places.month_names(number, language) + places.month_names(number, "en")
    return [value, f"{number}", *names, f"{number}月", f"{number}월"]

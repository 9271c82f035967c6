"""The one purpose that a label or an identifier gives a field."""

import re
from collections.abc import Set
from functools import lru_cache

from taskpilot_api.pages.forms.folding import words_of
from taskpilot_api.pages.forms.purposes import BARE_NAMES, DATE_PARTS, FORBIDDEN, NAMES, OTHER
from taskpilot_api.pages.forms.vocabulary import QUALIFIERS, meanings_in, spaced

_OF_WHOM = {"recipient", "stranger", "phonetic"}
_VAGUE = {*BARE_NAMES, *DATE_PARTS, *_OF_WHOM, "address", "number", "place", "newsletter"}
_LINES = {"street", "address", "address-line1"}
_LATER_LINES = {"two": "address-line2", "address-line2": "address-line2", "three": OTHER}
# A form about a password or a card may still ask for these.
_ASKED_ANYWHERE = {"email", "username", "street", "address-level2", "postal-code"}
_LEADS = {"email", "tel", "postal-code", "address-line1"}
_EXPLAINED = {("username", "email"), ("place", "address-level2")}
# Said together, one from each set means the third thing.
_PAIRS: list[tuple[Set[str], Set[str], str]] = [
    ({"given-name", "name-or-given"}, {"family-name"}, "name"),
    ({"given-name"}, {"name-or-family"}, "name"),
    ({"email"}, {"username", "tel", "address"}, "email"),
    ({"tel"}, {"country", "country-code", "tel-country-code"}, "tel-country-code"),
    ({"tel"}, {"fax"}, "tel"),
    ({"street"}, {"house-number", "number", "apartment"}, "address-line1"),
    ({"postal-code"}, {"address-level2"}, "postal-code-and-city"),
    ({"organization"}, {"email"}, "email"),
    ({"organization"}, {"tel"}, "tel"),
    ({"organization"}, {"url"}, "url"),
    ({"organization"}, _LINES, "address"),
    ({"url"}, BARE_NAMES, OTHER),
    *(({"bday"}, {part}, f"bday-{part}") for part in sorted(DATE_PARTS)),
]
_ASIDE = re.compile(r"[(（\[]|[.?!:]\s+(?=\w{2,}\s+\w+\s)|\s[-–—]\s|\b(?:e\.g\.|ex\.|z\. ?B\.)")
_STEP = re.compile(r"[\[\].$:/]+")
_IDLE_STEP = re.compile(r"\d+|value|utf8|u?string|text|input")
_LONGEST_READ = 200


@lru_cache(maxsize=4096)
def meanings_of(text: str, *, is_identifier: bool = False) -> tuple[str, ...]:
    meanings: list[str] = []
    for meaning in meanings_in(text[:_LONGEST_READ], is_identifier=is_identifier):
        before = meanings[-1] if meanings else None
        if before == "email" and meaning.startswith("address-line"):
            continue
        if before in _LINES and meaning in _LATER_LINES:
            meanings[-1] = _LATER_LINES[meaning]
        else:
            meanings.append(meaning)
    return tuple(meanings)


def lead_of(text: str) -> str:
    return _ASIDE.split(text.lstrip("(（[* "), maxsplit=1)[0]


def read_label(text: str) -> str | None:
    """A remark in brackets or a second sentence counts only if what leads says nothing."""
    lead = lead_of(text)
    first, whole = _purpose(meanings_of(lead)), _purpose(meanings_of(text))
    if (first in BARE_NAMES and whole in NAMES - BARE_NAMES) or (first, whole) in _EXPLAINED:
        return whole
    if _is_of_something_else(first, lead, meanings_of(lead)):
        return OTHER if first in BARE_NAMES else None
    return first or whole


def _is_of_something_else(purpose: str | None, text: str, meanings: tuple[str, ...]) -> bool:
    """An unknown word says whose name or number it is, as in "Boat name"."""
    words = [word for word in words_of(text) if not word.isdigit()]
    if purpose == "number":
        return len(words) > len(meanings)
    return len(words) == 2 and words[1] == "name" and meanings == ("name-or-family",)


def read_identifier(identifier: str) -> str | None:
    """An identifier runs from the form to the field, so its end says most."""
    steps = [step for step in _STEP.split(identifier) if step]
    while len(steps) > 1 and _IDLE_STEP.fullmatch(steps[-1]):
        steps.pop()
    last = meanings_of(steps[-1], is_identifier=True) if steps else ()
    whole = meanings_of(identifier, is_identifier=True)
    found = [one for one in last if one not in QUALIFIERS]
    if not found:
        # What the rest names is the group that the field is in.
        return next((one for one in whole if one in FORBIDDEN or one == "bday"), None)
    *before, final = found
    if final == "number" and not before:
        if _is_of_something_else(final, spaced(steps[-1]), last):
            return None
        before = [one for one in whole if one not in QUALIFIERS][-2:-1]
    if final in DATE_PARTS and "bday" in whole:
        return f"bday-{final}"
    if forbidden := [one for one in found[-2:] if one in FORBIDDEN and one != "stranger"]:
        is_about_it = final not in _ASKED_ANYWHERE or forbidden[-1] in ("trap", "search")
        return forbidden[-1] if is_about_it else final
    if before and (final in _VAGUE or final in ("country", "country-code")):
        return _narrowed(before[-1], final)
    return _purpose((final,))


def _narrowed(before: str, final: str) -> str | None:
    if before in _LINES and final == "recipient":
        return "name"
    if before in _LINES and final == "number":
        return "house-number"
    if final in ("country", "country-code"):
        return "tel-country-code" if before == "tel" else final
    return _purpose((before, final))


def _purpose(meanings: tuple[str, ...]) -> str | None:
    found = [one for one in meanings if one not in QUALIFIERS]
    said = set(found)
    if said >= DATE_PARTS:
        return "bday" if "bday" in said else None
    if "trap" in said:
        return "trap"
    forbidden = [one for one in found if one in FORBIDDEN and one not in ("stranger", "fax")]
    # As in "Email to send your password to", but not "Email password".
    is_in_passing = len(meanings) > 2 or forbidden == ["search"]
    if forbidden and not (is_in_passing and found[0] in _LEADS):
        return forbidden[0]
    return _combined(found) or _foremost(found)


def _combined(found: list[str]) -> str | None:
    said = set(found)
    if found[:1] != [OTHER]:
        for ones, others, purpose in _PAIRS:
            if said & ones and said & others:
                return purpose
    if found[:1] == ["address-line1"]:
        return "address-line1"
    if OTHER in said and said & {"apartment", "address-line2"}:
        return "address-line2"
    return "fax" if "fax" in said else None


def _foremost(found: list[str]) -> str | None:
    said = set(found)
    if found[:1] == ["address"] and len(said - _VAGUE) > 1:
        return "address"
    precise = [one for one in found if one not in _VAGUE]
    vague = [one for one in found if one not in _OF_WHOM]
    if said >= {"address", "number"} and not precise:
        return "address-line1"
    return next(iter(precise + sorted(vague, key=lambda one: one not in NAMES)), None)

"""What a field is for, going by its own facts. Each fact votes, by how far it can be trusted."""

import re
from collections import Counter
from collections.abc import Iterator

from taskpilot.fields import Field
from taskpilot_api.pages.forms.folding import folded, words_of
from taskpilot_api.pages.forms.purposes import DETAILS, FORBIDDEN, NARROWER, OTHER
from taskpilot_api.pages.forms.reading import lead_of, meanings_of, read_identifier, read_label

CHOICES = ("select", "combobox", "radio")

_ENOUGH = 20
_MOST_WORDS_OF_A_LABEL = 8
_TOKENS = {token: token for token in DETAILS if token not in ("street", "initial")} | {
    "country-name": "country",
    "street-address": "address",
    "address-line1": "address",
    "name": "name-or-family",
    "nickname": "username",
    "address-level3": "district",
    "address-line3": OTHER,
    "tel-extension": OTHER,
    "honorific-suffix": OTHER,
}
_FORBIDDEN_TOKENS = re.compile(r"\b(?:(?P<card>cc-\w+)|(?P<captcha>one-time-code))\b")
_EXAMPLES = {
    "email": re.compile(r"\S+@\S+\.\w+"),
    "url": re.compile(r"^(https?://|www\.)"),
    "tel": re.compile(r"^\+\d[\d ()_x.-]{6,}$|^\(\w{3}\) ?\w{3}-\w{4}$"),
}
_SUM = re.compile(r"\d ?[+×*] ?\d+ ?[=?]")
_DIAL_CODE = re.compile(r"\+ ?\d{1,4}\b")
_COUNTRIES = {"canada", "australia", "france", "portugal", "argentina", "china", "india", "peru"}
CHOSEN = {
    *("honorific-prefix", "tel-country-code", "country-code", "country", "sex", "address-level1"),
    *("address-level2", "bday", "day", "month", "year", "bday-day", "bday-month", "bday-year"),
    *("organization-title", "tel-area-code"),
}
_MULTILINE = {"address", "street", "address-line1", "address-line2", "whole-address"}


def is_choice(field: Field) -> bool:
    return field.kind in CHOICES or field.has_suggestions


def caption_of(field: Field) -> str:
    """The words by which a person knows the field."""
    return field.label or field.placeholder.strip() or field.nearby or field.title


def purpose_of(field: Field) -> str | None:
    """It may be vague, as a bare "Name" is, until the field's neighbours are known."""
    if forbidden := _forbidden(field):
        return forbidden
    if field.kind in ("file", "other"):
        return OTHER
    votes: Counter[str] = Counter()
    for purpose, weight in _votes(field):
        if purpose and _suits(field, purpose):
            votes[purpose] += weight
    scores = {
        purpose: weight + sum(votes[wide] for wide in votes if purpose in NARROWER.get(wide, ()))
        for purpose, weight in votes.items()
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _ENOUGH else None


def _forbidden(field: Field) -> str | None:
    """These need no vote: one sign is enough."""
    if field.kind in ("password", "checkbox"):
        return field.kind
    if token := _FORBIDDEN_TOKENS.search(field.autocomplete.lower()):
        return token.lastgroup
    texts = [field.label or field.nearby, field.placeholder, field.title]
    said = {one for text in texts for one in meanings_of(text)}
    for name in (field.name, field.id, field.classes):
        said.update(meanings_of(name, is_identifier=True))
    if "trap" in said:
        return "trap"
    if _SUM.search(caption_of(field)):
        return "captcha"
    stated = read_label(field.label or field.placeholder)
    if stated == "search" and read_identifier(field.name) == "address-line1":
        # The street's own box may also look the address up.
        return None
    return stated if stated in FORBIDDEN and _weight(field.label, 10) == 10 else None


def _votes(field: Field) -> Iterator[tuple[str | None, int]]:
    label = read_label(field.label)
    yield label, _weight(field.label, 60)
    example = next(
        (key for key, shape in _EXAMPLES.items() if shape.search(field.placeholder)), None
    )
    prompt = example or read_label(field.placeholder)
    if folded(field.placeholder) != folded(field.label):
        yield prompt, _weight(field.placeholder, 20 if label else 45)
    if not field.label:
        is_a_label = field.nearby.rstrip().endswith((":", "：", "*"))
        weight = 38 if is_a_label else 10 if prompt else 28
        yield read_label(field.nearby), _weight(field.nearby, weight)
        if _DIAL_CODE.fullmatch(field.nearby):
            yield "tel", 25
    yield read_label(field.title), _weight(field.title, 10 if label or prompt else 30)
    name = read_identifier(field.name)
    yield name, 30
    yield read_identifier(field.id), 12 if name else 26
    yield _TOKENS.get((field.autocomplete.lower().split() or [""])[-1]), 42
    # Any short number may be typed as `tel`, for the sake of its keyboard.
    is_short = (field.max_length or 99) < 9
    kinds = {"email": 45, "url": 45, "tel": 10 if is_short else 20, "search": 25}
    yield (field.kind if field.kind in kinds else None), kinds.get(field.kind, 0)
    yield _offered(field.options), 95


def _weight(text: str, full: int) -> int:
    """A sentence mentions much that it does not ask for."""
    return full if len(words_of(lead_of(text))) <= _MOST_WORDS_OF_A_LABEL else full * 3 // 10


def _offered(options: list[str]) -> str | None:
    if options and sum(bool(_DIAL_CODE.search(one)) for one in options) > len(options) / 2:
        is_clock = any(re.search(r"GMT|UTC|\d:\d\d|[$€£]", one) for one in options)
        return OTHER if is_clock else "tel-country-code"
    return None


def lists_countries(field: Field) -> bool:
    return len(_COUNTRIES.intersection(map(str.casefold, field.options))) > 2


def _suits(field: Field, purpose: str) -> bool:
    if purpose == OTHER or purpose in FORBIDDEN:
        return True
    if field.kind in CHOICES:
        return purpose in CHOSEN or purpose == "district"
    if field.kind == "textarea":
        return purpose in _MULTILINE
    return purpose == "bday" if field.kind == "date" else True

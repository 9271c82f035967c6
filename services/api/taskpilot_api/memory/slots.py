"""Whether some words are a value like the one that a routine was made with, and no more."""

import re
import unicodedata

from taskpilot.memory import Parameter
from taskpilot.runs import MASK
from taskpilot_api.memory import words
from taskpilot_api.memory.sentences import Sentence, Span, Words, has_digit, is_word, unquoted

_KINDS = {
    "email": re.compile(r"[^\s@,;]+@[^\s@,;]+\.\w+"),
    "address": re.compile(r"https?://\S+", re.IGNORECASE),
    "date": re.compile(r"\d{4}-\d\d?-\d\d?"),
    "local date": re.compile(r"\d\d?[./]\d\d?[./]\d{2,4}"),
    "time": re.compile(r"\d\d?:\d\d"),
    "number": re.compile(r"-?\d+(?:[.,]\d+)*"),
    "phone": re.compile(r"[+(]{0,2}\d[\d ().-]{5,}\d"),
    "weekday": re.compile(r"(?:mon|tues|wednes|thurs|fri|satur|sun)day", re.IGNORECASE),
}
# The values of these fields come in several shapes, so it is the field's name that tells.
_FIELDS = {
    re.compile(r"zip|post(?:al)? ?code|plz", re.I): re.compile(r"(?=.*\d)[\dA-Z]+[ -]?[\dA-Z]+"),
    re.compile(r"phone|mobile|\btel\b|fax", re.I): _KINDS["phone"],
}
_ABBREVIATION = re.compile(r"\b([A-Z]|Dr|Mrs?|Ms|Prof|St|Ave|Rd|[JS]r|Inc|Ltd|Co|Corp)\.")
_TITLES = {"mr", "mrs", "ms", "dr", "prof"}
_ARTICLES = {"a", "an", "the"}


def value_in(
    sentence: Sentence, span: Span, parameter: Parameter, *, is_typed: bool, is_sought: bool
) -> str | None:
    """The value that the span gives, or None if it may be anything other than a plain value.

    One that `is_sought` names an element, so a replay stops if the page has none of that name.
    """
    raw, example = sentence.typed(span), parameter.example
    if MASK in raw:
        return None
    if (literal := unquoted(raw)) is not None:
        is_right = not _kind(example) or _is_of_its_kind(literal, parameter)
        return literal if literal.strip() and is_right else None
    text = " ".join(raw.split())
    if sentence.keys[slice(*span)] == Words(example).keys:
        return example if sentence.is_in_one_case or text == " ".join(example.split()) else text
    if _is_of_its_kind(text, parameter):
        return text
    is_code = has_digit(example) and " " not in example and text.isdigit()
    if "\n" in raw or _kind(example) or (_kind(text) and not is_code):
        return None
    # Nothing marks where a value at the end stops, and extra words in a choice are a wish.
    room = 0 if not is_typed else 1 if span[1] == len(sentence.keys) else 2
    if is_sought and not is_typed and _is_title(sentence, span, example):
        return text
    is_plain = _is_message(sentence, span, example) or _is_name(sentence, text, example, room)
    return text if is_plain else None


def _kind(text: str) -> str | None:
    return next((kind for kind, shape in _KINDS.items() if shape.fullmatch(text)), None)


def _is_of_its_kind(text: str, parameter: Parameter) -> bool:
    shapes = (shape for name, shape in _FIELDS.items() if name.search(parameter.name))
    return any(
        shape.fullmatch(text) and shape.fullmatch(parameter.example) for shape in shapes
    ) or (_kind(text) is not None and _kind(text) == _kind(parameter.example))


def _is_message(sentence: Sentence, span: Span, example: str) -> bool:
    """After "saying" and the like, any words will do that cannot be a further instruction."""
    keys = sentence.keys[slice(*span)]
    if sentence.keys[span[0] - 1] not in words.INTRODUCING_A_MESSAGE or " " not in example:
        return False
    if span[1] == len(sentence.keys) and sentence.ending not in ("", "."):
        return False
    return (
        (keys[0] in ("i", "we") or keys[0] not in words.NOT_VALUES)
        and all(is_word(key) or key == "'s" for key in keys)
        and not set(keys) & (words.JOINERS | words.VAGUE | words.RELATIVE)
    )


def _is_title(sentence: Sentence, span: Span, example: str) -> bool:
    """As in "the Buy milk task": a capital shows where it starts, and a noun where it stops."""
    before, *keys = sentence.keys[span[0] - 1 : span[1]]
    after, text = "".join(sentence.keys[span[1] : span[1] + 1]), sentence.typed(span)
    return (
        before == "the"
        and after.isalpha()
        and text[0].isupper()
        and not sentence.is_in_one_case
        and keys[0] not in words.POINTERS | words.STATES
        and all(map(is_word, keys))
        and {after, *keys}.isdisjoint(words.NOT_VALUES - _ARTICLES)
        and _is_numbered_as(text.split(), example)
    )


def _is_name(sentence: Sentence, text: str, example: str, room: int) -> bool:
    """`room` is how many more plain words than the example's it may have."""
    text, before = _ABBREVIATION.sub(r"\1", text), example.split()
    is_proper = not any(word[0].islower() for word in before if word not in words.PARTICLES)
    typed = _telling(text.split(), before, is_proper=is_proper)
    keys = Words(" ".join(typed)).keys
    is_acronym = len(typed[0]) == 2 and typed[0].isupper() and not sentence.is_in_one_case
    if set(keys[is_acronym:]) & words.NOT_VALUES or set(keys) <= _TITLES:
        return False
    if not _is_punctuated_as(text, example) or not _is_numbered_as(typed, example):
        return False
    extra = len(typed) - len(before)
    if not is_proper:
        return extra <= 0 or (extra <= room and not keys[-1].endswith("ly"))
    if sentence.is_in_one_case or text.islower():
        return extra <= 0 and not any(map(_describes, keys))
    return extra <= 2 and not any(word[0].islower() for word in typed)


def _telling(typed: list[str], before: list[str], *, is_proper: bool) -> list[str]:
    """Without the small words that a value like the example may have in it."""
    leading = words.POINTERS & {before[0].casefold()}
    inner = words.POINTERS.intersection(before)
    if not is_proper and len(before) > 1:
        inner |= _ARTICLES
    if typed[-1][0].isupper():
        leading |= words.PARTICLES - words.NOT_VALUES if typed[0].islower() else set()
        inner |= set() if typed[0].islower() and typed[0] not in leading else words.PARTICLES
    first = [word for word in typed[:-1][:1] if word.casefold() not in leading]
    return [*first, *(word for word in typed[1:-1] if word not in inner), typed[-1]]


def _is_punctuated_as(text: str, example: str) -> bool:
    """A sign between words may join two values, or start a remark."""
    keys = Words(text).keys
    signs = {key for key in keys if not is_word(key) and unicodedata.category(key[0])[0] != "M"}
    signs |= set(text) & set("/@")
    return any(map(is_word, keys)) and signs <= set(example) - {'"', ";"}


def _is_numbered_as(typed: list[str], example: str) -> bool:
    """A number in front is a quantity, and a code is not to be replaced by a word."""
    if " " not in example and has_digit(example):
        return len(typed) == 1 and (has_digit(typed[0]) or example.islower())
    if example.split()[0].isdigit():
        return any(map(has_digit, typed))
    return has_digit(example) or not typed[0].isdigit()


def _describes(key: str) -> bool:
    return key in words.STATES or (len(key) > 4 and key.endswith(("s", "ed", "ing", "est")))

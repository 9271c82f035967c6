"""Whether some words are a value like the one that a routine was made with, and no more."""

import re
import unicodedata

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
_ABBREVIATION = re.compile(r"\b([A-Z]|Dr|Mrs?|Ms|Prof|St|Ave|Rd|[JS]r|Inc|Ltd|Co|Corp)\.")
_ARTICLES = ("a", "an", "the")
_PHONE_DIGITS = 7


def value_in(sentence: Sentence, span: Span, example: str) -> str | None:
    """The value that the span gives, or None if it may be anything other than a plain value."""
    text = sentence.typed(span)
    literal = unquoted(text)
    if MASK in text:
        return None
    if literal is not None:
        is_right_kind = _kind(example) in (None, _kind(literal)) or _are_phones(example, literal)
        return literal if literal.strip() and is_right_kind else None
    has_lines, text = "\n" in text, " ".join(text.split())
    if sentence.keys[slice(*span)] == Words(example).keys:
        return example if sentence.is_in_one_case or text == " ".join(example.split()) else text
    if _kind(example) or _kind(text):
        return text if _kind(example) == _kind(text) or _are_phones(example, text) else None
    is_plain = _is_message(sentence, span, example) or _is_name(sentence, span, example)
    return text if is_plain and not has_lines else None


def _kind(text: str) -> str | None:
    return next((kind for kind, shape in _KINDS.items() if shape.fullmatch(text)), None)


def _are_phones(*texts: str) -> bool:
    return all(
        _kind(text) in ("phone", "number") and sum(map(str.isdigit, text)) >= _PHONE_DIGITS
        for text in texts
    )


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


def _is_name(sentence: Sentence, span: Span, example: str) -> bool:
    text = _ABBREVIATION.sub(r"\1", sentence.typed(span))
    typed, before = text.split(), example.split()
    is_proper = not any(word[0].islower() for word in before if word not in words.PARTICLES)
    is_capitalised = not sentence.is_in_one_case and not any(
        word[0].islower() for word in (typed[0], typed[-1])
    )
    inner = set(words.PARTICLES if is_capitalised else ())
    inner.update(_ARTICLES if len(before) > 1 and not is_proper else ())
    typed = [
        word for at, word in enumerate(typed) if word not in inner or at in (0, len(typed) - 1)
    ]
    keys = Words(" ".join(typed)).keys
    if set(keys) & words.NOT_VALUES or not _is_punctuated_as(text, example):
        return False
    if not _is_numbered_as(typed, before):
        return False
    extra = len(typed) - len(before)
    if is_proper and sentence.is_in_one_case:
        return extra <= 0 and not any(map(_describes, keys))
    if is_proper:
        return extra <= 2 and not any(word[0].islower() for word in typed)
    # Nothing marks where a value at the end of a sentence stops.
    room = 1 if span[1] == len(sentence.keys) else 2
    return extra <= 0 or (extra <= room and not keys[-1].endswith("ly"))


def _is_punctuated_as(text: str, example: str) -> bool:
    """A sign between words may join two values, or start a remark."""
    keys = Words(text).keys
    signs = {key for key in keys if not is_word(key) and unicodedata.category(key[0])[0] != "M"}
    signs |= set(text) & set("/@")
    return any(map(is_word, keys)) and signs <= set(example) - {'"', ";"}


def _is_numbered_as(typed: list[str], before: list[str]) -> bool:
    """A number in front is a quantity, and a code is not to be replaced by a word."""
    if typed[0].isdigit() != before[0].isdigit():
        return False
    return len(before) > 1 or not has_digit(before[0]) or (len(typed) == 1 and has_digit(typed[0]))


def _describes(key: str) -> bool:
    return key in words.STATES or (len(key) > 4 and key.endswith(("s", "ed", "ing", "est")))

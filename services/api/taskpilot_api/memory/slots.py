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
}
_IN_A_NAME = set("&+#-.")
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
    text = " ".join(text.split())
    if sentence.keys[slice(*span)] == Words(example).keys:
        return example if sentence.is_in_one_case or text == " ".join(example.split()) else text
    if _kind(example) or _kind(text):
        return text if _kind(example) == _kind(text) or _are_phones(example, text) else None
    is_plain = _is_message(sentence, span, example) or _is_name(sentence, span, example)
    return text if is_plain else None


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
    typed, before = sentence.typed(span).split(), example.split()
    keys = sentence.keys[slice(*span)]
    is_capitalised = not sentence.is_in_one_case and not any(
        word[0].islower() for word in (typed[0], typed[-1])
    )
    if is_capitalised:
        keys = [
            key
            for at, key in enumerate(keys)
            if key not in words.PARTICLES or at in (0, len(keys) - 1)
        ]
        typed = [word for word in typed if word not in words.PARTICLES]
    if set(keys) & words.NOT_VALUES or not _is_punctuated_as(keys, example):
        return False
    if not typed or not _is_numbered_as(typed, before):
        return False
    if not any(word[0].islower() for word in before if word not in words.PARTICLES):
        if sentence.is_in_one_case:
            return len(typed) <= len(before) and not any(map(_describes, keys))
        return not any(word[0].islower() for word in typed) and len(typed) <= len(before) + 2
    # Nothing marks where a value at the end of a sentence stops.
    return len(typed) <= len(before) + (1 if span[1] == len(sentence.keys) else 2)


def _is_punctuated_as(keys: list[str], example: str) -> bool:
    signs = [key for key in keys if not is_word(key) and unicodedata.category(key[0])[0] != "M"]
    has_dash_or_stop = {"-", ".", "&", "+"} & set(signs) and len(keys) - len(signs) > 1
    allowed = set(example) - {'"', ";"} | (set() if has_dash_or_stop else _IN_A_NAME)
    return len(signs) < len(keys) and set(signs) <= allowed and "@" not in "".join(keys)


def _is_numbered_as(typed: list[str], before: list[str]) -> bool:
    """A number in front is a quantity, and a code is not to be replaced by a word."""
    if typed[0].isdigit() != before[0].isdigit():
        return False
    return len(before) > 1 or not has_digit(before[0]) or (len(typed) == 1 and has_digit(typed[0]))


def _describes(key: str) -> bool:
    return key in words.STATES or (len(key) > 4 and key.endswith(("s", "ed", "ing", "est")))

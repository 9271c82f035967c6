"""Secrets that their shape gives away: card numbers, keys, and the credentials in an address."""

import re
from collections.abc import Iterator

from taskpilot_api.runs.secrecy import words
from taskpilot_api.runs.secrecy.spans import Span, part_of, span_of
from taskpilot_api.runs.secrecy.tokens import Sentence

_CARD = re.compile(r"(?<![\d+])[2-6](?:[ -]?\d){12,18}(?!\d)")
_KEY = re.compile(r"\b(?:(?:sk|pk|rk|gsk|ghp|gho|xox\w)[-_]|AKIA|eyJ)(?=[\w.-]*\d)[\w.-]{16,}")
_GROUPS = re.compile(r"(?<![\w+])(?:\d{13,19}|\d{4}([ -])\d{4,6}\1\d{4,5}(?:\1\d{1,4}){0,2})(?!\w)")
_IN_ADDRESS = re.compile(
    rf"://[^\s/:@]+:(?P<password>[^\s/@]+)(?=@)"
    rf"|[?&#;](?:\w{{1,20}}_)?(?P<name>{words.NAMES})=(?P<value>[^&#]+)",
    re.IGNORECASE,
)


def has_card_or_key(text: str) -> bool:
    return bool(_KEY.search(text)) or any(map(_passes_luhn, _CARD.findall(text)))


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * one, 10)) for one in digits[1::2])) % 10 == 0


def shaped_secrets(sentence: Sentence) -> Iterator[Span]:
    for found in _GROUPS.finditer(sentence.text):
        # The last group may be the month or the security code that follows the number.
        readings = (found[0], found[0].rpartition(" ")[0])
        if number := next(filter(has_card_or_key, readings), None):
            yield Span(found.start(), found.start() + len(number), "card number", number)
    for token in sentence.tokens:
        for found in _IN_ADDRESS.finditer(token.text):
            start, end = found.span("value" if found["name"] else "password")
            yield part_of(token, start, end, (found["name"] or "password").lower())
        if token.kind == "odd" and token.text[0].isalpha() and has_card_or_key(token.text):
            yield span_of(token, "api key")

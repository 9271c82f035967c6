"""Lifting the secrets out of a sentence that rules could not parse, before a model reads it."""

import re
from collections import Counter

from taskpilot.runs import MASK
from taskpilot_api.runs.passwords import SECRET_WORDS, SIGNING_IN

_MENTION = rf"(?P<name>{SECRET_WORDS.pattern})"
_QUOTED = r"\"[^\"]+\"|“[^”]+”|(?<!\w)'[^']+'(?!\w)"
_END = r"(?=[,;.]?(?:\s|$))"
_DIGITS = r"\d{4}(?:[ -]\d{3,6}){2,4}"
# No ordinary word has a digit, a symbol or a capital inside it.
_ODD = rf"(?!https?:)(?=[^\s,;]*(?:[\d!@#$%^&*_+=~|]|(?-i:[a-z][A-Z])))\S+?{_END}"
_PLAINLY = rf"{_QUOTED}|{_DIGITS}|{_ODD}"
_ORDINARY = (
    r"(?:and|then|but|or|to|on|at|for|in|into|of|from|by|with|if|so|is|as|that|which|please|my|the"
    r"|a|an|field|box|page|form|tab|link|button|reset|recovery|change|settings?|policy|rules"
    r"|manager|strength|expir\w+|requirements?|protect\w+|section|again|was|has|must|should)\b"
)
_WORDS = rf"(?!{_ORDINARY})\S+?{_END}(?: (?!{_ORDINARY})\S+?{_END})*"
# The others, such as "pin" and "token", are everyday words as well.
_SURE_MENTION = rf"(?!pin\b|token\b|secret\b){_MENTION}"
_ASIDE = r"(?: (?!and\b|then\b)[^\s,;]+){0,6}?"
_USER = rf"{SIGNING_IN.pattern} (?:(?:the )?(?:user(?:name)?|e-?mail|login):? )?[^\s/,]+"

_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<!\S)(?P<value>{_PLAINLY}) (?:in|into|as|for) (?:\w+ ){{0,3}}{_MENTION}",
        rf"\b(?:type|enter|put|use) (?P<value>{_WORDS}) (?:in|into|as|for) (?:\w+ ){{0,3}}"
        rf"{_SURE_MENTION}",
        rf"{_MENTION}(?:\s*[:=]\s*| )(?P<value>{_PLAINLY})",
        rf"{_MENTION}{_ASIDE}(?: (?:is|to|as|with|of) |\s*[:=]\s*)(?P<value>{_PLAINLY})",
        rf"{_SURE_MENTION}(?:\s*[:=]\s*|{_ASIDE} is | (?:to |as |(?:field|box) with )?)"
        rf"(?P<value>{_WORDS})",
        rf"{_USER}(?:,? (?:and|with|using) | ?/ ?|,? )(?P<value>{_PLAINLY})",
        rf"{_USER}(?: (?:with|using) | ?/ ?| and (?=\S+(?:,| and | then )))"
        rf"(?!{SECRET_WORDS.pattern})(?P<value>(?!{_ORDINARY})\S+?{_END})",
    )
]


def lift_secrets(sentence: str, known: frozenset[str] = frozenset()) -> tuple[str, dict[str, str]]:
    """The sentence with each secret masked, and the secrets by name, in the order that they came.

    `known` holds the names of the run's own secrets, which stand for themselves.
    """
    spans: dict[tuple[int, int], str] = {}
    for pattern in _PATTERNS:
        for found in pattern.finditer(sentence):
            start, end = found.span("value")
            is_taken = any(start < last and first < end for first, last in spans)
            if not is_taken and found["value"].strip("${}") not in known | {MASK}:
                spans[start, end] = (found.groupdict().get("name") or "password").lower()
    secrets: dict[str, str] = {}
    mentions: Counter[str] = Counter()
    for (start, end), name in sorted(spans.items()):
        value = sentence[start:end]
        mentions[name] += 1
        is_quoted = re.fullmatch(_QUOTED, value)
        suffix = f" {mentions[name]}" if mentions[name] > 1 else ""
        secrets[name + suffix] = value[1:-1] if is_quoted else value
    for start, end in sorted(spans, reverse=True):
        sentence = sentence[:start] + MASK + sentence[end:]
    for value in secrets.values():
        sentence = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", MASK, sentence)
    return sentence, secrets

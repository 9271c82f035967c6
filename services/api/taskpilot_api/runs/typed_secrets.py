"""Taking the secrets out of a user's words, before they are stored or a model reads them."""

import re
from collections import Counter
from itertools import groupby
from operator import itemgetter

from taskpilot.runs import MASK
from taskpilot_api.runs.secrecy import words
from taskpilot_api.runs.secrecy.credentials import credentials
from taskpilot_api.runs.secrecy.named import named_secrets
from taskpilot_api.runs.secrecy.shapes import shaped_secrets
from taskpilot_api.runs.secrecy.spans import Span
from taskpilot_api.runs.secrecy.tokens import Sentence

_SIGNING_IN = re.compile(rf"\b(?:{words.SIGNING_IN})\b", re.IGNORECASE)
_AS_OR_WITH = re.compile(rf"\b(?:{'|'.join(words.AS | words.WITH)})\b", re.IGNORECASE)
_TYPED_INTO_A_NAME = re.compile(
    r"(?<!\S)(?:[\"“][^\"“”]*[\"”]|\S+)"
    rf"(?= (?:in|into|as|for) (?:\w+ ){{0,2}}(?:{words.SECRET_NAME.pattern}))",
    re.IGNORECASE,
)


def find_secrets(text: str) -> list[Span]:
    """In order. Where rules overlap, the earlier rule wins."""
    sentence = Sentence(text)
    spans: list[Span] = []
    taken: set[int] = set()
    for rule in (named_secrets, credentials, shaped_secrets):
        for span in rule(sentence):
            if taken.isdisjoint(range(span.start, span.end)):
                taken.update(range(span.start, span.end))
                spans.append(span)
    return sorted(spans)


def lift_secrets(sentence: str, known: frozenset[str] = frozenset()) -> tuple[str, dict[str, str]]:
    """The sentence with each secret masked, and the secrets by name, in the order that they came.

    `known` holds the names of the run's own secrets, which stand for themselves.
    """
    secrets: dict[str, str] = {}
    mentions: Counter[str] = Counter()
    kept, position = [], 0
    for start, end, name, value in find_secrets(sentence):
        if value == MASK or value.strip("${}") in known:
            continue
        mentions[name] += 1
        secrets[f"{name} {mentions[name]}" if mentions[name] > 1 else name] = value
        kept.append(sentence[position:start])
        position = end
    return without_values(MASK.join([*kept, sentence[position:]]), *secrets.values()), secrets


def without_values(text: str, *values: str) -> str:
    either = "|".join(map(re.escape, sorted(set(values), key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", MASK, text) if values else text


def masked_widely(sentence: str) -> str:
    """For words that nothing will act on: the secrets go, and whatever else could be one."""
    cue = first_cue(sentence)
    if cue is None:
        return lift_secrets(sentence)[0]
    hidden = [False] * cue + [True] * (len(sentence) - cue)
    spans = find_secrets(sentence)
    typed = [found.span() for found in _TYPED_INTO_A_NAME.finditer(sentence)]
    for start, end in [*typed, *((span.start, span.end) for span in spans)]:
        hidden[start:end] = [True] * (end - start)
    runs = groupby(zip(hidden, sentence, strict=True), key=itemgetter(0))
    masked = "".join(MASK if hide else "".join(map(itemgetter(1), run)) for hide, run in runs)
    return without_values(masked, *(span.value for span in spans))


def first_cue(text: str) -> int | None:
    """Where the words begin that follow a secret's name, or the "as" or "with" of signing in."""
    ends = [name.end()] if (name := words.SECRET_NAME.search(text)) else []
    if (signing := _SIGNING_IN.search(text)) and (link := _AS_OR_WITH.search(text, signing.end())):
        ends.append(link.end())
    if not ends:
        return None
    end = min(ends)
    return end + 1 if text[end : end + 1].isspace() else end

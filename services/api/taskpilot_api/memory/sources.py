"""Which words of a sentence a step took as a value."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from taskpilot_api.memory import words
from taskpilot_api.memory.parts import CHOICES, Part, segments
from taskpilot_api.memory.sentences import (
    Sentence,
    Span,
    Words,
    has_digit,
    is_word,
    unexplained,
    words_in,
)

_MAX_SPANS = 200
_FILLERS = words.NOT_VALUES | words.CONTROLS
_BEFORE_A_VERB = ("and", "then", "but", "also", "please", ";", ".")
_BEFORE_A_KIND = ("a", "an", "new")


def sources(sentence: Sentence, parts: Sequence[Part]) -> list[tuple[Span, Part]]:
    """Spans that do not overlap, in order, each with the first part that took it."""
    last_typed = max((part.step for part in parts if part.role == "typed"), default=-1)
    found = [
        (span, part)
        for part in parts
        for span in _taken_by(part, sentence, leads_to_form=part.step < last_typed)
        if span[0] > 0
    ]
    if len(found) > _MAX_SPANS:
        return []
    # What was typed comes first. Then the shorter, as a full name is made of its two halves.
    found.sort(key=lambda one: (one[1].role in CHOICES, one[0][1] - one[0][0]))
    taken: set[int] = set()
    kept = []
    for span, part in found:
        if taken.isdisjoint(range(*span)) and not _is_only_inside(span, found):
            taken.update(range(*span))
            kept.append((span, part))
    return sorted(kept, key=lambda one: one[0])


def _is_only_inside(span: Span, found: Sequence[tuple[Span, Part]]) -> bool:
    """Such as the 2 of a typed "Room 2", when the sentence has a 2 of its own as well."""
    own = {part for other, part in found if other == span}
    wider = [
        other
        for other, part in found
        if part.role == "typed" and other != span and other[0] <= span[0] and span[1] <= other[1]
    ]
    return any(
        part in own and not (outer[0] <= other[0] and other[1] <= outer[1])
        for outer in wider
        for other, part in found
    )


def _taken_by(part: Part, sentence: Sentence, *, leads_to_form: bool) -> Iterator[Span]:
    if part.role in ("typed", "picked"):
        yield from sentence.find(Words(part.text).keys)
    elif part.role == "address":
        for segment in segments(part.text):
            spans = sentence.find(Words(segment.text).keys)
            is_searched = segment.key and segment.text.casefold() not in _FILLERS
            yield from (span for span in spans if is_searched or stands_out(sentence, span))
    elif part.role in CHOICES:
        span = _shared(sentence, part.text)
        if span and _is_a_name(part, sentence, span, leads_to_form=leads_to_form):
            yield span


def _shared(sentence: Sentence, name: str) -> Span | None:
    """The longest run of the sentence that is in the name too, less the words of any control."""
    keys = sentence.keys
    matcher = SequenceMatcher(None, keys, Words(name).keys, autojunk=False)
    runs = []
    for start, _, size in matcher.get_matching_blocks():
        end = start + size
        if size and sentence.with_quotes((start, end)) != (start, end):
            return start, end
        while start < end and (not start or _is_filler(sentence, start)):
            start += 1
        while start < end and _is_filler(sentence, end - 1):
            end -= 1
        # In "invoice 1042", the first word says what kind of thing the second names.
        if end - start > 1 and sentence.typed((start, start + 1)).islower():
            start += stands_out(sentence, (start + 1, end))
        if start < end:
            runs.append((start, end))
    return max(runs, key=lambda run: (stands_out(sentence, run), run[1] - run[0]), default=None)


def _is_filler(sentence: Sentence, at: int) -> bool:
    key = sentence.keys[at]
    is_capitalised = key in words.CONTROLS and stands_out(sentence, (at, at + 1))
    return not is_word(key) or (key in _FILLERS and not is_capitalised)


def stands_out(sentence: Sentence, span: Span) -> bool:
    """It is written as a name or a code is."""
    first = sentence.typed((span[0], span[0] + 1))
    return (
        sentence.with_quotes(span) != span
        or has_digit(first)
        or "@" in first
        or (first[0].isupper() and not sentence.is_in_one_case)
    )


def _is_a_name(part: Part, sentence: Sentence, span: Span, *, leads_to_form: bool) -> bool:
    keys, before = sentence.keys[slice(*span)], sentence.keys[span[0] - 1]
    is_whole = keys == Words(part.text).keys
    if set(keys) <= words.CONTROLS:
        return False
    # What else a name such as "Express (2 days)" says would not be so of another.
    if part.role != "row" and unexplained(part.text, words_in(sentence.text)):
        return False
    if part.role in ("row", "option"):
        return True
    if part.role == "button" and is_whole:
        return has_digit(part.text)
    if before in _BEFORE_A_KIND or before in _BEFORE_A_VERB:
        return False
    if stands_out(sentence, span):
        return True
    if before in ("to", ",") and len(keys) == 1:
        return False
    # A plain word that leads to a form says what kind of thing is being made.
    return not leads_to_form and (is_whole or len(keys) > 1)

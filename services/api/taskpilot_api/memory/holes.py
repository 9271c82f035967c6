"""Finding parameters' values in a sentence and in the strings of steps."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from taskpilot.actions import Action
from taskpilot.memory import Parameter
from taskpilot_api.memory.parts import Part, segments, target_of
from taskpilot_api.memory.sentences import Sentence, Span, Words
from taskpilot_api.memory.template import (
    CASES,
    ESCAPES,
    Escape,
    Hole,
    Pieces,
    Slot,
    Template,
    Use,
    placeholder,
)
from taskpilot_api.sheets.sheet import heading_key

MAX_SLOTS = 50
_NAME_LENGTH = 40


def pieces_of(part: Part, values: Mapping[int, str]) -> Pieces:
    """The part's text, with a `Use` wherever it holds one of the values."""
    if part.path == ("evidence",):
        # A page thanks Ada Lovelace as Ada.
        names = {at: value for at, value in values.items() if " " in value and value.istitle()}
        firsts = {at: CASES["first word"](name) for at, name in names.items()}
        return tuple(
            replace(inner, case="first word")
            if isinstance(inner, Use) and inner != piece
            else inner
            for piece in _cut(part.text, values, "none")
            for inner in (_cut(piece, firsts, "none") if isinstance(piece, str) else (piece,))
        )
    if part.role != "address":
        return _cut(part.text, values, "filename" if part.path == ("filename",) else "none")
    pieces: list[str | Use] = []
    done = 0
    for segment in segments(part.text):
        cut = _cut(segment.text, values, segment.escape)
        if has_uses(cut):
            escape = ESCAPES[segment.escape]
            pieces.append(part.text[done : segment.start])
            pieces += (escape(piece) if isinstance(piece, str) else piece for piece in cut)
            done = segment.end
    return (*pieces, part.text[done:])


def has_uses(pieces: Pieces) -> bool:
    return any(isinstance(piece, Use) for piece in pieces)


def leftover(pieces: Pieces) -> str:
    return " ".join(piece for piece in pieces if isinstance(piece, str))


def _cut(text: str, values: Mapping[int, str], escape: Escape) -> Pieces:
    words = Words(text)
    pieces: list[str | Use] = []
    done = 0
    for span, at in spans_of(words, values):
        start, end = words.offsets(span)
        cases = (case for case, change in CASES.items() if change(values[at]) == text[start:end])
        pieces += (text[done:start], Use(at, next(cases, "same"), escape))
        done = end
    return tuple(piece for piece in (*pieces, text[done:]) if piece != "")


def spans_of(words: Words, values: Mapping[int, str]) -> list[tuple[Span, int]]:
    """Where each value stands, in order. Of two that overlap, the longer counts."""
    found = [(span, at) for at, value in values.items() for span in words.find(Words(value).keys)]
    taken: set[int] = set()
    kept = []
    for span, at in sorted(found, key=lambda one: one[0][0] - one[0][1]):
        if taken.isdisjoint(range(*span)):
            taken.update(range(*span))
            kept.append((span, at))
    return sorted(kept)


def assembled(
    sentence: Sentence,
    slots: Sequence[tuple[Span, Slot]],
    parameters: Sequence[Parameter],
    steps: Sequence[Action],
    holes: Sequence[Hole],
) -> Template:
    """With too many slots to match quickly, the sentence is taken word for word."""
    pattern: list[str | Slot] = []
    shown, word, letter = "", 0, 0
    for inner, slot in slots if len(slots) <= MAX_SLOTS else ():
        span = sentence.with_quotes(inner)
        start, end = sentence.offsets(span)
        pattern += (*sentence.keys[word : span[0]], slot)
        shown += sentence.text[letter:start] + placeholder(parameters[slot[0]])
        word, letter = span[1], end
    return Template(
        shown + sentence.text[letter:],
        (*pattern, *sentence.keys[word:]),
        tuple(parameters),
        tuple(steps),
        tuple(holes),
    )


def parameter_for(part: Part, step: Action, value: str, others: Sequence[Parameter]) -> Parameter:
    """Named after its field, and unlike the `others`."""
    target = target_of(step)
    is_field = part.path == ("value",) and target
    label = (target.name or target.literal or "") if target and is_field else ""
    label = re.sub(r"\(.*?\)|[{}=\"“”*:?,]", " ", label)
    stem = " ".join(label.split())[:_NAME_LENGTH].strip(" .!") or (
        "Name" if part.role in ("row", "link", "button") else "Value"
    )
    taken = {heading_key(other.name) for other in others}
    names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(taken) + 2))
    return Parameter(next(name for name in names if heading_key(name) not in taken), value)

"""Wishes that a page met unasked, as with a box that happened to be ticked already."""

import re
from collections.abc import Sequence

from taskpilot_api.memory import words
from taskpilot_api.memory.parts import Part
from taskpilot_api.memory.sentences import Sentence, stems, words_in

_IDLE = words.JOINERS | words.POINTERS | words.MAKING


def left_to_default(
    sentence: Sentence, parts: Sequence[Part], untouched: Sequence[str]
) -> str | None:
    """A word of the sentence that no step accounts for, and that an untouched field bears."""
    # Evidence shows that the wish was met, and not that a step saw to it.
    done = stems(part.text for part in parts if part.role != "echo")
    borne = stems(untouched)
    acronyms = words_in(" ".join(re.findall(r"\b[A-Z]{2,}\b", sentence.text)))
    idle = _IDLE if sentence.is_in_one_case else _IDLE - acronyms
    for word in sorted(words_in(" ".join(sentence.keys)) - idle):
        meant = stems((word, *(" ".join(pair) for pair in words.OPPOSITES if word in pair)))
        if meant & borne and not meant & done:
            return word
    return None

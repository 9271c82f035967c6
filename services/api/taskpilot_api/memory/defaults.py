"""Wishes that a page met unasked, as with a box that happened to be ticked already."""

import re
from collections.abc import Iterable, Sequence

from taskpilot_api.memory import words
from taskpilot_api.memory.parts import Part
from taskpilot_api.memory.sentences import Sentence, words_in

_ENDING = re.compile(r"(?<=\w{3})(?:e?s|e?ly|ed|ing|e)$")
_IDLE = words.JOINERS | words.POINTERS | words.MAKING


def left_to_default(
    sentence: Sentence, parts: Sequence[Part], untouched: Sequence[str]
) -> str | None:
    """A word of the sentence that no step accounts for, and that an untouched field bears."""
    # Evidence shows that the wish was met, and not that a step saw to it.
    done = _stems(part.text for part in parts if part.role != "echo")
    borne = _stems(untouched)
    for word in sorted(words_in(" ".join(sentence.keys)) - _IDLE):
        meant = _stems((word, *(" ".join(pair) for pair in words.OPPOSITES if word in pair)))
        if meant & borne and not meant & done:
            return word
    return None


def _stems(texts: Iterable[str]) -> set[str]:
    return {_ENDING.sub("", word) for text in texts for word in words_in(text)}

"""Ratings that are drawn as stars."""

import re

from taskpilot_api.pages.lists.boxes import Box, text_of, word_set
from taskpilot_api.pages.lists.meanings import look_of, words_in

_IN_A_CLASS = re.compile(
    r"(?:stars?|rating|rated)[-_ ]{1,2}([0-5](?:[-_.]?[05])?|one|two|three|four|five)\b"
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_LIT = word_set("on fill filled full active checked selected solid fas")
_UNLIT = word_set("o off empty outline inactive far regular")
_MOST_STARS = 10


def rating_of(box: Box) -> str:
    """The rating that an element with no words in it stands for."""
    if box.size > _MOST_STARS or (box.size and any(map(str.isalnum, text_of(box)))):
        return ""
    if look_of(box.notes.label) == "Rating":
        return box.notes.label
    if not box.size and (stars := _IN_A_CLASS.search(box.classes.lower())):
        return _NUMBERS.get(stars[1]) or ".".join(re.findall(r"\d", stars[1]))
    return ""


def is_star(part: Box | str) -> bool:
    if isinstance(part, str) or part.size > 1:
        return False
    if part.size:
        return text_of(part) in "★☆"
    return "star" in words_in(part.classes) and not part.elements and not rating_of(part)


def stars_among(stars: list[Box]) -> str:
    """How many are lit, or nothing where only their colours would tell."""
    texts = [text_of(star) for star in stars]
    if "☆" in texts:
        return "".join(texts)
    classes = [set(words_in(star.classes)) for star in stars]
    are_marked_lit = any(words & _LIT for words in classes)
    lit = [
        0.5 if "half" in words else bool(words & _LIT) if are_marked_lit else not words & _UNLIT
        for words in classes
    ]
    is_clear = are_marked_lit or sum(lit) != len(stars) or all("fa" in words for words in classes)
    return f"{sum(lit):g}" if is_clear else ""

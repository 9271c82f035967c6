"""Text as the words that routines compare, in any case and spacing."""

import re
from collections.abc import Iterable, Sequence

from taskpilot_api.memory import words

_WORD = re.compile(
    r"https?://[^\s\"”]*[^\s\"”.,;!?')]|\w[\w.+%'-]{0,63}@[\w-]+(?:\.[\w-]+)+|(?<=\w)['’]s\b"
    r"|\w+(?:(?:[-./&]|(?<=\d)[,:](?=\d)|['’](?!s\b))\w+)*|\S",
    re.IGNORECASE,
)
_PLAIN_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
_OPENING = re.compile(r"\s*(?:(?:please|kindly|(?:can|could|would) you)[\s,]+)*", re.IGNORECASE)
_CLOSING = {".", "!", "?", "…", "。", ",", "please"}
_QUOTED = re.compile(
    r'"([^"]*)"|“([^“”]*)”|„([^„“]*)“|«([^«»]*)»|[\'‘]((?:[^\'‘’]|\b[\'’]\b)*)[\'’]'
)
_ENDING = re.compile(r"(?<=\w{3})(?:e?s|e?ly|ed|ing|e)$")
QUOTES = ('"', "'")

Span = tuple[int, int]
"""Of words, from the first to just past the last."""


class Words:
    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self._found = list(_WORD.finditer(text, start))
        self.keys = [word[0].translate(_PLAIN_QUOTES).casefold() for word in self._found]

    def offsets(self, span: Span) -> tuple[int, int]:
        return self._found[span[0]].start(), self._found[span[1] - 1].end()

    def typed(self, span: Span) -> str:
        return self.text[slice(*self.offsets(span))]

    def find(self, keys: Sequence[str]) -> list[Span]:
        size = len(keys)
        starts = (at for at, key in enumerate(self.keys) if keys and key == keys[0])
        return [(at, at + size) for at in starts if self.keys[at : at + size] == keys]

    def with_quotes(self, span: Span) -> Span:
        """The span with the quotation marks that enclose just it, if any do."""
        wider = (span[0] - 1, span[1] + 1)
        is_inside = wider[0] >= 0 and wider[1] <= len(self.keys)
        return wider if is_inside and unquoted(self.typed(wider)) is not None else span


class Sentence(Words):
    """Without its "please" and its end punctuation."""

    def __init__(self, text: str) -> None:
        opening = _OPENING.match(text)
        super().__init__(text, opening.end() if opening else 0)
        while self.keys and self.keys[-1] in _CLOSING:
            self.keys.pop()

    @property
    def ending(self) -> str:
        return self.text[self.offsets((0, len(self.keys)))[1] :].strip()

    @property
    def is_in_one_case(self) -> bool:
        """Then its capitals, or the lack of them, say nothing."""
        return self.text.islower() or self.text.isupper()


def unquoted(text: str) -> str | None:
    found = _QUOTED.fullmatch(text)
    return found[found.lastindex or 0] if found else None


def is_word(key: str) -> bool:
    return key[0].isalnum()


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def stems(texts: Iterable[str]) -> set[str]:
    return {_ENDING.sub("", word) for text in texts for word in words_in(text)}


def is_in(text: str, part: str) -> bool:
    """Whatever its case and spacing, but not as a piece of a longer word or number."""
    text, part = (" ".join(one.casefold().split()) for one in (text, part))
    return part in text and bool(re.search(rf"(?<![a-z\d]){re.escape(part)}(?![a-z\d])", text))


def unexplained(name: str, said: set[str]) -> set[str]:
    """The words of a name that are neither among those said nor those of any site's controls."""
    known = {word.removesuffix("s") for word in said}
    rest = words_in(name) - words.CONTROLS - words.JOINERS - words.POINTERS
    return {word for word in rest if word.removesuffix("s") not in known}

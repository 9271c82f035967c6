"""A sentence as tokens. A password may hold any character, so little but spaces divides them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from taskpilot_api.runs.secrecy import words

_WORD_END = r"(?=['’]s\b|[:=：]|[,;.?!)\]]{0,3}(?:\s|$))"
_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]+"|'[^']+'|`[^`]+`|“[^“”]+”|„[^„“]+“|‘[^‘’]+’|«[^«»]+»)"""
    r"(?=[,;.:?!)\]]|\s|$)"
    r"|(?P<odd>(?-i:[A-Z])[a-z]+!+)(?=[,;.]?(?:\s|$))"
    rf"|(?:[\w-]{{0,30}}[-_](?=pass|kenn|token|pin)|\w{{0,30}}(?={words.UNSPACED_NAMES}))??"
    rf"(?P<name>{words.PROSE_NAMES}|{words.NAMES}|{words.UNSPACED_NAMES}){_WORD_END}"
    rf"|(?P<signing>{words.SIGNING_IN}){_WORD_END}"
    rf"|(?P<user>{words.USERS}){_WORD_END}"
    r"|(?P<mark>(?<=\w)['’]s\b|(?<=\w)[:=：]|[:=](?=\s)|[(\[](?=[^\W\d]+[\s:=,]))"
    r"|(?P<digits>\d{3,4}(?: \d{3,6}){1,4})(?=[,;.)]?(?:\s|$))"
    r"|\S+",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"https?://.*|www\..*|(?:[\w.+-]+@)?(?:[\w-]+\.)+[a-z]{2,}(?:[/:].*)?", re.I)
_ODDITY = re.compile(r"[\d!@#$%^&*_+=~|]|[a-z][A-Z]|\w[,;]\w")
_MARKS = frozenset(",;.:=：/()[]-–—")


@dataclass(frozen=True, slots=True)
class Token:
    text: str = ""
    start: int = 0
    kind: str = "mark"
    """quoted, name (of a secret), signing, user, mark, address, odd or plain."""
    word: str = ""
    """As the vocabulary has it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def stands_out(self) -> bool:
        return self.kind in ("quoted", "odd")

    @property
    def is_free_word(self) -> bool:
        return self.kind == "plain" and self.word not in words.ORDINARY

    @property
    def is_dotted(self) -> bool:
        """A password such as "p@ss.word" looks like an address."""
        return self.kind == "address" and "://" not in self.text

    @property
    def may_be_value(self) -> bool:
        return self.stands_out or self.is_free_word

    @property
    def divides_clauses(self) -> bool:
        return self.kind == "mark" or self.word in words.AND or self.word in words.THEN


class Sentence:
    """Beyond either end lies an empty mark, so that rules need not check for bounds."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_tokens(text))
        self.is_about_signing_in = any(token.kind in ("signing", "user") for token in self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token()

    def places(self, kind: str) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if token.kind == kind]

    def before(self, at: int) -> int:
        """The place of the token before, articles aside."""
        earlier = range(at - 1, at - 4, -1)
        return next((back for back in earlier if self[back].word not in words.ARTICLES), at - 4)

    def has(self, vocabulary: frozenset[str], start: int, stop: int) -> bool:
        return any(token.word in vocabulary for token in self.tokens[max(start, 0) : max(stop, 0)])


def _tokens(text: str) -> Iterator[Token]:
    brackets = 0
    for found in _TOKEN.finditer(text):
        if kind := found.lastgroup:
            brackets += found[0] in "(["
            word = found[kind].lower().replace("：", ":")
            yield Token(found[0], found.start(), "odd" if kind == "digits" else kind, word)
            continue
        core = _without_punctuation(found[0], is_in_brackets=brackets > 0)
        brackets += core.startswith(("(", "[")) and not core.endswith((")", "]"))
        if core:
            yield Token(core, found.start(), _kind(core), core.lower().rstrip("?!:"))
        for at in range(found.start() + len(core), found.end()):
            brackets -= text[at] in ")]"
            yield Token(text[at], at, "mark", text[at])


def _without_punctuation(chunk: str, *, is_in_brackets: bool) -> str:
    """A closing bracket is the sentence's only if the sentence opened it."""
    core = chunk[:-1] if chunk[-1] in ",;.:" else chunk
    if is_in_brackets and sum(map(core.count, ")]")) > sum(map(core.count, "([")):
        return core[:-1] if core[-1] in ")]" else core
    return core


def _kind(text: str) -> str:
    if text in _MARKS or text in ("?", "!"):
        return "mark"
    if _ADDRESS.fullmatch(text):
        return "address"
    return "odd" if _ODDITY.search(text) and text != "&" else "plain"

"""A long text in parts that a model can take, cut where least is lost. Nothing is left out."""

from collections.abc import Iterator
from typing import NamedTuple

from taskpilot_api.pages.text.sentences import split
from taskpilot_api.tokens import estimate_tokens

_MOST_BYTES_A_CHARACTER = 4
_OVERLAP_CHARACTERS = 600
_SHORTEST_SHARE = 0.6


class Part(NamedTuple):
    text: str
    before: str = ""
    """The heading and the table's first row that it comes under, and the lines just before it."""


def cut(text: str, most_tokens: int, language: str = "") -> list[Part]:
    lines = [piece for line in text.split("\n") for piece in pieces(line, most_tokens, language)]
    parts, start = [], 0
    heading: int | None = None
    head_row: int | None = None
    for group in groups(lines, most_tokens):
        near = _overlap_from(lines, start)
        far = sorted(at for at in (heading, head_row) if at is not None and at < near)
        before = [lines[at][:_OVERLAP_CHARACTERS] for at in far] + lines[near:start]
        parts.append(Part("\n".join(group), "\n".join(before)))
        for at, line in enumerate(group, start):
            heading = at if _is_heading(line) else heading
            head_row = None if " | " not in line else at if head_row is None else head_row
        start += len(group)
    return parts


def pieces(line: str, most_tokens: int, language: str) -> Iterator[str]:
    """A line that is too long is cut between sentences, or else between words."""
    if estimate_tokens(line) <= most_tokens:
        yield line
        return
    bits = [bit for sentence in split(line, language) for bit in _bits(sentence, most_tokens)]
    yield from map(" ".join, groups(bits, most_tokens))


def _bits(sentence: str, most_tokens: int) -> list[str]:
    if estimate_tokens(sentence) <= most_tokens:
        return [sentence]
    step = max(most_tokens // _MOST_BYTES_A_CHARACTER, 1)
    return [word[at : at + step] for word in sentence.split() for at in range(0, len(word), step)]


def groups(lines: list[str], most_tokens: int) -> Iterator[list[str]]:
    """A group that is full ends before its last heading, unless that would leave it short."""
    start = used = 0
    heading: tuple[int, int] | None = None
    for at, line in enumerate(lines):
        size = estimate_tokens(f"{line}\n")
        while at > start and used + size > most_tokens:
            end, spent = heading if heading and not _is_heading(line) else (at, used)
            yield lines[start:end]
            start, used, heading = end, used - spent, None
        if _is_heading(line) and used >= _SHORTEST_SHARE * most_tokens:
            heading = at, used
        used += size
    if lines:
        yield lines[start:]


def _is_heading(line: str) -> bool:
    return line.startswith("#")


def _overlap_from(lines: list[str], start: int) -> int:
    room = _OVERLAP_CHARACTERS
    while start and (room := room - len(lines[start - 1]) - 1) >= 0:
        start -= 1
    return start

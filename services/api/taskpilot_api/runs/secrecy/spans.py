"""What the rules return: where a secret is, and what to call it."""

from typing import NamedTuple

from taskpilot_api.runs.secrecy.tokens import Sentence, Token

LONGEST_PHRASE = 24


class Span(NamedTuple):
    start: int
    end: int
    name: str
    value: str


def span_of(token: Token, name: str) -> Span:
    value = token.text[1:-1] if token.kind == "quoted" else token.text
    return Span(token.start, token.end, name, value)


def span_over(sentence: Sentence, first: int, last: int, name: str) -> Span:
    start, end = sentence[first].start, sentence[last].end
    return Span(start, end, name, sentence.text[start:end])


def phrase_from(sentence: Sentence, first: int, name: str) -> Span:
    """Words up to the next ordinary one, as a passphrase may have several."""
    last = first
    while last < first + LONGEST_PHRASE and sentence[last + 1].may_be_value:
        last += 1
    return span_over(sentence, first, last, name)


def part_of(token: Token, start: int, end: int, name: str) -> Span:
    return Span(token.start + start, token.start + end, name, token.text[start:end])

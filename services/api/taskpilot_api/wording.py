"""Small helpers for the sentences that users read."""

from collections.abc import Iterable
from textwrap import shorten


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: str, limit: int = 80) -> str:
    """Someone else's words, on one line and of bounded length."""
    line = shorten(text[: limit * 2], limit * 2 + 5)
    return f"“{line if len(line) <= limit else line[: limit - 1] + '…'}”"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last

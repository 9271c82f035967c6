"""Cuts long lines up, so that any part of a page can be shown by itself."""

from collections.abc import Iterator

from taskpilot.outline import Usable
from taskpilot_api.pages.outline.lines import Line
from taskpilot_api.pages.outline.wording import (
    LONGEST_NAME,
    LONGEST_OPTION,
    LONGEST_VALUE,
    MOST_OPTIONS,
)

_LONGEST = 400
_ROOM_FOR_A_CONTROL = 25
_ROOM_FOR_A_FIELD_WITH_MORE = 150


def in_pieces(lines: list[Line]) -> list[Line]:
    pieces: list[Line] = []
    for line in lines:
        sizes = [len(part) if isinstance(part, str) else _size(part) for part in line.parts]
        start = len(pieces)
        if sum(sizes) <= _LONGEST:
            pieces.append(line)
        else:
            for at, parts in enumerate(_split(line.parts, sizes)):
                # Only the start of a long block is known to be in view.
                is_in_view = line.is_in_view and at < 3
                pieces.append(Line(line.place, 0 if at else line.level, is_in_view, parts, at))
        if max(sizes) >= _ROOM_FOR_A_FIELD_WITH_MORE:
            _add_overflows(pieces, start)
    return pieces


def _add_overflows(pieces: list[Line], start: int) -> None:
    for owner, line in enumerate(pieces[start:], start):
        for usable in line.parts:
            if isinstance(usable, Usable) and _size(usable) >= _ROOM_FOR_A_FIELD_WITH_MORE:
                for text in _overflow(usable):
                    back = len(pieces) - owner
                    pieces.append(Line(line.place, 0, False, [text], back, usable))


def _size(usable: Usable) -> int:
    has_more = usable.options or len(usable.value) > _ROOM_FOR_A_CONTROL
    return len(usable.name) + (_ROOM_FOR_A_FIELD_WITH_MORE if has_more else _ROOM_FOR_A_CONTROL)


def _overflow(usable: Usable) -> Iterator[str]:
    """The whole of whatever is cut short on its own line."""
    options = usable.options
    if len(usable.name) > LONGEST_NAME:
        yield from _stretches(usable.name)
    if len(usable.value) > LONGEST_VALUE:
        yield from _stretches(usable.value)
    if len(options) > MOST_OPTIONS or max(map(len, options), default=0) > LONGEST_OPTION:
        yield from _stretches(", ".join(options))


def _split(parts: list[str | Usable], sizes: list[int]) -> Iterator[list[str | Usable]]:
    piece: list[str | Usable] = []
    filled = 0
    for part, size in zip(parts, sizes, strict=True):
        if piece and filled + size > _LONGEST:
            yield piece
            piece, filled = [], 0
        if size > _LONGEST and isinstance(part, str):
            *whole, part = _stretches(part)
            for text in whole:
                yield [text]
            size = len(part)
        piece.append(part)
        filled += size
    yield piece


def _stretches(text: str) -> Iterator[str]:
    """Each ends with a sentence if it can, or else with a word."""
    start = 0
    while len(text) - start > _LONGEST:
        middle, end = start + _LONGEST // 2, start + _LONGEST
        for gap in (". ", "。", ", ", " "):
            if (found := text.rfind(gap, middle, end)) >= 0:
                end = found + len(gap)
                break
        yield text[start:end]
        start = end
    yield text[start:]

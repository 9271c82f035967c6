"""Cuts long lines up, so that any part of a page can be shown by itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from taskpilot.outline import Usable
from taskpilot_api.pages.outline.lines import Line
from taskpilot_api.pages.outline.wording import LONGEST_OPTION, LONGEST_VALUE, MOST_OPTIONS

_LONGEST = 400
_ROOM_FOR_A_CONTROL = 25
_ROOM_FOR_A_FIELD_WITH_MORE = 150


def in_pieces(lines: list[Line]) -> list[Line]:
    pieces: list[Line] = []
    for line in lines:
        size, overflowing = 0, []
        for part in line.parts:
            if isinstance(part, str):
                size += len(part)
            else:
                size += _size(part)
                if (part.options or part.value) and _overflow(part):
                    overflowing.append(part)
        start = len(pieces)
        if size <= _LONGEST:
            pieces.append(line)
        else:
            for at, parts in enumerate(_split(line.parts)):
                # Only the start of a long block is known to be in view.
                is_in_view = line.is_in_view and at < 3
                pieces.append(Line(line.place, 0 if at else line.level, is_in_view, parts, at))
        for usable in overflowing:
            for text in _stretches(_overflow(usable)):
                back = len(pieces) - start
                pieces.append(replace(line, parts=[text], continues=back, overflow_of=usable))
    return pieces


def _size(usable: Usable) -> int:
    has_more = usable.options or len(usable.value) > _ROOM_FOR_A_CONTROL
    return len(usable.name) + (_ROOM_FOR_A_FIELD_WITH_MORE if has_more else _ROOM_FOR_A_CONTROL)


def _overflow(usable: Usable) -> str:
    options = usable.options
    if len(options) > MOST_OPTIONS or any(len(one) > LONGEST_OPTION for one in options):
        return ", ".join(options)
    return usable.value if len(usable.value) > LONGEST_VALUE else ""


def _split(parts: list[str | Usable]) -> Iterator[list[str | Usable]]:
    piece: list[str | Usable] = []
    size = 0
    for part in parts:
        for bit in _stretches(part) if isinstance(part, str) else [part]:
            length = len(bit) if isinstance(bit, str) else _size(bit)
            if piece and size + length > _LONGEST:
                yield piece
                piece, size = [], 0
            piece.append(bit)
            size += length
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

"""The ways in which one element's children can make up a list."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from taskpilot_api.pages.lists.boxes import FORMATTING, Box, Shape, likeness, text_of
from taskpilot_api.pages.lists.junk import is_data
from taskpilot_api.pages.lists.meanings import look_of
from taskpilot_api.pages.lists.patterns import ALIKE, Group, Pattern, gather, has_content, tag_of

_MAX_KINDS = 30
_MAX_GRID_COLUMNS = 40
_SAMPLE = 40


def among_children(box: Box) -> list[Group]:
    kinds = _kinds(box.kids)
    if pattern := _as_grid(box) or _as_runs(box, kinds):
        group = gather(box, 1, pattern)
        if is_data(group):
            return [group]
    groups = (gather(box, 1, Pattern(_shapes(kind))) for kind in kinds if _recurs(kind))
    return sorted((group for group in groups if len(group.items) > 1), key=weight, reverse=True)


def _recurs(kind: list[Box]) -> bool:
    """Any two blocks of a page are somewhat alike, so a pair has to be more so."""
    if len(kind) != 2:
        return len(kind) > 2
    one, other = kind
    # A pager or a trail of links is often shown both above and below.
    is_copy = one.size == other.size and one.linked and text_of(one) == text_of(other)
    return likeness(one.shape, other.shape) > 0.65 and not is_copy


def _kinds(kids: Sequence[Box]) -> list[list[Box]]:
    """Siblings sorted into kinds, each gathered round its commonest shape."""
    centres: list[Shape] = []
    centre_of: dict[Shape, Shape] = {}
    for shape, _ in Counter(kid.shape for kid in kids).most_common():
        near = next((centre for centre in centres if likeness(centre, shape) >= ALIKE), None)
        if near is None and len(centres) < _MAX_KINDS:
            centres.append(shape)
        centre_of[shape] = near or shape
    kinds: dict[Shape, list[Box]] = {}
    for kid in kids:
        kinds.setdefault(centre_of[kid.shape], []).append(kid)
    return list(kinds.values())


def _shapes(kind: list[Box]) -> tuple[Shape, ...]:
    return tuple(shape for shape, _ in Counter(box.shape for box in kind).most_common(3))


def _as_runs(box: Box, kinds: list[list[Box]]) -> Pattern | None:
    """Items with no element of their own, such as a term and its definition."""
    for kind in kinds:
        if len(kind) < (2 if kind[0].is_heading or kind[0].tag == "dt" else 3):
            continue
        gaps = [
            list(filter(has_content, box.parts[one.at + 1 : other.at]))
            for one, other in pairwise(kind)
        ]
        if sum(map(bool, gaps)) < 0.7 * len(gaps):
            continue
        last = [*filter(has_content, box.parts[kind[-1].at + 1 :])]
        tags = Counter(tag for gap in gaps for tag in set(map(tag_of, gap)))
        if max(tags.values()) < 0.7 * len(gaps) or _are_sections(kind, [*gaps, last]):
            continue
        if kind[0].is_block or kind[0].tag in FORMATTING or "br" in map(tag_of, box.parts):
            followers = frozenset(tags) | (frozenset(map(tag_of, last[:1])))
            return Pattern(_shapes(kind), followers, max(map(len, gaps)) + 1)
    return None


def _are_sections(leaders: list[Box], gaps: list[list[Box | str]]) -> bool:
    """Headings between cards, or adverts and rules among them, do not open items."""
    rich = [part for gap in gaps for part in gap if isinstance(part, Box) and part.pieces > 1]
    cards = max(_kinds([part for part in rich if part.tag != "p"]), key=len, default=[])
    is_constant = len({text_of(leader) for leader in leaders[:_SAMPLE]}) == 1 and leaders[0].size
    return len(cards) > 1.3 * len(leaders) or bool(is_constant)


def _as_grid(box: Box) -> Pattern | None:
    """Cells that only their places on the screen arrange in rows."""
    cells = box.elements
    lefts = [cell.node.left for cell in cells[: _MAX_GRID_COLUMNS * 3]]
    width = lefts.index(lefts[0], 1) if lefts[0] in lefts[1:] else 0
    if width < 2 or len(cells) < width * 3 or len(cells) % width or lefts[width:] != lefts[:-width]:
        return None
    sample = cells[: width * _SAMPLE]
    if not all(cell.is_block for cell in sample) or median(cell.pieces for cell in sample) > 1:
        return None
    # Tiles of one text each also wrap into rows, but their columns are all of a kind.
    columns = {
        Counter(
            (cell.tag, cell.classes, look_of(text_of(cell))) for cell in sample[width + x :: width]
        ).most_common(1)[0][0]
        for x in range(width)
    }
    head, body = (
        {(cell.classes, cell.node.is_bold) for cell in row}
        for row in (sample[:width], sample[width:])
    )
    if len(columns) == 1 and not head.isdisjoint(body):
        return None
    return Pattern(_shapes(sample[width:]), length=width, is_grid=True)


def weight(group: Group) -> float:
    sample = group.items[:_SAMPLE]
    total = sum((min(item.size, 400) * min(item.pieces + item.images, 8)) ** 0.5 for item in sample)
    return float(total / len(sample) * len(group.items))

"""Finding the groups of like items on a page."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from taskpilot_api.pages.lists.boxes import Box, Shape, likeness
from taskpilot_api.pages.lists.junk import is_data
from taskpilot_api.pages.lists.meanings import words_of
from taskpilot_api.pages.lists.patterns import ALIKE, Group, gather
from taskpilot_api.pages.lists.places import (
    are_remarks,
    heading_above,
    heading_in,
    is_beside_the_point,
)
from taskpilot_api.pages.lists.siblings import among_children, weight

_MAX_WRAPPERS = 5
_SAMPLE = 40


def find_groups(box: Box) -> list[Group]:
    """Where groups lie in one another, the one that is more of a list is kept."""
    if box.pieces < 2 or box.tag == "pre" or is_data_table(box):
        return []
    inner = [group for kid in _worth_opening(box) for group in find_groups(kid)]
    if len(box.kids) < 2:
        return inner
    inner = _with_wrappers_merged(box, inner)
    for group in among_children(box):
        members = {id(part) for item in group.items for part in (item, *item.parts)}
        is_within = [_lies_in(one, box, members) and not _comments_on(one, group) for one in inner]
        within = [one for one, is_in in zip(inner, is_within, strict=True) if is_in]
        if _outweighs(group, within) and is_data(group):
            inner = [one for one, is_in in zip(inner, is_within, strict=True) if not is_in]
            inner.append(group)
    return inner


def _worth_opening(box: Box) -> Iterator[Box]:
    """Of many small siblings that are built the same, a sample speaks for the rest."""
    seen: Counter[Shape] = Counter()
    for kid in box.kids:
        if kid.pieces > 1:
            seen[kid.shape] += 1
            if seen[kid.shape] <= _SAMPLE or kid.pieces > _SAMPLE:
                yield kid


def is_data_table(box: Box) -> bool:
    """It has a row of headings, so it is read as a table."""
    if box.tag != "table" or "table" in box.shape.inner:
        return False
    row = next((inner for inner in box.walk() if inner.tag == "tr"), None)
    return row is not None and sum(cell.tag == "th" for cell in row.kids) > 1


def _child_towards(box: Box, ancestor: Box) -> Box:
    return next(outer for outer in box.outwards() if outer.parent is ancestor)


def _lies_in(group: Group, box: Box, members: set[int]) -> bool:
    first = group.items[0]
    return id(_child_towards(first, box)) in members


def _comments_on(inner: Group, outer: Group) -> bool:
    holder = inner.items[0].parent
    return bool(holder and are_remarks(holder)) and "comment" not in words_of(outer.items[0])


def _outweighs(group: Group, within: list[Group]) -> bool:
    if not within:
        return True
    if any(one.root is group.root for one in within):
        return False
    sample = group.items[:_SAMPLE]
    cards = sum(item.size for one in within if _is_rich(one) for item in one.items)
    if len(group.items) < 4 and cards > 0.7 * sum(item.size for item in sample):
        return False
    heaviest = max(within, key=weight)
    is_in_each = len(within) >= len(sample) and not _is_rich(heaviest)
    return is_in_each or weight(group) >= weight(heaviest)


def _is_rich(group: Group) -> bool:
    """Its items have several parts, and are more than a label and a value."""
    sample = group.items[:_SAMPLE]
    parts = median(item.pieces + item.images for item in sample)
    is_named = any(item.linked or item.images or _holds_heading(item) for item in sample)
    return parts > 2 or (parts == 2 and is_named)


def _holds_heading(item: Box) -> bool:
    return any(box.is_heading for box in item.walk())


def _with_wrappers_merged(box: Box, inner: list[Group]) -> list[Group]:
    """Join lists that go on from one row or section to the next. Named parts are kept too."""
    for seed in sorted(inner, key=weight, reverse=True)[:3]:
        wrapper = _child_towards(seed.root, box)
        depth = seed.depth + list(seed.root.outwards()).index(box)
        if depth > _MAX_WRAPPERS or seed.pattern.is_grid or not _fills(seed.items, [wrapper]):
            continue
        whole = gather(box, depth, seed.pattern)
        wrappers = list(dict.fromkeys(_child_towards(item, box) for item in whole.items))
        if len(wrappers) < 2 or not _goes_on(seed, whole, wrappers) or not is_data(whole):
            continue
        holders = {item.parent for item in whole.items}
        parts = [one for one in inner if one.items[0].parent in holders]
        headings = {heading_above(one.items[0]) for one in parts}
        merged = {id(one) for one in parts if len(headings) < 2}
        members = {id(item) for item in whole.items}
        return [
            *(
                one
                for one in inner
                if id(one) not in merged and members.isdisjoint(map(id, one.root.outwards()))
            ),
            whole,
        ]
    return inner


def _fills(items: list[Box], wrappers: list[Box]) -> bool:
    headings = sum(
        kid.size for box in wrappers for kid in box.kids[:1] if kid.pieces == 1 and heading_in(kid)
    )
    return sum(item.size for item in items) >= 0.75 * (sum(box.size for box in wrappers) - headings)


def _goes_on(seed: Group, whole: Group, wrappers: list[Box]) -> bool:
    if is_beside_the_point(seed.items[0]) or not _fills(whole.items, wrappers):
        return False
    if any(likeness(wrappers[0].shape, other.shape) < ALIKE for other in wrappers[1:_SAMPLE]):
        return False
    if _is_rich(seed):
        return True
    # Items of one or two texts could be the fields of a card, unless they are in real lists.
    are_bare_lists = all(box.tag in ("ul", "ol") for box in wrappers)
    headings = {heading_above(box) for box in wrappers[:_SAMPLE]}
    return are_bare_lists and len(headings) == 1

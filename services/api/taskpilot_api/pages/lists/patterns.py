"""How a list's items are laid out, by which they are picked from any view of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from taskpilot_api.pages.lists.boxes import Box, Shape, joined, likeness, text_of, word_set
from taskpilot_api.pages.lists.meanings import words_of
from taskpilot_api.pages.lists.places import heading_in, is_side_box, is_side_heading

ALIKE = 0.5

_ADVERTS = word_set("ad ads advert advertisement adslot promo banner sponsored newsletter")
_NEVER_ITEMS = word_set("cloned clone duplicate skeleton pagination pager")


@dataclass(frozen=True)
class Pattern:
    shapes: tuple[Shape, ...]
    """The commonest shapes of an item, or of the element that opens one."""
    followers: frozenset[str] = frozenset()
    """Where an item is a run of siblings, the tags that continue it. Text has the tag ""."""
    length: int = 1
    """The most siblings in an item."""
    is_grid: bool = False
    """Each item is exactly `length` siblings, whatever their shapes."""

    def fit(self, box: Box) -> float:
        return max(likeness(shape, box.shape) for shape in self.shapes)

    def opens(self, box: Box) -> bool:
        if not box.size and not box.images:
            return False
        if (fit := 1 if box.shape in self.shapes else self.fit(box)) < ALIKE:
            return False
        words = words_of(box)
        is_advert = fit < 0.8 and not _ADVERTS.isdisjoint(words)
        return not is_advert and _NEVER_ITEMS.isdisjoint(words)

    def items_in(self, parent: Box) -> list[Box]:
        if self.is_grid:
            cells: list[Box | str] = [*parent.elements]
            starts = range(0, len(cells) - self.length + 1, self.length)
            return [joined(cells[at : at + self.length]) for at in starts]
        if self.followers:
            return [joined(run) for run in self._runs(parent)]
        return [kid for kid in parent.kids if self.opens(kid)]

    def _runs(self, parent: Box) -> list[list[Box | str]]:
        runs: list[list[Box | str]] = []
        room = 0
        for part in parent.parts:
            if isinstance(part, Box) and self.opens(part):
                runs.append([part])
                # The last item has no next one to end it, so it is kept to the others' length.
                room = self.length - 1
            elif runs and not has_content(part):
                runs[-1] += [part] if room or isinstance(part, Box) else []
            elif room and tag_of(part) in self.followers:
                if isinstance(part, str) or _ADVERTS.isdisjoint(words_of(part)):
                    runs[-1].append(part)
                    room -= 1
            elif isinstance(part, Box) and part.is_heading:
                room = 0
        return runs


class Group(NamedTuple):
    root: Box
    depth: int
    """How far below the root the items are. Between them lie rows or sections."""
    pattern: Pattern
    items: list[Box]


def has_content(part: Box | str) -> bool:
    return any(map(str.isalnum, part)) if isinstance(part, str) else bool(part.size or part.images)


def tag_of(part: Box | str) -> str:
    return "" if isinstance(part, str) else part.tag


def gather(root: Box, depth: int, pattern: Pattern) -> Group:
    items = [item for parent in _holders(root, depth) for item in pattern.items_in(parent)]
    return Group(root, depth, pattern, items)


def _holders(box: Box, depth: int) -> Iterator[Box]:
    if depth == 1:
        yield box
        return
    is_aside = False
    for kid in box.kids:
        if kid.pieces == 1 and (heading := heading_in(kid)):
            is_aside = is_side_heading(text_of(heading))
        elif not is_aside and not is_side_box(kid) and kid.tag not in ("aside", "nav"):
            yield from _holders(kid, depth - 1)

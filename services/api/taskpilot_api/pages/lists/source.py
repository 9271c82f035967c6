"""A page's lists as sources of rows, each of which can be found again in a later view."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from taskpilot.facts import Frame
from taskpilot_api.pages.lists.boxes import Box, measured, overlap, text_of
from taskpilot_api.pages.lists.grids import GridSheet, cells_of, headings_of
from taskpilot_api.pages.lists.groups import find_groups
from taskpilot_api.pages.lists.junk import is_ragged
from taskpilot_api.pages.lists.leads import lead_of
from taskpilot_api.pages.lists.meanings import words_in, words_of
from taskpilot_api.pages.lists.patterns import Group, gather
from taskpilot_api.pages.lists.places import (
    are_remarks,
    before,
    heading_in,
    in_chrome,
    is_beside_the_point,
    name_above,
)
from taskpilot_api.pages.lists.sheets import CardSheet
from taskpilot_api.pages.sources import Reading
from taskpilot_api.pages.structured import Things

_SAME_PLACE = 0.6
_LONG_LIST = 8


class Place(NamedTuple):
    """What tells a list from others that are built the same."""

    path: frozenset[str]
    name: str
    is_aside: bool

    @classmethod
    def of(cls, group: Group) -> "Place":
        path = {
            f"{level} {trait}"
            for level, box in enumerate(group.root.outwards())
            if box.parent
            for trait in (box.tag, f"#{box.notes.id}", *box.shape.classes)
        }
        first = group.items[0]
        name = "".join(filter(str.isalpha, name_above(first)))
        return cls(frozenset(path), name, is_beside_the_point(first) or in_chrome(group.root))

    def nearness(self, other: "Place") -> float:
        is_same_name = self.name == other.name
        return overlap(self.path, other.path) + is_same_name / 4 - (self.is_aside != other.is_aside)


class ListSource:
    shape: Literal["table", "list"] = "list"

    def __init__(self, frame: Frame, group: Group, things: Things, others: list[Group]) -> None:
        self.group = group
        first = group.items[0]
        headings = headings_of(group.items)
        self.has_head = headings is not None
        self._section = ""
        self.has_sections = len(set(self._sections(group))) > 1
        labels = (box.notes.label for box in islice(group.root.outwards(), 2))
        heading = name_above(group.root if self.has_sections else first)
        self.names = [name for name in (*labels, heading) if name]
        around = islice(first.outwards(), 2 if first.parent and are_remarks(first.parent) else 4)
        self.words = {word for box in around for word in words_of(box)}
        """What the markup calls the items and the elements around them."""

        self._place = Place.of(group)
        self._others = others
        self._depths: dict[int, int] = {}
        self._frame_id = frame.frame_id
        items, nested = _with_replies(group)
        self._sheet = GridSheet(headings) if headings else CardSheet(items, nested)
        self._section = ""
        self.first = self._reading(frame, group, things)
        table = self.first.table
        for link, row in islice(zip(self.first.links, table.rows, strict=True), 3):
            if row and (thing := things.find(link, row[0])):
                self.words.update(words_in(thing.kind))
        # A restaurant's menu is often marked up as a menu.
        is_bill_of_fare = "menu" in self.words and not {"Price", "Number"}.isdisjoint(table.columns)
        self.guessed: list[str] = []
        """Columns that have their names from the user, and not from the page."""
        *_, page = first.outwards()
        fills_page = len(items) >= _LONG_LIST and group.root.size > 0.8 * page.size
        self.in_margins = self._place.is_aside and not is_bill_of_fare and not fills_page

    def rename_for(self, wishes: Sequence[str]) -> None:
        if isinstance(self._sheet, CardSheet):
            table = self._sheet.rename_for(wishes, self.first.table)
            self.guessed = [name for name in table.columns if name not in self.first.table.columns]
            self.first = self.first._replace(table=table)

    @cached_property
    def _rivals(self) -> list[Place]:
        """Where the first page had other lists of the same build."""
        pattern, own = self.group.pattern, {item.order for item in self.group.items}
        firsts = ((other, other.items[0]) for other in self._others)
        return [
            Place.of(one) for one, item in firsts if item.order not in own and pattern.opens(item)
        ]

    def read(self, frames: list[Frame]) -> Reading | None:
        for frame in sorted(frames, key=lambda frame: frame.frame_id != self._frame_id):
            group = self._find_again(measured(frame.tree)) if frame.tree else None
            if group and group.items:
                reading = self._reading(frame, group, Things(frame))
                return reading if reading.table.rows else None
        return None

    def _find_again(self, page: Box) -> Group | None:
        pattern = self.group.pattern
        known = next((box for box in page.walk() if box.node.ref in self._depths), None)
        if known:
            group = gather(known, self._depths[known.node.ref], pattern)
            if group.items and (known is page or Place.of(group).is_aside == self._place.is_aside):
                return _widened(group)
        holders = dict.fromkeys(box.parent for box in page.walk() if pattern.opens(box))
        roots = dict.fromkeys(
            root
            for holder in holders
            if holder
            for root in islice(holder.outwards(), self.group.depth - 1, self.group.depth)
        )
        best, nearest = None, (_SAME_PLACE, 0)
        for root in roots:
            if not (group := gather(root, self.group.depth, pattern)).items:
                continue
            place = Place.of(group)
            score = (self._place.nearness(place), len(group.items))
            if score > nearest and all(rival.nearness(place) <= score[0] for rival in self._rivals):
                best, nearest = group, score
        return _widened(best) if best else None

    def _reading(self, frame: Frame, group: Group, things: Things) -> Reading:
        root, depth = group.root, group.depth
        # A lone wrapper may be the first of several, so the page is to watch what is around it.
        if depth == self.group.depth and root.parent and root.parent.kids == (root,):
            root, depth = root.parent, depth + 1
        self._depths[root.node.ref] = depth
        items, nested = _with_replies(group)
        if isinstance(self._sheet, GridSheet):
            items = [item for item in items if not _is_heading_row(item, self._sheet.headings)]
        found = self._sections(group._replace(items=items)) if self.has_sections else None
        sections, refs = found or [""] * len(items), [item.node.ref for item in items]
        if isinstance(self._sheet, CardSheet) and (lead := lead_of(group.items)):
            # It may stay when the rest change, so the page is not to watch it.
            items, sections, refs = [lead, *items], ["", *sections], [refs[0], *refs]
        table, links = self._sheet.fill(items, nested, sections, things)
        tops = [item.node.top for item in items]
        return Reading(frame.frame_id, root.node.ref, table, tops, links, refs)

    def _sections(self, group: Group) -> list[str]:
        """The heading that each item comes under, where headings divide the list."""
        starts = {item.order for item in group.items}
        ends = {box.order for item in group.items if not item.tag for box in item.elements}
        sections: dict[int, str] = {}

        def visit(box: Box, depth: int) -> None:
            for kid in box.kids:
                if kid.order in starts:
                    sections[kid.order] = self._section
                elif kid.order not in ends and kid.pieces == 1 and (heading := heading_in(kid)):
                    self._section = text_of(heading)
                elif depth > 1:
                    visit(kid, depth - 1)

        visit(group.root, group.depth)
        return [sections.get(item.order, "") for item in group.items]


def _is_heading_row(item: Box, headings: list[str]) -> bool:
    pairs = zip(cells_of(item), headings, strict=False)
    return all(
        " ".join(text_of(cell).split()).startswith(name) for cell, name in pairs if cell.size
    )


def _widened(group: Group) -> Group:
    """More items may have come in a wrapper of their own, beside the first."""
    root = group.root
    if not root.parent:
        return group
    twins = [box for box in root.parent.kids if box.shape.own == root.shape.own]
    is_divided = any(heading_in(box) for twin in twins[1:] for box in islice(before(twin), 1))
    if (
        len(twins) < 2
        or is_divided
        or any(twin.kids[:1] and twin.kids[0].is_heading for twin in twins)
    ):
        return group
    wider = gather(root.parent, group.depth + 1, group.pattern)
    return wider if len(wider.items) > len(group.items) else group


def _with_replies(group: Group) -> tuple[list[Box], set[Box]]:
    """In a thread, items hold further items. Each is a row, and no part of the one around it."""
    model = group.pattern.shapes[0]

    def replies(item: Box) -> Iterator[Box]:
        if model.classes and model.own in item.shape.inner:
            for box in islice(item.walk(), 1, None):
                is_part = box.shape.own == model.own and 1 < box.pieces < item.pieces - 1
                if is_part and group.pattern.fit(box) > 0.7:
                    yield box

    items = [box for item in group.items for box in (item, *replies(item))]
    return items, set(items) - set(group.items)


def find_lists(frame: Frame, page: Box) -> list[ListSource]:
    waiting, things = find_groups(page), Things(frame)
    everything = list(waiting)
    sources = []
    while waiting:
        source = ListSource(frame, group := waiting.pop(), things, everything)
        table = source.first.table
        if is_ragged(table):
            holders = (box for item in group.items for box in ([item] if item.tag else item.kids))
            waiting += (inner for box in holders for inner in find_groups(box))
        elif table.rows and table.columns:
            sources.append(source)
    return sources

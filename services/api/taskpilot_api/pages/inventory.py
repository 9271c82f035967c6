"""A frame's tables and lists together, with nothing counted twice."""

from taskpilot.facts import Frame
from taskpilot_api.pages.lists.boxes import Box, measured
from taskpilot_api.pages.lists.places import in_chrome
from taskpilot_api.pages.lists.source import ListSource, find_lists
from taskpilot_api.pages.sources import Source
from taskpilot_api.pages.tables import TableSource, find_tables


def sources_in(frame: Frame) -> list[Source]:
    tables = [table for table in find_tables([frame]) if table.first.table.columns]
    if frame.tree is None:
        return list(tables)
    page = measured(frame.tree)
    lists = find_lists(frame, page)
    refs = {table.first.ref for table in tables}
    boxes = {box.node.ref: box for box in page.walk() if box.node.ref in refs} if refs else {}
    placed: list[tuple[int, Source]] = [(one.group.items[0].order, one) for one in lists]
    items = {item for one in lists for item in one.group.items}
    for table in tables:
        box = boxes.get(table.first.ref)
        if box is None or not _is_layout(box, table, lists, items):
            table.in_margins |= box is not None and in_chrome(box)
            placed.append((box.order if box else 0, table))
    return [source for _, source in sorted(placed, key=lambda one: one[0])]


def _is_layout(box: Box, table: TableSource, lists: list[ListSource], items: set[Box]) -> bool:
    """The table only arranges a list's items, or the inside of one of them."""
    inside = (one.group for one in lists if box in one.group.root.outwards())
    is_filled = sum(item.size for group in inside for item in group.items) > 0.6 * box.size
    return not table.has_head and (is_filled or not items.isdisjoint(box.outwards()))

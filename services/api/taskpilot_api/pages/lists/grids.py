"""Rows of divs under a row of headings, read cell by cell as a table is."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice

from taskpilot.values import Table
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.pages.lists.boxes import Box, text_of, word_set
from taskpilot_api.pages.lists.meanings import look_of, words_of
from taskpilot_api.pages.lists.places import before
from taskpilot_api.pages.structured import Things

_SAMPLE = 40
_HEAD_WORDS = word_set("head header headers heading headings thead th hdr hd titles labels")


class GridSheet:
    """Columns for rows of cells under a row of headings."""

    def __init__(self, headings: list[str]) -> None:
        self.headings = headings

    def fill(
        self, items: list[Box], nested: Collection[Box], sections: list[str], things: Things
    ) -> tuple[Table, list[str]]:
        used = [x for x, heading in enumerate(self.headings) if heading]
        lefts = next(
            (
                [cell.node.left for cell in cells]
                for cells in map(cells_of, items)
                if len(cells) == len(self.headings)
            ),
            [],
        )
        rows = [self._texts(cells_of(item), lefts) for item in items]
        links = [
            next((box.notes.link for box in item.walk() if box.notes.link.startswith("http")), "")
            for item in items
        ]
        names = unique_names(self.headings[x] for x in used)
        return Table(names, [[row[x] for x in used] for row in rows]), links

    def _texts(self, cells: list[Box], lefts: list[int]) -> list[str]:
        """A row that leaves cells out is lined up by where the rest are drawn."""
        width = len(self.headings)
        if len(cells) == width or len(set(lefts)) < width:
            return [*map(text_of, cells), *[""] * width][:width]
        texts = [""] * width
        for cell in cells:
            x = min(range(width), key=lambda x: abs(lefts[x] - cell.node.left))
            texts[x] = f"{texts[x]} {text_of(cell)}".strip()
        return texts


def cells_of(row: Box) -> list[Box]:
    while len(cells := row.elements) == 1:
        row = cells[0]
    return cells


def headings_of(items: list[Box]) -> list[str] | None:
    """The names in a row of headings, which is the first item or comes just before it."""
    body = [cells_of(item) for item in items[1:_SAMPLE]]
    width, times = Counter(map(len, body)).most_common(1)[0]
    if width < 2 or times < 0.6 * len(body):
        return None
    body = [cells for cells in body if len(cells) == width]
    above = (row for box in islice(items[0].outwards(), 4) for row in before(box))
    for row in (items[0], *islice(above, 1)):
        cells = cells_of(row)
        texts = [" ".join(text_of(cell).split()).strip(" ▲▼↑↓↕") for cell in cells]
        named = [text for text in texts if text]
        are_names = len(set(named)) == len(named) > 1 and not any(
            len(text) > 40 or look_of(text) for text in named
        )
        if len(cells) == width and are_names and _is_set_apart(row, cells, body):
            return [
                text or (f"Column {x + 1}" if len({text_of(one[x]) for one in body}) > 2 else "")
                for x, text in enumerate(texts)
            ]
    return None


def _is_set_apart(row: Box, cells: list[Box], body: list[list[Box]]) -> bool:
    def is_marked(boxes: Iterable[Box]) -> bool:
        return any(not _HEAD_WORDS.isdisjoint(words_of(box)) for box in boxes)

    def is_bold(boxes: list[Box]) -> bool:
        return all(any(one.node.is_bold for one in box.walk()) for box in boxes if box.size)

    usual = body[-1]
    is_one_line = _is_one_line(cells)
    if is_one_line != _is_one_line(usual) or any(cell.pieces > 2 for cell in cells):
        return False
    if any(cell.images or (cell.is_heading and usual[0].is_heading) for cell in cells):
        return False
    has_figures = len(body) > 1 and any(
        all(any(map(str.isdigit, text_of(one[x]))) for one in body)
        and not any(map(str.isdigit, text_of(cell)))
        and cell.size
        for x, cell in enumerate(cells)
    )
    return (
        (is_marked(_around(cells)) and not is_marked(_around(usual)))
        or (is_bold(cells) and not is_bold(usual))
        or (has_figures and is_one_line and not row.linked)
    )


def _is_one_line(cells: list[Box]) -> bool:
    return len({cell.node.left for cell in cells}) > len(cells) / 2


def _around(cells: list[Box]) -> list[Box]:
    return [*cells, *islice(cells[0].outwards(), 1, 3)]

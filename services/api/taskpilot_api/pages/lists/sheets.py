"""A list's items as a table whose columns keep their names from one reading to the next."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice

from taskpilot.values import Table
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.pages.lists.boxes import Box, text_of, word_set
from taskpilot_api.pages.lists.columns import Aligner, Column
from taskpilot_api.pages.lists.meanings import look_of, words_of
from taskpilot_api.pages.lists.naming import is_idle, name_of, title_among, title_name
from taskpilot_api.pages.lists.places import before
from taskpilot_api.pages.lists.records import Reader
from taskpilot_api.pages.structured import Things

_SAMPLE = 40
_HEAD_WORDS = word_set("head header headers heading headings thead th hdr hd titles labels")


class CardSheet:
    """Columns for items whose values have to be found and named."""

    def __init__(self, items: list[Box], nested: Collection[Box]) -> None:
        self._reader = Reader(items[:_SAMPLE], nested)
        self._aligner = Aligner()
        self._judged: set[Column] = set()
        self._title: Column | None = None
        self._names: dict[Column | str, str] = {}
        """A string stands for a column that is not drawn as text, such as the link."""

    def fill(
        self, items: list[Box], nested: Collection[Box], sections: list[str], things: Things
    ) -> tuple[Table, list[str]]:
        """The rows, and where each leads."""
        records = [self._reader.read(item, nested) for item in items]
        placed = self._aligner.place([record.values for record in records])
        new = [column for column in self._aligner.columns if column not in self._judged]
        if not self._judged:
            self._title = title_among([one for one in new if not is_idle(one)], len(items))
        self._judged.update(new)
        known = [
            things.about(record.link, row.get(self._title, "") if self._title else "")
            for record, row in zip(records, placed, strict=True)
        ]
        self._name_columns(_worth_keeping(new, placed), placed, known)
        extras = [
            {"Section": section, "Link": record.link, "Image": record.image}
            for record, section in zip(records, sections, strict=True)
        ]
        for extra, facts in zip(extras, known, strict=True):
            extra |= {name: text for name, text in facts.items() if not extra.get(name)}
        taken = {*self._names.values(), *(("Name", "Title") if self._title else ())}
        offered = dict.fromkeys(name for extra in extras for name in extra if extra[name])
        self._add((name, name) for name in offered if name not in taken)
        rows = [
            [
                extra.get(key, "") if isinstance(key, str) else row.get(key, "")
                for key in self._names
            ]
            for row, extra in zip(placed, extras, strict=True)
        ]
        return Table(list(self._names.values()), rows), [record.link for record in records]

    def _name_columns(
        self, new: list[Column], rows: list[dict[Column, str]], known: list[dict[str, str]]
    ) -> None:
        names = {
            column: ("" if column.clue.label else _declared(column, rows, known)) or name_of(column)
            for column in new
            if column is not self._title
        }
        if self._title in new and self._title:
            names = {self._title: title_name(self._title, names.values())} | names
        if "Question" in names.values():
            names = {one: name.replace("Description", "Answer") for one, name in names.items()}
        # Of two columns with one name, the fuller has it plain.
        by_claim = sorted(
            names, key=lambda one: (one is not self._title, -one.filled * bool(names[one]))
        )
        unique = unique_names([*self._names.values(), *(names[c] or "Text" for c in by_claim)])
        final = dict(zip(by_claim, unique[len(self._names) :], strict=True))
        self._add((column, final[column]) for column in names)

    def _add(self, named: Iterable[tuple[Column | str, str]]) -> None:
        self._names.update(list(named))


def _worth_keeping(columns: list[Column], rows: list[dict[Column, str]]) -> list[Column]:
    kept: dict[object, Column] = {}
    for column in columns:
        cells = tuple(row.get(column) for row in rows)
        # Pages repeat a value for another size of screen, but two counts can agree by chance.
        is_copy = len(set(cells)) > 2 and not column.clue.label and column.clue.look != "Number"
        key = cells if is_copy else column
        if not is_idle(column) and (key not in kept or column.clue.in_heading):
            kept[key] = column
    return list(kept.values())


def _declared(column: Column, rows: list[dict[Column, str]], known: list[dict[str, str]]) -> str:
    """The name of the property that the page's JSON-LD gives these same values under."""
    pairs = [(row[column], facts) for row, facts in zip(rows, known, strict=True) if column in row]
    names = Counter(name for text, facts in pairs for name in facts if facts[name] == text)
    return next((name for name, times in names.most_common(1) if times > len(pairs) / 2), "")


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
    if any(cell.images or (cell.is_heading and usual[0].is_heading) for cell in cells):
        return False
    has_figures = len(body) > 1 and any(
        all(any(map(str.isdigit, text_of(one[x]))) for one in body)
        and not any(map(str.isdigit, text_of(cell)))
        and cell.size
        for x, cell in enumerate(cells)
    )
    is_one_line = len({cell.node.left for cell in cells}) == len(cells)
    return (
        (is_marked(_around(cells)) and not is_marked(_around(usual)))
        or (is_bold(cells) and not is_bold(usual))
        or (has_figures and is_one_line and not row.linked)
    )


def _around(cells: list[Box]) -> list[Box]:
    return [*cells, *islice(cells[0].outwards(), 1, 3)]

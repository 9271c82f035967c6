"""A list's items as a table whose columns keep their names from one reading to the next."""

from collections import Counter
from collections.abc import Collection, Sequence

from taskpilot.values import Table
from taskpilot_api.pages.grid import unique_names
from taskpilot_api.pages.lists.boxes import Box
from taskpilot_api.pages.lists.columns import Aligner, Column
from taskpilot_api.pages.lists.naming import PLAIN, is_idle, name_of, title_among, title_name
from taskpilot_api.pages.lists.records import Reader
from taskpilot_api.pages.lists.stencils import Row, stencilled
from taskpilot_api.pages.lists.wishes import granted
from taskpilot_api.pages.structured import Things

_SAMPLE = 40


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
        records = self._records(items, nested)
        placed = [record.cells for record in records]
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
        self._names |= {name: name for name in offered if name not in taken}
        rows = [
            [
                extra.get(key, "") if isinstance(key, str) else row.get(key, "")
                for key in self._names
            ]
            for row, extra in zip(placed, extras, strict=True)
        ]
        return Table(list(self._names.values()), rows), [record.link for record in records]

    def _records(self, items: list[Box], nested: Collection[Box]) -> list[Row]:
        def work_out(some: list[Box]) -> list[Row]:
            records = [self._reader.read(item, nested) for item in some]
            placed = self._aligner.place([record.values for record in records])
            pairs = zip(placed, records, strict=True)
            return [Row(cells, record.link, record.image) for cells, record in pairs]

        if nested:
            return work_out(items)
        return stencilled(items, work_out, self._aligner.is_certain, self._reader.rank_of)

    def rename_for(self, wishes: Sequence[str], table: Table) -> Table:
        """Call columns what the user does, in this table and in those to come."""
        named = {name: key for key, name in self._names.items() if isinstance(key, Column)}
        wished = {
            named[name]: wish[0].upper() + wish[1:]
            for wish, name in granted(wishes, named, table).items()
        }
        others = {key: name for key, name in self._names.items() if key not in wished}
        unique = unique_names([*wished.values(), *others.values()])
        self._names |= dict(zip([*wished, *others], unique, strict=True))
        return Table(list(self._names.values()), table.rows)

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
        # Of two columns with one name, the one that says more has it plain.
        by_claim = sorted(
            names,
            key=lambda one: (
                one is not self._title,
                not one.clue.label,
                -_variety(one) * bool(names[one]),
            ),
        )
        unique = unique_names([*self._names.values(), *(names[c] or PLAIN for c in by_claim)])
        final = dict(zip(by_claim, unique[len(self._names) :], strict=True))
        self._names |= {column: final[column] for column in names}


def _variety(column: Column) -> int:
    return column.filled if len({value.text for value in column.examples}) > 1 else 1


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

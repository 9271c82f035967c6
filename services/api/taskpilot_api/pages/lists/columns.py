"""Putting each item's values in the right columns, whichever of them it lacks or adds."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from taskpilot_api.pages.lists.boxes import overlap
from taskpilot_api.pages.lists.meanings import is_sentence, kind_of
from taskpilot_api.pages.lists.values import Value

MAX_COLUMNS = 200

_EXAMPLES = 60
_REMEMBERED = 20_000
_ENOUGH = 2.0
_CLEAR = 1.4
_MOMENTS = {"Date", "Time"}


class Clue(NamedTuple):
    """All that decides a value's column, so that like items are worked out only once."""

    route: str
    slot: str
    is_alone: bool
    """No item has two values on its route, so that the route tells what it is."""
    classes: str
    meaning: str
    label: str
    look: str
    is_sentence: bool
    font: tuple[bool, int]
    colour: int
    length: int
    in_heading: bool
    seen_in: "Column | None"


@dataclass(eq=False)
class Column:
    clue: Clue
    examples: list[Value] = field(default_factory=list)
    filled: int = 0


class Aligner:
    def __init__(self) -> None:
        self.columns: list[Column] = []
        self._seen: dict[tuple[str, str], Column] = {}
        self._crowded: set[str] = set()
        self._known: dict[tuple[Clue, ...], list[Column]] = {}

    def place(self, items: list[list[Value]]) -> list[dict[Column, str]]:
        """The fullest and commonest items go first, and show what belongs in each column."""
        kinds = [
            tuple((one.route, one.label, kind_of(one.text)) for one in values) for values in items
        ]
        times = Counter(kinds)
        for kind in times:
            routes = Counter(route for route, _, _ in kind)
            self._crowded.update(route for route in routes if routes[route] > 1)
        rows: list[dict[Column, str]] = [{} for _ in items]
        ranks = {
            kind: (-sum(route in self._crowded for route, _, _ in kind), -times[kind], -len(kind))
            for kind in times
        }
        for at in sorted(range(len(items)), key=lambda at: ranks[kinds[at]]):
            values = items[at][:MAX_COLUMNS]
            clues = tuple(map(self._clue, values))
            columns = self._known.get(clues) or self._known.setdefault(clues, self._match(clues))
            for value, column in zip(values, columns, strict=True):
                row = rows[at]
                row[column] = f"{row[column]}\n{value.text}" if column in row else value.text
                column.filled += 1
                if len(column.examples) < _EXAMPLES:
                    column.examples.append(value)
                if len(self._seen) < _REMEMBERED:
                    self._seen.setdefault((value.route, value.text), column)
        return rows

    def is_certain(self, filled: Collection[Column]) -> bool:
        """Whether markup alone decided an item's columns, as none that it lacks is marked so."""
        routes = {column.clue.route for column in filled if not column.clue.label}
        lacking = (one.clue for one in self.columns if one not in filled)
        return not any(clue.route in routes and not clue.label for clue in lacking)

    def _clue(self, value: Value) -> Clue:
        node, look = value.box.node, kind_of(value.text)
        return Clue(
            value.route,
            value.slot,
            value.route not in self._crowded,
            " ".join(sorted(value.box.shape.classes)),
            value.meaning,
            value.label.casefold(),
            look,
            is_sentence(value.text),
            (node.is_bold, node.font_size),
            node.colour,
            len(value.text).bit_length(),
            value.in_heading,
            None if look == "Number" else self._seen.get((value.route, value.text)),
        )

    def _match(self, clues: tuple[Clue, ...]) -> list[Column]:
        if len(clues) == len(self.columns) == 1:
            return self.columns[:]
        fits = [[_fit(clue, column) for column in self.columns] for clue in clues]
        pairs = _in_order(fits)
        # Some items put the same fields in another order.
        for y, row in enumerate(fits):
            free = (x for x in range(len(row)) if row[x] > _CLEAR and x not in pairs.values())
            if y not in pairs and (x := max(free, key=row.__getitem__, default=None)) is not None:
                pairs[y] = x
        matched = {y: self.columns[x] for y, x in pairs.items()}
        columns: list[Column] = []
        for y, clue in enumerate(clues):
            column = matched.get(y)
            if column is None and len(self.columns) >= MAX_COLUMNS:
                column = self.columns[-1]
            elif column is None:
                column = Column(clue)
                self.columns.insert(self.columns.index(columns[-1]) + 1 if y else 0, column)
            columns.append(column)
        return columns


def _fit(clue: Clue, column: Column) -> float:
    """Above zero if the value may go in the column."""
    other = column.clue
    if clue.label or other.label:
        return 20 if clue.label == other.label else -1
    steps, other_steps = clue.route.split("/"), other.route.split("/")
    score = 3 if steps == other_steps else 2.2 * overlap(frozenset(steps), frozenset(other_steps))
    if clue.slot and clue.slot == other.slot:
        score = max(score, 2.8)
    score += 0.5 * (steps[-1] == other_steps[-1]) + 0.5 * (clue.classes == other.classes)
    if clue.meaning != other.meaning:
        score -= 3 if clue.meaning and other.meaning else 0.7
    elif clue.meaning:
        score += 2
    is_same_place = clue.is_alone and steps == other_steps
    if clue.look != other.look and not is_same_place and {clue.look, other.look} != _MOMENTS:
        are_both_known = all(one.look or one.is_sentence for one in (clue, other))
        score -= 2.2 if are_both_known and not clue.meaning else 1.3
    elif clue.look and clue.look == other.look:
        score += 1.5
    if clue.in_heading or other.in_heading:
        score += 1.5 if clue.in_heading == other.in_heading else -2
    score -= 0.5 * (clue.font != other.font) + 0.5 * (clue.colour != other.colour)
    score -= 0.15 * abs(clue.length - other.length)
    return score + 2 * (clue.seen_in is column) - _ENOUGH


def _in_order(fits: list[list[float]]) -> dict[int, int]:
    """The pairing of values with columns that fits best while keeping the order of both."""
    width = len(fits[0]) if fits else 0
    best = [[0.0] * (width + 1) for _ in range(len(fits) + 1)]
    for y in reversed(range(len(fits))):
        for x in reversed(range(width)):
            best[y][x] = max(best[y + 1][x + 1] + fits[y][x], best[y + 1][x], best[y][x + 1])
    pairs, y, x = {}, 0, 0
    while y < len(fits) and x < width:
        if fits[y][x] > 0 and best[y][x] == best[y + 1][x + 1] + fits[y][x]:
            pairs[y], y, x = x, y + 1, x + 1
        elif best[y][x] == best[y][x + 1]:
            x += 1
        else:
            y += 1
    return pairs

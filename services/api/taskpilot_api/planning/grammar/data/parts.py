"""What a phrase about rows yields besides steps. `planning.readings` turns these into steps."""

from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from taskpilot.actions import ExtractRows, Transform

Extent = Literal["all", "this page", "shown", "growth", "pages"]
_Step = TypeVar("_Step", ExtractRows, Transform)

_STAGES = ("where", "distinct", "order", "keep", "columns", "without", "renames", "total")
_NO_CHANGE = Transform()
_ANY_ROWS = ExtractRows()


class About(NamedTuple):
    """The rows that have been read already, or else these."""

    read: ExtractRows = _ANY_ROWS


class Reach(NamedTuple):
    """Something said of how far to go for the rows."""

    extent: Extent | None = None
    pages: int | None = None
    first_page: int | None = None
    details: tuple[str, ...] | None = None


class Turn(NamedTuple):
    """As in "go to page 3", which only a read of rows can do."""

    page: int


ALL, PAGES, GROWTH, SHOWN = Reach("all"), Reach("pages"), Reach("growth"), Reach("shown")
THIS_PAGE = Reach("this page")


def stages(step: Transform) -> list[int]:
    """Where its parts come in the order in which a transform applies them."""
    return [
        at for at, part in enumerate(_STAGES) if getattr(step, part) != getattr(_NO_CHANGE, part)
    ]


def refined(step: _Step, more: _Step) -> _Step:
    """With whatever `more` specifies."""
    blank = type(more)()
    changes = {key: value for key, value in asdict(more).items() if value != getattr(blank, key)}
    return replace(step, **changes)


def arranged(*groups: list[Any]) -> list[Any]:
    """Within one phrase, as in "the first 5 rows under $9", word order is not order of work."""
    parts = [part for group in groups for part in group]
    moves: list[Any] = []
    reads: list[Any] = []
    for part in parts:
        if isinstance(part, ExtractRows) and reads and isinstance(reads[-1], ExtractRows):
            reads[-1] = refined(reads[-1], part)
        elif not isinstance(part, Reach | Transform):
            (reads if isinstance(part, About) or part.traits.produces_value else moves).append(part)
    shapes = [part for part in parts if isinstance(part, Transform)]
    chosen = tuple(column.name for shape in shapes for column in shape.columns)
    # "the names, without duplicates" are distinct names.
    shapes = [
        replace(shape, distinct=chosen) if shape.distinct == () else shape for shape in shapes
    ]
    reaches = [part for part in parts if isinstance(part, Reach)]
    return [*moves, *reads, *reaches, *sorted(shapes, key=lambda shape: stages(shape)[:1])]


def about(parts: list[Any]) -> list[Any]:
    return [About(part) if isinstance(part, ExtractRows) else part for part in parts]

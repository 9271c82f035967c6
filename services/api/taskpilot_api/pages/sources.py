"""Whatever on a page holds rows: a table, a grid or a list of like things."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol, TypeVar

from taskpilot.facts import Frame
from taskpilot.values import Table

T = TypeVar("T")


class Reading(NamedTuple):
    """The rows that are drawn at one moment."""

    frame_id: int
    ref: int
    """The smallest element that holds them all."""
    table: Table
    tops: Sequence[int] = ()
    """Each row's distance from the top of the window."""
    links: Sequence[str] = ()
    """Where each row leads, if anywhere."""
    row_refs: Sequence[int] = ()
    """In a list, each row's element. The page knows a table's rows by itself."""
    foot: int = 0
    """How many of the last rows, such as totals, stay put as the others change."""
    is_addition: bool = False
    """It is an element that has come after the one last read, which is still there."""

    def part(self, start: int, stop: int | None) -> "Reading":
        return self.picked(range(len(self.table.rows))[start:stop])

    def picked(self, places: Sequence[int]) -> "Reading":
        def pick(values: Sequence[T]) -> list[T]:
            return [values[at] for at in places] if values else []

        feet = len(self.table.rows) - self.foot
        return self._replace(
            table=Table(self.table.columns, pick(self.table.rows)),
            tops=pick(self.tops),
            links=pick(self.links),
            row_refs=pick(self.row_refs),
            foot=sum(at >= feet for at in places) if self.foot else 0,
        )


class Source(Protocol):
    shape: Literal["table", "list"]
    names: list[str]
    """Its caption and label, then the heading above it."""
    in_margins: bool
    first: Reading

    def read(self, frames: list[Frame]) -> Reading | None:
        """Its rows in a later view: another page, or a part of this one. Even a single row is
        found. A column keeps its name from one reading to the next, and more may turn up."""

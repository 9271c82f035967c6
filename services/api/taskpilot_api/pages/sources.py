"""Whatever on a page holds rows: a table, a grid or a list of like things."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from taskpilot.facts import Frame
from taskpilot.values import Table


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
    is_partial: bool = False


class Source(Protocol):
    shape: Literal["table", "list"]
    names: list[str]
    """Its caption and label, then the heading above it."""
    in_margins: bool
    first: Reading

    def read(self, frames: list[Frame]) -> Reading | None:
        """Its rows in a later view: another page, or a part of this one. Even a single row is
        found. A column keeps its name from one reading to the next, and more may turn up."""

"""Actions that reshape what was read, and hand it over."""

from typing import Annotated, Literal

from msgspec import Meta

from taskpilot.actions.step import (
    MAX_ROWS,
    ExportFormat,
    Name,
    Step,
    Traits,
)
from taskpilot.capabilities import Capability
from taskpilot.shaping import Column, Condition, Order, Total
from taskpilot.targets import Words


class Combine(Step, tag="combine", frozen=True):
    """Stack named tables into one. A name whose optional step failed is passed over."""

    traits = Traits(None, "server", produces_value=True)
    sources: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=20)]


class Transform(Step, tag="transform", frozen=True):
    """Reshape the table named `source`, or else the latest. The parts apply in this order."""

    traits = Traits(None, "server", produces_value=True)
    source: Name | None = None
    where: Annotated[tuple[Condition, ...], Meta(max_length=20)] = ()
    match: Literal["all", "any"] = "all"
    distinct: Annotated[tuple[Words, ...], Meta(max_length=50)] | None = None
    """Keep the first of the rows that agree in these columns; if empty, in all of them."""
    order: Annotated[tuple[Order, ...], Meta(max_length=10)] = ()
    keep: Annotated[int, Meta(ge=-MAX_ROWS, le=MAX_ROWS)] | None = None
    """Keep the first so many rows, or if negative the last."""
    columns: Annotated[tuple[Column, ...], Meta(max_length=1000)] = ()
    """Keep only these, in this order."""
    without: Annotated[tuple[Words, ...], Meta(max_length=50)] = ()
    renames: Annotated[tuple[Column, ...], Meta(max_length=50)] = ()
    total: Total | None = None

    @property
    def columns_named(self) -> list[str]:
        names = [
            *(part.column for part in self.where),
            *(self.distinct or ()),
            *(part.column for part in self.order),
            *(part.name for part in (*self.columns, *self.renames)),
            *self.without,
            *((self.total.column, self.total.by) if self.total else ()),
        ]
        return list(dict.fromkeys(filter(None, names)))


class Export(Step, tag="export", frozen=True):
    """Save the value named `source`, or else the latest one, as a file."""

    traits = Traits(Capability.SAVE_FILES, "server", repeatable=False)
    format: ExportFormat
    source: Name | None = None
    filename: Words | None = None
    for_excel: bool = False
    """Starts CSV and TSV with a byte-order mark, without which Excel garbles accents."""


class CopyToClipboard(Step, tag="copy_to_clipboard", frozen=True):
    """Copy the value named `source`, or else the latest one. Tables paste into cells."""

    traits = Traits(Capability.CLIPBOARD, "server")
    source: Name | None = None
    format: Literal["csv", "tsv", "json", "markdown", "text"] = "text"

"""The values that steps produce and that later steps can name."""

from typing import Any

from msgspec import Struct


class Table(Struct, tag_field="kind", tag="table", omit_defaults=True):
    """Cells as the page displays them. Column names are unique, and no row is ragged."""

    columns: list[str]
    rows: list[list[str]]
    data: Any = None
    """If it was read to a JSON Schema, the JSON that fits that schema."""

    def extend(self, other: "Table") -> None:
        """Add rows, with their cells under the columns of the same names."""
        if new := [name for name in other.columns if name not in self.columns]:
            self.columns = self.columns + new
            self.rows = [row + [""] * len(new) for row in self.rows]
        if other.columns == self.columns:
            self.rows += other.rows
            return
        for row in other.rows:
            cells = dict(zip(other.columns, row, strict=True))
            self.rows.append([cells.get(name, "") for name in self.columns])


class Text(Struct, tag_field="kind", tag="text", omit_defaults=True):
    text: str
    is_markdown: bool
    data: Any = None
    """If it was read to a JSON Schema, the JSON that fits that schema."""


Value = Table | Text

"""The values that steps produce and that later steps can name."""

from msgspec import Struct


class Table(Struct, tag_field="kind", tag="table"):
    """Cells as the page displays them. Column names are unique, and no row is ragged."""

    columns: list[str]
    rows: list[list[str]]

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


class Text(Struct, tag_field="kind", tag="text"):
    text: str
    is_markdown: bool


Value = Table | Text

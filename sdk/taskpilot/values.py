"""The values that steps produce and that later steps can name."""

from msgspec import Struct


class Table(Struct, tag_field="kind", tag="table"):
    """Cells as the page displays them. Column names are unique, and no row is ragged."""

    columns: list[str]
    rows: list[list[str]]


class Text(Struct, tag_field="kind", tag="text"):
    text: str
    is_markdown: bool


Value = Table | Text

"""What a person can see of a document, line by line, from which the server writes its outline."""

from typing import Literal

from msgspec import Struct

AreaKind = Literal[
    "page",
    "main",
    "header",
    "navigation",
    "sidebar",
    "footer",
    "form",
    "table",
    "popup",
    "dialog",
    "modal",
    "alert",
    "frame",
]


class Area(Struct):
    kind: AreaKind
    outer: int
    """The place in the list of the area around it, which comes earlier."""
    name: str
    """For a frame, which has one empty line, the `seat` of the document that it shows."""


class Usable(Struct, array_like=True, gc=False):
    """Something to click or to fill in."""

    ref: int
    role: str
    name: str
    address: str = ""
    """Where a link leads, or where a button sends its form."""
    states: str = ""
    value: str = ""
    """Empty for a password, a card number or a one-time code."""
    hint: str = ""
    options: list[str] = []
    is_password: bool = False


class SeenLine(Struct, array_like=True, gc=False):
    """A block of text, a table's row or a card. A tab in its text stands between two cells."""

    area: int
    level: int
    """That of a heading, or else 0."""
    is_in_view: bool
    parts: list[str | Usable]


class Seen(Struct):
    lines: list[SeenLine]
    areas: list[Area]
    seat: str = ""
    """Which frame of which frame it is in. Empty for the tab's own document."""
    inherited_origin: str = ""
    """That of a document with no address of its own."""
    limit: str = ""
    """The limit at which reading stopped, if it did."""

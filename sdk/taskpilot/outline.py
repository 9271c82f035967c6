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
    "raised",
    "alert",
    "frame",
]
"""What is `raised` lies above a modal dialog without being in it, as its dropdown's list may."""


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
    """Where a link leads, or where a button sends its form, as the page writes it."""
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
    url: str = ""
    """What its addresses are relative to."""
    seat: str = ""
    """Which frame of which frame it is in. Empty for the tab's own document."""
    origin: str = ""
    """Only where its address does not tell it, as in a sandboxed frame or one with no address."""
    limit: str = ""
    """The limit at which reading stopped, if it did."""

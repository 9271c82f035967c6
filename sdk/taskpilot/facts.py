"""What the extension reports about a page. It observes; the server judges."""

from typing import Annotated

from msgspec import Meta, Struct

from taskpilot.outline import Seen
from taskpilot.surroundings import Surroundings
from taskpilot.tree import TreeNode

Span = Annotated[int, Meta(ge=1, le=65_534)]


class RichCell(Struct, array_like=True):
    """A cell that is a heading, is bold or spans others. Any other is sent as a bare string."""

    text: str
    is_heading: bool
    is_bold: bool
    column_span: Span
    row_span: Span


class HtmlTable(Struct):
    """A `<table>`, or an element with the role of one."""

    names: list[str]
    """Its caption and label, then the heading above it."""
    rows: list[list[str | RichCell]]
    head_rows: int
    """How many of the rows are in `<thead>`."""

    abuts_previous: bool
    """It is as tall as the table before it, and starts where that one ends on the right."""
    is_presentation: bool
    nested_share: float
    """The share of its text that lies in tables inside it."""
    in_margins: bool
    """It is inside navigation, a sidebar or a page's header or footer."""
    ref: int = 0
    foot_rows: int = 0
    tops: list[int] = []
    """If it is being scrolled through, each row's distance from the top of the window."""
    links: list[str] = []
    """If they were asked for, where each row leads."""


class Link(Struct, array_like=True):
    url: str
    text: str
    is_visible: bool


class Image(Struct, array_like=True):
    url: str
    alt: str
    width: int
    height: int


class Frame(Struct, kw_only=True):
    """Facts about one document in the tab. Only those that were asked for are filled in."""

    url: str
    language: str
    frame_id: int = 0
    title: str = ""
    tables: list[HtmlTable] = []
    tree: TreeNode | None = None
    json_ld: list[str] = []
    controls: Surroundings | None = None
    text: str = ""
    markup: str = ""
    links: list[Link] = []
    images: list[Image] = []
    metadata: list[tuple[str, str]] = []
    outline: Seen | None = None


class PageSurvey(Struct, forbid_unknown_fields=True):
    """Counts that say which commands suit a page. It holds none of the page's text."""

    table_rows: int
    cards: int
    paragraph_characters: int
    emails: int
    phones: int
    links: int
    images: int
    fields: int

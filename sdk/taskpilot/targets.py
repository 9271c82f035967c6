"""How a step says which element it means."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Words = Annotated[str, Meta(min_length=1, max_length=200)]
Position = Annotated[int, Meta(ge=-1, le=1000)]
Digest = Annotated[str, Meta(min_length=1, max_length=8)]

Role = Literal[
    "button",
    "link",
    "tab",
    "menuitem",
    "option",
    "item",
    "image",
    "heading",
    "expander",
    "field",
    "textbox",
    "searchbox",
    "dropdown",
    "checkbox",
    "radio",
    "slider",
    "spinner",
]
Region = Literal[
    "row", "section", "form", "dialog", "table", "header", "footer", "navigation", "sidebar"
]


class _Description(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Scope(_Description, frozen=True):
    """A part of the page. A `row` is any repeated thing, or whatever lies beside the name."""

    kind: Region
    name: Words | None = None
    position: Position | None = None


class Marks(_Description, frozen=True):
    """What an element was seen to be, by which it is known again after a redesign."""

    origin: Annotated[str, Meta(max_length=300)]
    """That of its frame. It is never looked for on any other."""
    tag: Words | None = None
    """Without it, the element was never seen, and only its description and row can find it."""
    language: Words | None = None
    sends_to: Annotated[str, Meta(max_length=300)] | None = None
    """The origin to which its form is sent, if that is another."""

    # Signals. Each is kept only if it was not numbered or generated, and no rival shared it.
    type: Words | None = None
    field_name: Words | None = None
    id: Words | None = None
    test_id: Words | None = None
    autocomplete: Words | None = None
    placeholder: Words | None = None
    link: Words | None = None
    """Its path, and a digest of the rest."""
    icon: Words | None = None

    # Surroundings.
    frame: Digest | None = None
    region: Region | None = None
    form: Digest | None = None
    heading: Words | None = None
    row: Words | None = None
    """The whole of the text that names its row."""
    column: Words | None = None
    cell: Annotated[int, Meta(ge=0, le=100)] | None = None
    """The place of that text among the row's, from 0."""
    cells: Words | None = None
    """Digests of the row's other texts, with spaces between."""
    layout: Words | None = None
    """How its row was built. A place among the texts means nothing in a row built otherwise."""
    is_echoed: bool = False
    """Its row's name stood in other rows too."""
    beside: Digest | None = None
    """The text nearest to it, where the page does not show whether that names its row."""

    # For an element that its description does not single out.
    twins: Annotated[int, Meta(ge=2)] | None = None
    """How many fitted it."""
    nearby: Digest | None = None
    trace: Digest | None = None
    """Its numbered ids, which prove nothing, but can contradict a `position`."""


class Target(_Description, frozen=True):
    """An element, by what a person would say of it or by a CSS selector."""

    name: Words | None = None
    role: Role | None = None
    """`item` is a result, card or row; `expander` opens a section; `field` is any kind of field."""
    position: Position | None = None
    """Its place among the equally good matches: 1 is first, -1 last."""
    within: Scope | None = None
    literal: Words | None = None
    """The whole description, such as "Copy link". An element of just this name is preferred."""
    selector: Annotated[str, Meta(min_length=1, max_length=1000)] | None = None
    marks: Marks | None = None
    """It was pinned to an element that a model or a recording chose, and is matched strictly."""

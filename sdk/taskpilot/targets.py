"""How a step says which element it means."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Words = Annotated[str, Meta(min_length=1, max_length=200)]
Position = Annotated[int, Meta(ge=-1, le=1000)]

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

"""A form's fields as the extension reports them, and the values that it is sent for them."""

from typing import Literal

from msgspec import Struct

FieldKind = Literal[
    "text",
    "email",
    "tel",
    "url",
    "number",
    "search",
    "password",
    "date",
    "textarea",
    "select",
    "combobox",
    "radio",
    "checkbox",
    "file",
    "other",
]


class Field(Struct, kw_only=True):
    """A field that a person could see and change. What it holds stays in the browser."""

    ref: int
    """Names the field to its frame, until the fields are read again."""
    form: int
    """Fields with the same number belong to one form."""
    form_names: str = ""
    """What the markup calls that form: its name, id, role, classes and the end of its address."""
    kind: FieldKind
    label: str = ""
    """The label that the markup gives it. A group of radio buttons is one field."""
    nearby: str = ""
    """The text that stands just before it."""
    following: str = ""
    """The text that stands just after it."""
    placeholder: str = ""
    title: str = ""
    section: str = ""
    """The legend or heading above it."""
    name: str = ""
    id: str = ""
    classes: str = ""
    autocomplete: str = ""
    pattern: str = ""
    max_length: int | None = None
    options: list[str] = []
    has_suggestions: bool = False
    """It is a text box that offers a list as it is typed in."""
    is_required: bool = False
    is_filled: bool = False
    is_focused: bool = False


class FrameFields(Struct, kw_only=True):
    frame_id: int
    url: str
    language: str
    is_withheld: bool
    """It is from another origin and was not named, so it may not be given a profile's values."""
    fields: list[Field]


class Entry(Struct, kw_only=True, frozen=True, omit_defaults=True):
    """A value in each form that some kind of field could want. The field picks among them."""

    text: str
    spellings: tuple[str, ...] = ()
    """Other ways to write it, best first: for options, and for masks that refuse `text`."""
    codes: tuple[str, ...] = ()
    """Still more ways, for options alone: typed, Virginia may be someone's name and not VA."""
    parts: tuple[str, ...] = ()
    """Its items, if it reads as a list, for a field that takes several."""
    dates: tuple[str, ...] = ()
    """As YYYY-MM-DD, or YYYY-MM for a month. If there are two, the day-first reading leads."""
    time: str | None = None
    """As HH:MM or HH:MM:SS."""
    checked: bool | None = None
    """What it means to a checkbox or a switch."""
    is_state: bool = False
    """It is only that, so it is meant for no other kind of field."""
    secret: str | None = None
    """The name of a secret to type in place of `text`."""
    is_private: bool = False
    """No report may repeat it."""
    goes_first: bool = False
    """It is typed before the text that the field holds, which stays."""

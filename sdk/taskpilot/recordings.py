"""What the extension sees while a user does a job, and the review of the steps made of it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from taskpilot.actions import Url
from taskpilot.targets import Target, Words

MAX_GESTURES = 1000
MAX_RECORDED_BYTES = 2 * 2**20
MAX_RECORDED_MINUTES = 60


class TouchedField(Struct, frozen=True):
    id: int
    target: Target
    kind: Literal["text", "lines", "list", "select", "state", "scale"]
    """A `list` is any dropdown but the browser's own, and a `state` is ticked or not."""


class Touch(Struct, frozen=True):
    """How a click or a key bears on a field."""

    field: TouchedField
    place: Literal["face", "beside", "option", "calendar", "floating"]
    """The last three lie apart from the field, in what may be its popup."""
    text: str = ""
    """That of the option, or whatever else in the popup, was clicked or highlighted."""
    takes_several: bool = False


class _Gesture(Struct, tag_field="gesture", kw_only=True, frozen=True, forbid_unknown_fields=True):
    at: float = 0
    """In milliseconds. A field's value is reported late, with the time of its cause."""
    tab: int = 0


class Clicked(_Gesture, tag="clicked", frozen=True):
    target: Target
    button: Literal["main", "right", "new_tab", "key"] = "main"
    looks: Literal["control", "inviting", "plain"] = "control"
    touch: Touch | None = None
    opener: Target | None = None
    """What the pointer passed over to open the menu that it is in."""


class Pressed(_Gesture, tag="pressed", frozen=True):
    """A key that types nothing."""

    key: Annotated[str, Meta(min_length=1, max_length=20)]
    modifiers: tuple[Literal["Control", "Alt", "Shift", "Meta"], ...] = ()
    target: Target | None = None
    touch: Touch | None = None


class Changed(_Gesture, tag="changed", frozen=True):
    """What a field holds after the gesture before this one, or after typing."""

    field: TouchedField
    value: str | bool | list[str] = ""
    is_typed: bool = False
    shown: tuple[str, ...] = ()
    """The lines that are drawn in and around it."""
    secret: Words | None = None
    """The name of what it holds, in place of the value."""


class Uploaded(_Gesture, tag="uploaded", frozen=True):
    target: Target
    names: tuple[str, ...]


class Answered(_Gesture, tag="answered", frozen=True):
    """The page opened a `confirm` or a `prompt`."""

    accepted: bool
    reply: str | None = None


class Followed(_Gesture, tag="followed", frozen=True):
    """What came of the latest gesture. `steering` is the page sending a form or moving on."""

    by: Literal["reaction", "double", "slip", "chooser", "steering", "download"]


class Arrived(_Gesture, tag="arrived", frozen=True):
    how: Literal["link", "address", "history", "reload"]
    page: int
    """A fingerprint of the address, which is itself kept only if the user gave it."""
    url: Url = ""


class TabOpened(_Gesture, tag="tab_opened", frozen=True):
    url: Url
    by_page: bool = True


class TabClosed(_Gesture, tag="tab_closed", frozen=True):
    pass


Obstacle = Literal[
    "drag", "canvas", "keys", "other_tab", "chooser", "closing", "secret_prompt", "unreadable"
]


class Missed(_Gesture, tag="missed", frozen=True):
    """Something that cannot be done again."""

    what: Obstacle
    name: str = ""


Gesture = (
    Clicked
    | Pressed
    | Changed
    | Uploaded
    | Answered
    | Followed
    | Arrived
    | TabOpened
    | TabClosed
    | Missed
)


class Recording(Struct, frozen=True, forbid_unknown_fields=True):
    url: Url
    tab: int
    titles: dict[str, str]
    """By tab."""
    gestures: Annotated[list[Gesture], Meta(max_length=2 * MAX_GESTURES)]
    """The last ones come in while a recording stops, so it can pass its limit."""


class Line(Struct, frozen=True):
    """A step in words, or else a warning of something that was done there and is no step."""

    label: str
    is_step: bool = True
    value: str | None = None
    advice: str | None = None
    needs_secret: bool = False


class Keeping(Struct, frozen=True, forbid_unknown_fields=True):
    recording: Recording
    name: Annotated[str, Meta(max_length=200)]
    dropped: frozenset[int] = frozenset()
    """Places among the lines of the review, from 0."""

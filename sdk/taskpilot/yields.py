"""What the extension gives back for an operation that succeeded."""

from typing import Literal

from msgspec import Struct

from taskpilot.facts import Frame
from taskpilot.fields import FrameFields
from taskpilot.results import Failure
from taskpilot.surroundings import Surroundings
from taskpilot.targets import Target


class _Yield(Struct, tag_field="kind"):
    pass


class Done(_Yield, tag="done"):
    pass


class Scrolled(_Yield, tag="scrolled"):
    pixels: int


class Observed(_Yield, tag="observed"):
    frames: list[Frame]
    """The top document, then each frame that is shown."""


class Waited(_Yield, tag="waited"):
    changed: bool


class Captured(_Yield, tag="captured"):
    png: bytes


class Acted(_Yield, tag="acted"):
    summary: str
    """What was seen to happen."""
    is_private: bool = False
    """It typed into a password field."""
    downloads: list[str] = []
    """The paths of the files that it brought."""


class FieldsRead(_Yield, tag="fields_read"):
    frames: list[FrameFields]


class FieldsSet(_Yield, tag="fields_set"):
    faults: list[str | None]
    """For each entry, why its field did not take it."""


class ProfileRead(_Yield, tag="profile_read"):
    details: dict[str, str]


class BarrierSought(_Yield, tag="barrier_sought"):
    barrier: Literal["login", "captcha"] | None


class ListSurveyed(_Yield, tag="list_surveyed"):
    surroundings: Surroundings


class ListMoved(_Yield, tag="list_moved"):
    frames: list[Frame]
    has_changed: bool
    is_continued: bool = False
    """The rows that were there are still there, and only what follows them is given."""
    scrolled: int = 0
    """Added to a row's distance from the top of the window, this gives its place in the list."""


class Visited(_Yield, tag="visited"):
    pages: list[tuple[Frame | None, Failure | None]]


class Pinned(_Yield, tag="pinned"):
    targets: list[Target | None]
    """None for an element that has left the page."""


Yield = (
    Done
    | Scrolled
    | Observed
    | Waited
    | Captured
    | Acted
    | FieldsRead
    | FieldsSet
    | ProfileRead
    | BarrierSought
    | ListSurveyed
    | ListMoved
    | Visited
    | Pinned
)

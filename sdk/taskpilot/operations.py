"""The closed vocabulary that the extension carries out, and what each operation yields."""

from typing import Literal

from msgspec import Struct

from taskpilot.actions import ScrollDirection
from taskpilot.facts import Frame

Sense = Literal["tables", "text", "markup", "links", "images", "metadata"]


class _Operation(Struct, tag_field="op", frozen=True):
    pass


class OpenTab(_Operation, tag="open_tab", frozen=True):
    """Load an address in a new tab, which is closed when the run ends."""

    url: str


class LoadUrl(_Operation, tag="load_url", frozen=True):
    url: str


class ScrollPage(_Operation, tag="scroll", frozen=True):
    direction: ScrollDirection
    amount: float
    unit: Literal["screens", "pixels"]


class Observe(_Operation, tag="observe", frozen=True):
    senses: tuple[Sense, ...]


class AwaitChange(_Operation, tag="await_change", frozen=True):
    """Wait for the page to differ from when it was last observed, while it may still be loading."""

    grace_ms: int
    """How long after loading, or after an action, an idle page may yet change."""
    limit_ms: int


class CaptureTab(_Operation, tag="capture_tab", frozen=True):
    pass


class SaveFile(_Operation, tag="save_file", frozen=True):
    """Download one of the run's files from the server."""

    file_id: str
    name: str


class WriteClipboard(_Operation, tag="write_clipboard", frozen=True):
    text: str


Operation = (
    OpenTab | LoadUrl | ScrollPage | Observe | AwaitChange | CaptureTab | SaveFile | WriteClipboard
)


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


Yield = Done | Scrolled | Observed | Waited | Captured

"""The closed vocabulary that the extension carries out."""

from typing import Literal

from msgspec import Struct

from taskpilot.actions import ScrollDirection
from taskpilot.fields import Entry
from taskpilot.runs import Attachment
from taskpilot.surroundings import ListPlace
from taskpilot.targets import Scope, Target

Sense = Literal[
    "tables",
    "row_links",
    "tree",
    "json_ld",
    "controls",
    "text",
    "markup",
    "links",
    "images",
    "metadata",
    "outline",
]


class _Operation(Struct, tag_field="op", frozen=True):
    pass


class LoadInNewTab(_Operation, tag="load_in_new_tab", frozen=True):
    """Load an address in a new tab. If that is the run's first, its tabs close when it ends."""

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
    full_page: bool


class SaveFile(_Operation, tag="save_file", frozen=True):
    """Download one of the run's files from the server."""

    file_id: str
    name: str


class WriteClipboard(_Operation, tag="write_clipboard", frozen=True):
    text: str


class Travel(_Operation, tag="travel", frozen=True):
    to: Literal["back", "forward", "reload"]


class ShowTab(_Operation, tag="show_tab", frozen=True):
    named: str | None
    position: int | None


class DropTab(_Operation, tag="drop_tab", frozen=True):
    pass


class AwaitTarget(_Operation, tag="await_target", frozen=True):
    target: Target | None
    gone: bool
    seconds: float


class ClickOn(_Operation, tag="click", frozen=True):
    target: Target
    manner: Literal["single", "double", "right"]
    dialog: Literal["accept", "dismiss"] | None
    reply: str | None
    expands: bool | None
    may_be_absent: bool = False
    """So it is not waited for long."""


class SetField(_Operation, tag="set_field", frozen=True):
    target: Target | None
    entry: Entry
    picks: bool


class SubmitForm(_Operation, tag="submit", frozen=True):
    within: Scope | None


class PressKey(_Operation, tag="press", frozen=True):
    key: str
    modifiers: tuple[str, ...]
    target: Target | None


class HoverOver(_Operation, tag="hover", frozen=True):
    target: Target


class GiveFiles(_Operation, tag="give_files", frozen=True):
    target: Target | None
    files: list[Attachment]


class FetchFiles(_Operation, tag="fetch_files", frozen=True):
    target: Target
    suffixes: tuple[str, ...]
    every: bool


class ReadFields(_Operation, tag="read_fields", frozen=True):
    within: Scope | None


class SetFields(_Operation, tag="set_fields", frozen=True):
    """Fill fields by their `ref`. One that refuses its entry is put back as it was."""

    frame_id: int
    entries: list[tuple[int, Entry]]


class ReadProfile(_Operation, tag="read_profile", frozen=True):
    name: str | None


class SeekBarrier(_Operation, tag="seek_barrier", frozen=True):
    """Look for a sign-in form or a CAPTCHA that stands in the page's way."""


ListMove = Literal["top", "sweep", "end", "click", "follow", "wait", "finish"]


class SurveyList(_Operation, tag="survey_list", frozen=True):
    place: ListPlace


class MoveList(_Operation, tag="move_list", frozen=True):
    """Bring other rows into a list, wait for them, and observe them.

    `top` and `sweep` scroll a list that draws only what is in view: to its start, and on past the
    last row drawn. `end` scrolls to where more may load. `follow` is a click on a link. `wait`
    gives an earlier move more time, and `finish` only as much as the page shows that it needs.
    """

    place: ListPlace
    move: ListMove
    senses: tuple[Sense, ...]
    control: int | None = None
    is_windowed: bool = False


class TurnPage(_Operation, tag="turn_page", frozen=True):
    frame_id: int
    control: int


class VisitPages(_Operation, tag="visit_pages", frozen=True):
    """Observe pages in background tabs. Those of another site need approval."""

    urls: list[str]
    senses: tuple[Sense, ...]


class PinElements(_Operation, tag="pin_elements", frozen=True):
    """Describe elements, each given by its frame and its `ref`, so that they can be found again."""

    elements: list[tuple[int, int]]
    sentence: str
    """Its words are preferred for naming an element's row or section."""


Operation = (
    LoadInNewTab
    | LoadUrl
    | ScrollPage
    | Observe
    | AwaitChange
    | CaptureTab
    | SaveFile
    | WriteClipboard
    | Travel
    | ShowTab
    | DropTab
    | AwaitTarget
    | ClickOn
    | SetField
    | SubmitForm
    | PressKey
    | HoverOver
    | GiveFiles
    | FetchFiles
    | ReadFields
    | SetFields
    | ReadProfile
    | SeekBarrier
    | SurveyList
    | MoveList
    | TurnPage
    | VisitPages
    | PinElements
)

"""The JSON messages on a device's WebSocket."""

from msgspec import Struct

from taskpilot.consent import Gate
from taskpilot.operations import Operation
from taskpilot.results import Failure
from taskpilot.runs import RunStatus, TabState
from taskpilot.yields import Yield

PROTOCOL_VERSION = 1
MAX_MESSAGE_BYTES = 96 * 2**20

CLOSE_UNPAIRED = 4401
CLOSE_WRONG_VERSION = 4426


class _Message(Struct, tag_field="type"):
    pass


class Hello(_Message, tag="hello"):
    """The first message. It carries the token because a browser's socket cannot set headers."""

    token: str
    protocol: int


class Ping(_Message, tag="ping"):
    """Keeps the service worker, which is stopped after 30 idle seconds, alive."""


class Report(_Message, tag="report"):
    """The outcome of one operation. A failure ends its segment."""

    segment_id: str
    tab: TabState | None
    facts: Yield | None
    failure: Failure | None


DeviceMessage = Hello | Ping | Report


class Welcome(_Message, tag="welcome"):
    unfinished: dict[str, RunStatus]
    """The device's unfinished runs. It lets go of any others that it holds."""


class BoundSecret(Struct):
    name: str
    value: str
    origin: str


class Mandate(Struct):
    """What the run may do. A paired browser believes only the gates that were approved in it."""

    approved: list[Gate]
    approves_all: bool
    is_own_sentence: bool
    """Rules made the plan from the user's words, so an element's wording may be trusted."""
    secrets: list[BoundSecret]
    series_id: str | None
    """The run is a row of this series, whose approval may cover its gates."""


class Segment(_Message, tag="segment"):
    """Operations to carry out in order, with one report for each."""

    id: str
    run_id: str
    tab_id: int | None
    origin: str | None
    """If set, the tab must still be on this origin when the segment starts."""
    step: int
    """The index of the first operation's step. Each later operation is the next step's."""
    mandate: Mandate
    operations: list[Operation]


class RunChanged(_Message, tag="run_changed"):
    run_id: str
    status: RunStatus


ServerMessage = Welcome | Segment | RunChanged

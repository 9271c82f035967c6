"""A run, as it is asked for and as it is read back."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from taskpilot.actions import Url
from taskpilot.capabilities import Capability
from taskpilot.consent import Approval
from taskpilot.models import ModelCall
from taskpilot.plan import ActionPlan, Budget, Planner
from taskpilot.results import StepResult
from taskpilot.values import Value

MAX_COMMAND_LENGTH = 2000
MAX_ATTACHED_BYTES = 25 * 2**20
# Stands for a password in a stored command.
MASK = "••••••"

AgentName = Annotated[str, Meta(max_length=100)]
RunStatus = Literal["running", "awaiting_confirmation", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[RunStatus, ...] = ("running", "awaiting_confirmation")


class TabState(Struct, frozen=True):
    id: Annotated[int, Meta(ge=0, lt=2**31)]
    url: str
    title: str


class Attachment(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=255)]
    media_type: Annotated[str, Meta(max_length=255)]
    content: bytes


class RunRequest(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Give a `command` or a `plan`, and a `url` to open or (from the extension) an open `tab`."""

    command: str = ""
    plan: ActionPlan | None = None
    url: Url | None = None
    tab: TabState | None = None
    device_id: Annotated[str, Meta(max_length=64)] | None = None
    """A paired browser. The default is the caller's browser, or else TaskPilot's own."""
    capabilities: frozenset[Capability] | None = None
    """Refuses any plan that needs more than these."""
    budget: Budget = Budget()
    approve_all: bool = False
    """Approves every gate in advance. Only TaskPilot's own browser allows it."""
    show: bool = False
    """Gives TaskPilot's own browser a window."""
    profile: Annotated[dict[str, str], Meta(max_length=200)] | None = None
    """Details by HTML autocomplete token, in place of those saved in the extension. Not stored."""
    secrets: Annotated[dict[str, str], Meta(max_length=50)] = {}
    """Values by name, which can be typed only on the origin of `url`. Not stored."""
    attachments: Annotated[list[Attachment], Meta(max_length=20)] = []
    """Files for `upload_file`. Not stored."""
    model: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    """A provider, a model or `provider:model`, in place of the server's own; or `none`."""
    agent: AgentName = ""
    """Whose memory the run uses and adds to. The default is the user's own."""
    values: Annotated[dict[str, str], Meta(max_length=100)] = {}
    """By name, the parameters of the routine that the command names."""
    fresh: bool = False
    """Has a model plan the command even if rules or a routine fit it."""
    schema: dict[str, Any] | None = None
    """A JSON Schema. The command then says what to read from the page into JSON that fits it."""


class Choice(Struct, forbid_unknown_fields=True):
    position: Annotated[int, Meta(ge=1, le=1000)]
    """Which of the equally good matches was meant."""


class RunFile(Struct, frozen=True):
    id: str
    name: str
    media_type: str
    size: int


class StepState(Struct, frozen=True):
    action: str
    label: str
    results: list[StepResult]
    """Every attempt, oldest first."""
    progress: str | None = None
    """How far a long step has got."""


class RunSummary(Struct):
    id: str
    command: str
    status: RunStatus
    url: str
    device_id: str
    tab_id: int | None
    planned_by: Planner | None
    tokens: int
    cost: float | None
    """In US dollars. It is null if a model whose price is not known was used."""
    duration_ms: int
    error: str | None
    created_at: datetime
    series_id: str | None
    """The series that it is a row of."""


class Run(RunSummary):
    final_url: str | None
    plan: ActionPlan | None
    steps: list[StepState]
    current_step: int
    """The index of the step in hand, or of the one at which the run stopped."""
    approval: Approval | None
    result: Value | None
    """The latest value that a step produced, even if a later step failed."""
    result_size: int
    """Rows or characters in the whole result, however much of it was asked for."""
    files: list[RunFile]
    calls: list[ModelCall]
    memory_note: str | None
    """Whether what a model planned was kept as a routine, and if not, why."""

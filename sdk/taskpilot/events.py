"""A run's history, in the order that it happened."""

from msgspec import Struct

from taskpilot.consent import Approval
from taskpilot.plan import Planner
from taskpilot.results import StepResult
from taskpilot.runs import RunStatus


class _Event(Struct, tag_field="event", frozen=True):
    pass


class Planned(_Event, tag="planned", frozen=True):
    planned_by: Planner
    labels: list[str]


class StepStarted(_Event, tag="step_started", frozen=True):
    index: int


class StepProgressed(_Event, tag="step_progressed", frozen=True):
    index: int
    summary: str


class StepFinished(_Event, tag="step_finished", frozen=True):
    result: StepResult


class ApprovalNeeded(_Event, tag="approval_needed", frozen=True):
    approval: Approval


class Approved(_Event, tag="approved", frozen=True):
    approval_id: str


class Finished(_Event, tag="finished", frozen=True):
    status: RunStatus
    error: str | None


Event = Planned | StepStarted | StepProgressed | StepFinished | ApprovalNeeded | Approved | Finished

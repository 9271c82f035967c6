"""A run's history, in the order that it happened."""

from msgspec import Struct

from taskpilot.consent import Approval
from taskpilot.models import ModelCall
from taskpilot.plan import Planner
from taskpilot.results import StepResult
from taskpilot.runs import RunStatus


class _Event(Struct, tag_field="event", frozen=True):
    pass


class Planned(_Event, tag="planned", frozen=True):
    """The whole plan as it now stands. It comes again when a model adds to it or mends it."""

    planned_by: Planner
    labels: list[str]


class ModelAsked(_Event, tag="model_asked", frozen=True):
    purpose: str


class ModelAnswered(_Event, tag="model_answered", frozen=True):
    call: ModelCall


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


Event = (
    Planned
    | ModelAsked
    | ModelAnswered
    | StepStarted
    | StepProgressed
    | StepFinished
    | ApprovalNeeded
    | Approved
    | Finished
)

"""A plan, and the budget that bounds the run which carries it out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from taskpilot.actions import Action, Detail, ExtractRows, Fill
from taskpilot.capabilities import Capability

MAX_PLAN_STEPS = 100

Planner = Literal["rules", "memory", "model", "agent"]


class ActionPlan(Struct, frozen=True, forbid_unknown_fields=True):
    steps: Annotated[tuple[Action, ...], Meta(min_length=1, max_length=MAX_PLAN_STEPS)]

    @property
    def capabilities(self) -> set[Capability]:
        needed = {step.traits.capability for step in self.steps if step.traits.capability}
        if any(isinstance(step, Fill) and isinstance(step.value, Detail) for step in self.steps):
            needed.add(Capability.PROFILE)
        reads = [step for step in self.steps if isinstance(step, ExtractRows)]
        if any(step.reach or step.details is not None for step in reads):
            needed.add(Capability.NAVIGATE)
        return needed


class Budget(Struct, frozen=True, forbid_unknown_fields=True):
    """Retries count as steps. Time spent waiting for approval does not count."""

    steps: Annotated[int, Meta(ge=1, le=10_000)] = 200
    tokens: Annotated[int, Meta(ge=0, le=10_000_000)] = 100_000
    dollars: Annotated[float, Meta(ge=0, le=1000)] = 1
    seconds: Annotated[float, Meta(gt=0, le=86_400)] | None = None
    """By default 300, or 4 hours for a plan that reads rows, since a list can be very long."""

"""A run's whole state, which is all that a server needs in order to carry it on."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from taskpilot.actions import Action
from taskpilot.capabilities import Capability
from taskpilot.consent import Approval, Gate
from taskpilot.models import ModelCall
from taskpilot.plan import ActionPlan, Budget, Planner
from taskpilot.runs import RunStatus, TabState
from taskpilot_api.runs.errands.record import Errand


class Terms(Struct, frozen=True):
    """What was settled when the run was asked for."""

    budget: Budget
    capabilities: frozenset[Capability] | None
    approve_all: bool
    show: bool
    from_extension: bool
    """The user is at that browser, so files and copied text are handed over there."""
    is_proposal: bool
    """A program asked to use the user's own browser, so all of it needs approval."""
    model: str | None = None
    agent: str = ""

    @property
    def is_watched(self) -> bool:
        """Someone can see the tab, and take it over."""
        return self.from_extension or self.is_proposal or self.show


class RunRecord(Struct, kw_only=True):
    id: str
    owner_id: str
    device_id: str
    command: str
    url: str
    terms: Terms
    series_id: str | None = None
    status: RunStatus = "running"
    planned_by: Planner | None = None
    plan: ActionPlan | None = None
    current_step: int = 0
    tab: TabState | None = None
    approval: Approval | None = None
    approved: list[Gate] = []
    errand: Errand | None = None
    calls: list[ModelCall] = []
    tokens: int = 0
    cost: float | None = 0
    duration_ms: int = 0
    error: str | None = None
    created_at: datetime
    updated_at: datetime

    @property
    def page_url(self) -> str:
        return self.tab.url if self.tab else self.url

    @property
    def steps(self) -> tuple[Action, ...]:
        return self.plan.steps if self.plan else ()

    def revise(self, first: int, steps: Sequence[Action]) -> None:
        """Put other steps from `first` on. What was approved for the old ones is void."""
        if kept := (*self.steps[:first], *steps):
            self.plan = ActionPlan(kept)
        self.approved = [gate for gate in self.approved if gate.step is None or gate.step < first]

"""What TaskPilot keeps from one run to the next, for one user and one agent."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from taskpilot.plan import ActionPlan


class Parameter(Struct, frozen=True):
    name: str
    example: str
    """The value that it had when the routine was made."""


class Routine(Struct, kw_only=True):
    """A plan with parameters, which is carried out again with no model."""

    id: str
    agent: str
    sentence: str
    """What calls for it, with `{name}` where a parameter goes."""
    url: str
    """The page on which it starts."""
    parameters: list[Parameter]
    plan: ActionPlan
    source: Literal["model", "recording"]
    uses: int
    created_at: datetime

"""What TaskPilot keeps from one run to the next, for one user and one agent."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from taskpilot.plan import ActionPlan
from taskpilot.runs import AgentName

MAX_NOTE_LENGTH = 1000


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
    labels: list[str] = []
    """Its steps in plain words."""


class NewNote(Struct, forbid_unknown_fields=True):
    text: str
    agent: AgentName = ""


class Note(Struct, kw_only=True):
    """The user's own words, which a model is shown when it plans for them."""

    id: str
    agent: str
    text: str
    created_at: datetime


class StandIn(Struct, kw_only=True):
    """What a model `found` on a site, where a sentence `asked` for something that it lacks."""

    id: str
    agent: str
    origin: str
    asked: str
    found: str
    created_at: datetime


class Memories(Struct):
    """Each list has the newest first."""

    notes: list[Note]
    routines: list[Routine]
    stand_ins: list[StandIn]

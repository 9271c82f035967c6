"""TaskPilot's contracts. The HTTP client is `taskpilot.client.TaskPilot`."""

from taskpilot._version import __version__
from taskpilot.capabilities import Capability
from taskpilot.errors import RefusedError, TaskPilotError, UnreachableError
from taskpilot.memory import Memories, Note, Routine
from taskpilot.plan import ActionPlan, Budget
from taskpilot.runs import Run, RunRequest
from taskpilot.series import RowFile, Series, SeriesRequest
from taskpilot.values import Table, Text

__all__ = [
    "ActionPlan",
    "Budget",
    "Capability",
    "Memories",
    "Note",
    "RefusedError",
    "Routine",
    "RowFile",
    "Run",
    "RunRequest",
    "Series",
    "SeriesRequest",
    "Table",
    "TaskPilotError",
    "Text",
    "UnreachableError",
    "__version__",
]

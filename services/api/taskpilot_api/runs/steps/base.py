"""How an action is carried out. Each family of actions registers itself with these."""

from collections.abc import Callable
from functools import singledispatch
from typing import NamedTuple

from taskpilot.actions import Step
from taskpilot.operations import Operation
from taskpilot.values import Table, Value
from taskpilot.yields import Yield
from taskpilot_api.memory.service import Memory
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.runs.tab import Tab
from taskpilot_api.storage.files import FileStore

Progress = Callable[[str, Table], None]
"""Says how far a step has got, and stores the rows that it has read since it last said."""


class Context(NamedTuple):
    run: RunRecord
    tab: Tab
    scratchpad: Scratchpad
    files: FileStore
    supplies: Supplies
    progress: Progress
    model: Consultant
    memory: Memory


class Success(NamedTuple):
    summary: str
    value: Value | None = None

    is_private: bool = False
    is_partial: bool = False
    """It read only some of the rows. The summary says why, and the run ends with that."""


@singledispatch
async def operation_for(step: Step, context: Context) -> Operation:
    """What a browser step first asks of the extension. It can travel with its neighbours'."""
    raise TypeError(f"{step.action} does not run in the browser")


@singledispatch
async def complete(step: Step, facts: Yield | None, context: Context) -> Success:
    """The server's share of a step, given what its operation yielded. Raises `StepError`."""
    raise TypeError(f"nothing carries out {step.action}")

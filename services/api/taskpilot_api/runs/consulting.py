"""A run's use of a model, within its budget and on its record."""

from collections.abc import Callable
from typing import Any, TypeVar

from taskpilot.events import Event
from taskpilot_api.errors import NotConfiguredError
from taskpilot_api.llm.prompt import Prompt
from taskpilot_api.runs.record import RunRecord

T = TypeVar("T")
U = TypeVar("U")


def why_no_model(wanted: str | None) -> str | None:
    """If a run that asks for this has no model, a clause that names the setting."""
    return "TaskPilot has none"


class Consultant:
    def __init__(
        self, run: RunRecord, note: Callable[[Event], None], seconds_left: Callable[[], float]
    ) -> None:
        self._run = run
        self._note = note
        self._seconds_left = seconds_left

    @property
    def is_available(self) -> bool:
        return why_no_model(self._run.terms.model) is None

    async def ask(self, prompt: Prompt, shape: type[T], take: Callable[[T], U]) -> U:
        """`take` checks a reply, and may raise `UnusableReplyError` to have another."""
        raise NotConfiguredError("That needs a model.")

    async def ask_json(self, prompt: Prompt, schema: dict[str, Any], take: Callable[[Any], U]) -> U:
        """As `ask`, for a user's own JSON Schema, against which `take` must validate."""
        raise NotConfiguredError("That needs a model.")

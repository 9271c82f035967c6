"""The values that a run's steps have produced, for later steps to name."""

import re

from msgspec.structs import replace

from taskpilot.actions import Action
from taskpilot.values import Table, Value
from taskpilot_api.errors import StepError
from taskpilot_api.planning.references import PLACEHOLDER, names_used, templates
from taskpilot_api.wording import listed, quoted


class Scratchpad:
    def __init__(self) -> None:
        self._named: dict[str, Value] = {}
        self._latest: Value | None = None
        self.is_partial = False
        """A step has read only some of its rows."""

    def keep(self, step: Action, value: Value | None) -> None:
        """A step that was skipped leaves no latest value, or an older one would pass for its."""
        if step.traits.produces_value:
            self._latest = value
        if step.save_as and value is not None:
            self._named[step.save_as] = value

    @property
    def latest(self) -> Value | None:
        return self._latest

    def __contains__(self, name: str) -> bool:
        return name in self._named

    def get(self, name: str | None) -> Value:
        value = self._named.get(name) if name else self._latest
        if value is None:
            raise StepError("not_found", f"The step that reads {name or 'the data'} was skipped.")
        return value

    def can_fill(self, step: Action) -> bool:
        return not templates(step) or names_used(step) <= self._named.keys()

    def filled(self, step: Action) -> Action:
        """The step with its placeholders replaced. What is put in is not searched for more."""
        texts = {
            field: PLACEHOLDER.sub(self._text, text) for field, text in templates(step).items()
        }
        return replace(step, **texts) if texts else step

    def _text(self, placeholder: re.Match[str]) -> str:
        name, column = placeholder.groups()
        value = self.get(name)
        if not isinstance(value, Table):
            return value.text
        if column and column not in value.columns:
            there = listed(quoted(heading, 30) for heading in value.columns[:10])
            raise StepError("not_found", f"{name} has no column {quoted(column)}, only {there}.")
        return value.rows[0][value.columns.index(column) if column else 0]

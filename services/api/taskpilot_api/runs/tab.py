"""The tab that a run is in."""

from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import TypeVar

from taskpilot.operations import ClickOn, GiveFiles, Operation, PressKey, SubmitForm
from taskpilot.protocol import Mandate, Report, Segment
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.supplies import Commits, Supplies
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import origin_of

Y = TypeVar("Y", bound=Yield)

_GESTURES = (ClickOn, SubmitForm, PressKey, GiveFiles)


class Tab:
    def __init__(self, run: RunRecord, hub: Hub, supplies: Supplies) -> None:
        self._supplies = supplies
        self._run = run
        self._hub = hub
        # While a run was not being driven, the user may have taken the tab somewhere else.
        self._origin = origin_of(run.tab.url) if run.tab else None

    @asynccontextmanager
    async def segment(
        self, operations: list[Operation]
    ) -> AsyncIterator[Callable[[], Awaitable[Yield]]]:
        """Send operations together. Each call of the result gives the next one's facts."""
        async with aclosing(self._facts(operations)) as facts:
            yield partial(anext, facts)

    async def _facts(self, operations: list[Operation]) -> AsyncGenerator[Yield, None]:
        run, commits = self._run, self._supplies.commits
        for part in _cut_before_commits(operations, run.current_step, commits):
            channel = await self._hub.channel_to(run.device_id)
            for step, operation in enumerate(part, run.current_step):
                if commits and step in commits.steps and isinstance(operation, _GESTURES):
                    await commits.announce(step)
            with channel.sent(self._segment(part)) as reports:
                for _ in part:
                    yield self._taken(await reports.get())

    def _segment(self, operations: list[Operation]) -> Segment:
        run = self._run
        mandate = Mandate(
            approved=run.approved,
            approves_all=run.terms.approve_all,
            is_own_sentence=run.planned_by == "rules",
            secrets=self._supplies.secrets,
            series_id=run.series_id,
        )
        tab_id = run.tab.id if run.tab else None
        return Segment(
            new_id(), run.id, tab_id, self._origin, run.current_step, mandate, operations
        )

    def _taken(self, report: Report | None) -> Yield:
        if report is None:
            raise StepError("device_lost", "The connection to the browser was lost.")
        self._run.tab, self._origin = report.tab or self._run.tab, None
        if report.facts is not None:
            return report.facts
        failure = report.failure
        assert failure, "a report holds facts or a failure"
        raise StepError(failure.code, failure.message, failure)

    async def perform(self, operation: Operation, yields: type[Y]) -> Y:
        async with self.segment([operation]) as next_facts:
            return expect(await next_facts(), yields)


def _cut_before_commits(
    operations: list[Operation], first_step: int, commits: Commits | None
) -> list[list[Operation]]:
    """So a row that is cut off while it is being filled in is known not to have been sent."""
    parts: list[list[Operation]] = []
    for step, operation in enumerate(operations, first_step):
        # A key stays with the field before it, which would otherwise lose the cursor.
        if not parts or (commits and step in commits.steps and not isinstance(operation, PressKey)):
            parts.append([])
        parts[-1].append(operation)
    return parts


def expect(facts: Yield | None, kind: type[Y]) -> Y:
    if not isinstance(facts, kind):
        raise StepError("unavailable", "The extension gave an answer of the wrong kind.")
    return facts

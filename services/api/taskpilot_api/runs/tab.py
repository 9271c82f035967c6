"""The tab that a run is in."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from taskpilot.operations import Operation
from taskpilot.protocol import Mandate, Segment
from taskpilot.yields import Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import origin_of

Y = TypeVar("Y", bound=Yield)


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
        run = self._run
        channel = await self._hub.channel_to(run.device_id)
        tab_id = run.tab.id if run.tab else None
        mandate = Mandate(
            run.approved, run.terms.approve_all, run.planned_by == "rules", self._supplies.secrets
        )
        sent = Segment(
            new_id(), run.id, tab_id, self._origin, run.current_step, mandate, operations
        )
        with channel.sent(sent) as reports:

            async def next_facts() -> Yield:
                report = await reports.get()
                if report is None:
                    raise StepError("device_lost", "The connection to the browser was lost.")
                run.tab, self._origin = report.tab or run.tab, None
                if report.facts is not None:
                    return report.facts
                failure = report.failure
                assert failure, "a report holds facts or a failure"
                raise StepError(failure.code, failure.message, failure)

            yield next_facts

    async def perform(self, operation: Operation, yields: type[Y]) -> Y:
        async with self.segment([operation]) as next_facts:
            return expect(await next_facts(), yields)


def expect(facts: Yield | None, kind: type[Y]) -> Y:
    if not isinstance(facts, kind):
        raise StepError("unavailable", "The extension gave an answer of the wrong kind.")
    return facts

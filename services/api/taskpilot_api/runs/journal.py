"""Every change to a run goes through here: stored first, then told to whoever is watching."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from taskpilot.events import ApprovalNeeded, Event, Finished
from taskpilot.protocol import RunChanged
from taskpilot.runs import RunStatus
from taskpilot.values import Value
from taskpilot_api.errors import ConflictError
from taskpilot_api.runs import repository
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.history import History
from taskpilot_api.runs.passwords import concealed_gates
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.storage.database import Database

# Progress is gathered for this long, so that ten quick steps cost one transaction.
_GATHER_SECONDS = 0.08


class _Backlog(NamedTuple):
    run: RunRecord
    news: list[tuple[Event, Value | None]]
    timer: asyncio.Task[None]


class Journal:
    def __init__(self, database: Database, history: History, hub: Hub) -> None:
        self._database = database
        self._history = history
        self._hub = hub
        self._backlogs: dict[str, _Backlog] = {}

    def note(self, run: RunRecord, event: Event, value: Value | None = None) -> None:
        """Progress, which is stored within a moment, or with the next `write` or `flush`."""
        if run.id not in self._backlogs:
            timer = asyncio.create_task(self._flush_soon(run.id))
            self._backlogs[run.id] = _Backlog(run, [], timer)
        self._backlogs[run.id].news.append((event, value))

    async def flush(self, run_id: str) -> None:
        if backlog := self._backlogs.get(run_id):
            await self._store(replace(backlog.run, approval=None, error=None), backlog.run.status)

    async def write(self, run: RunRecord, event: Event, status: RunStatus) -> None:
        """Raises `ConflictError` if the run has moved on, as when it was cancelled meanwhile."""
        await self._store(replace(run, status=status), run.status, event)
        run.status = status
        self._hub.tell(run.device_id, RunChanged(run.id, status))

    async def _flush_soon(self, run_id: str) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        with suppress(ConflictError):
            await self.flush(run_id)

    async def _store(self, run: RunRecord, was: RunStatus, *events: Event) -> None:
        backlog = self._backlogs.pop(run.id, None)
        if backlog and backlog.timer is not asyncio.current_task():
            backlog.timer.cancel()
        news = [*(backlog.news if backlog else ()), *((event, None) for event in events)]

        def store(db: sa.Connection) -> None:
            if not repository.save(db, run, was):
                raise ConflictError("The run has moved on since then.")
            repository.add_news(db, run, news)

        # A caller that is cancelled must not take the backlog with it.
        await asyncio.shield(self._database.run(store))
        self._history.announce(run.id)

    async def conceal(self, run: RunRecord, password: str) -> None:
        """Take out of the stored run what has turned out to be a password."""

        def rewrite(db: sa.Connection) -> None:
            for number, event in repository.events_after(db, run.id, 0):
                if isinstance(event, ApprovalNeeded):
                    gates = concealed_gates(event.approval.gates, password)
                    approval = replace(event.approval, gates=gates)
                    repository.replace_event(db, number, ApprovalNeeded(approval))
            repository.save(db, run, run.status)

        await self.flush(run.id)
        await self._database.run(rewrite)
        await self._database.erase_overwritten()

    async def finish(self, run: RunRecord, status: RunStatus, error: str | None = None) -> None:
        run.error, run.approval = error, None
        await self.write(run, Finished(status, error), status)

"""Every change to a run goes through here: stored first, then told to whoever is watching."""

import sqlalchemy as sa
from msgspec.structs import replace

from taskpilot.events import ApprovalNeeded, Event, Finished, StepFinished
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


class Journal:
    def __init__(self, database: Database, history: History, hub: Hub) -> None:
        self._database = database
        self._history = history
        self._hub = hub

    async def write(
        self,
        run: RunRecord,
        event: Event,
        *,
        status: RunStatus | None = None,
        value: Value | None = None,
    ) -> None:
        """Raises `ConflictError` if the run has moved on, as when it was cancelled meanwhile."""
        was = run.status

        def store(db: sa.Connection) -> None:
            changed = replace(run, status=status or was)
            if not repository.save(db, changed, was, event):
                raise ConflictError("The run has moved on since then.")
            if isinstance(event, StepFinished):
                repository.add_result(db, run, event.result, value)

        await self._database.run(store)
        run.status = status or was
        self._history.announce(run.id)
        if status:
            self._hub.tell(run.device_id, RunChanged(run.id, status))

    async def conceal(self, run: RunRecord, password: str) -> None:
        """Take out of the stored run what has turned out to be a password."""

        def rewrite(db: sa.Connection) -> None:
            for number, event in repository.events_after(db, run.id, 0):
                if isinstance(event, ApprovalNeeded):
                    gates = concealed_gates(event.approval.gates, password)
                    approval = replace(event.approval, gates=gates)
                    repository.replace_event(db, number, ApprovalNeeded(approval))
            repository.save(db, run, run.status, None)

        await self._database.run(rewrite)
        await self._database.erase_overwritten()

    async def finish(self, run: RunRecord, status: RunStatus, error: str | None = None) -> None:
        run.error, run.approval = error, None
        await self.write(run, Finished(status, error), status=status)

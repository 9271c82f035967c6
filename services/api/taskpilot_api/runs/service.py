"""Starting, approving and cancelling runs, and taking them up again after a restart."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

import sqlalchemy as sa

from taskpilot.consent import ApprovalAnswer
from taskpilot.devices import OWN_BROWSER
from taskpilot.events import Approved
from taskpilot.protocol import RunChanged
from taskpilot.runs import UNFINISHED, RunRequest, RunStatus
from taskpilot_api.accounts.service import Caller, require_device
from taskpilot_api.errors import ConflictError, ForbiddenError, ServiceError
from taskpilot_api.memory.service import Memory
from taskpilot_api.planning.labels import label
from taskpilot_api.runs import repository
from taskpilot_api.runs.admission import admit_any, sequel
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.errands.commits import may_commit
from taskpilot_api.runs.history import History
from taskpilot_api.runs.journal import Journal
from taskpilot_api.runs.loop import RunLoop, Start
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.segments import next_segment
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.files import FileStore

MAX_RUNS_AT_ONCE = 100


def require_approver(caller: Caller, device_id: str) -> None:
    if (caller.device_id or OWN_BROWSER) != device_id:
        raise ForbiddenError("A run in a paired browser is approved in that browser.")


def _stranded(run: RunRecord) -> str:
    reached = run.steps[: run.current_step]
    if ahead := run.steps[run.current_step :]:
        reached += tuple(next_segment(ahead))
    sent = [label(step) for step in reached if may_commit(step) and not run.series_id]
    doubt = f" This may have happened, so look first: {'; '.join(sent[-5:])}." if sent else ""
    return f"The server stopped during the run.{doubt}"


class Runs:
    def __init__(
        self, database: Database, files: FileStore, hub: Hub, history: History, memory: Memory
    ) -> None:
        self._memory = memory
        self._database = database
        self._files = files
        self._hub = hub
        self._history = history
        self._journal = Journal(database, history, hub)
        self._driving: dict[asyncio.Task[None], str] = {}
        self._supplies: dict[str, Supplies] = {}

    async def start(self, caller: Caller, request: RunRequest) -> str:
        return await self.begin(*await admit_any(caller, request, self._memory))

    async def choose(self, caller: Caller, run_id: str, position: int) -> str:
        """Start a run on what an earlier one left undone, now that the user has said which."""
        earlier = await self._history.record(caller.user_id, run_id)
        if caller.device_id != earlier.device_id:
            raise ForbiddenError("A match is chosen in the browser that shows it.")
        return await self.begin(sequel(earlier, position), Supplies())

    async def begin(self, run: RunRecord, supplies: Supplies) -> str:
        if len(self._driving) >= MAX_RUNS_AT_ONCE:
            raise ConflictError(f"{MAX_RUNS_AT_ONCE} runs are going already; wait for one to end.")

        def create(db: sa.Connection) -> None:
            require_device(db, run.owner_id, run.device_id)
            repository.insert(db, run)

        await self._database.run(create)
        self._hub.tell(run.device_id, RunChanged(run.id, run.status))
        self._supplies[run.id] = supplies
        self._drive(run, "new")
        return run.id

    async def approve(self, caller: Caller, run_id: str, answer: ApprovalAnswer) -> None:
        run = await self._history.record(caller.user_id, run_id)
        require_approver(caller, run.device_id)
        if not run.approval or run.approval.id != answer.approval_id:
            raise ConflictError("The run is not waiting for that approval.")
        if run.approval.kind == "permission":
            run.approved += run.approval.gates
        elif run.approval.kind == "unknown_outcome":
            run.current_step += 1
        elif run.approval.kind == "question" and run.errand:
            from taskpilot_api.runs.errands.opening import without_secrets

            if not answer.answer.strip():
                raise ServiceError("The run has asked a question, so give an `answer`.")
            supplies = self._supplies.setdefault(run.id, Supplies())
            reply = without_secrets(answer.answer.strip(), run, supplies)
            run.errand.answers.append((run.approval.gates[0].label, reply))
        run.approval = None
        await self._journal.write(run, Approved(answer.approval_id), "running")
        self._drive(run, "approved")

    async def cancel(self, owner_id: str, run_id: str, error: str | None = None) -> None:
        """Cancelling a run that has ended changes nothing. With an `error`, it ends as failed."""
        run = await self._history.record(owner_id, run_id)
        while run.status in UNFINISHED:
            await self._halt({run_id})
            # Read again, because the loop may have stored a step before it stopped.
            run = await self._history.record(owner_id, run_id)
            if run.status in UNFINISHED:
                with suppress(ConflictError):
                    await self._journal.finish(run, "failed" if error else "cancelled", error)
        self._supplies.pop(run_id, None)

    async def cancel_on(self, device_id: str) -> None:
        for run in await self._database.run(repository.unfinished, device_id):
            await self.cancel(run.owner_id, run.id)

    async def unfinished_on(self, device_id: str) -> dict[str, RunStatus]:
        runs = await self._database.run(repository.unfinished, device_id)
        return {run.id: run.status for run in runs}

    async def recover(self) -> None:
        await self._fail_stranded_runs()
        for run in await self._database.run(repository.unfinished):
            if run.status == "running":
                # Time spent down counts, so that a stale run does not act on a tab hours later.
                run.duration_ms += int((datetime.now(UTC) - run.updated_at).total_seconds() * 1000)
                self._drive(run, "interrupted")

    async def stop(self) -> None:
        """Runs in paired browsers stay as they are, for the next server to carry on."""
        await self._halt(set(self._driving.values()))
        await self._fail_stranded_runs()
        self._history.close()

    async def _fail_stranded_runs(self) -> None:
        """TaskPilot's own browser goes with the server, and so does the series of a row."""
        for run in await self._database.run(repository.unfinished):
            has_begun = run.status == "running" or run.tab
            if run.series_id or (run.device_id == OWN_BROWSER and has_begun):
                await self._journal.finish(run, "failed", _stranded(run))

    async def _halt(self, run_ids: set[str]) -> None:
        tasks = [task for task, run_id in self._driving.items() if run_id in run_ids]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*map(self._journal.flush, run_ids), return_exceptions=True)

    def _drive(self, run: RunRecord, start: Start) -> None:
        def let_go(task: asyncio.Task[None]) -> None:
            del self._driving[task]
            if run.status not in UNFINISHED:
                self._supplies.pop(run.id, None)

        supplies = self._supplies.setdefault(run.id, Supplies())
        loop = RunLoop(
            run, supplies, self._database, self._files, self._hub, self._journal, self._memory
        )
        task = asyncio.create_task(loop.drive(start))
        self._driving[task] = run.id
        task.add_done_callback(let_go)

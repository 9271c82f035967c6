"""Reading runs back, as they stand or as they happen."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from taskpilot.events import Event
from taskpilot.runs import UNFINISHED, Run, RunSummary, StepState
from taskpilot.values import Table, Text, Value
from taskpilot_api.errors import MissingError
from taskpilot_api.planning.labels import label
from taskpilot_api.runs import repository
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.files import files_of

_PREVIEW_CHARACTERS_A_ROW = 100


class History:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._is_closed = False

    def announce(self, run_id: str) -> None:
        for watcher in self._watchers.get(run_id, ()):
            watcher.set()

    def close(self) -> None:
        """End every wait and stream, so that the server can stop."""
        self._is_closed = True
        for run_id in self._watchers:
            self.announce(run_id)

    async def record(self, owner_id: str, run_id: str) -> RunRecord:
        return await self._database.run(repository.load, owner_id, run_id)

    async def read(self, owner_id: str, run_id: str, *, wait: float, preview: int | None) -> Run:
        """Waits up to `wait` seconds for the run to end or to need the user."""

        def unless_running(db: sa.Connection) -> Run | None:
            run = repository.load(db, owner_id, run_id)
            must_wait = wait and run.status == "running" and not self._is_closed
            return None if must_wait else _detail(db, run, preview)

        give_up_at = asyncio.get_running_loop().time() + wait
        with self._watching(run_id) as changed:
            while not (run := await self._database.run(unless_running)):
                try:
                    async with asyncio.timeout_at(give_up_at):
                        await changed.wait()
                except TimeoutError:
                    wait = 0
                changed.clear()
            return run

    async def recent(
        self, owner_id: str, limit: int, before: str | None, device_id: str | None
    ) -> list[RunSummary]:
        runs = await self._database.run(repository.recent, owner_id, limit, before, device_id)
        return [RunSummary(**_summary(run)) for run in runs]

    async def value(self, run: RunRecord, step: int | None) -> Value:
        if step in (None, run.current_step) and (
            kept := await self._database.run(repository.gathered, run.id)
        ):
            return kept.table
        if value := await self._database.run(repository.value, run.id, step):
            return value
        raise MissingError(f"That {'run' if step is None else 'step'} has produced no result.")

    async def events(self, run: RunRecord, after: int) -> AsyncIterator[tuple[int, Event]]:
        def news(db: sa.Connection) -> tuple[bool, list[tuple[int, Event]]]:
            is_live = repository.load(db, run.owner_id, run.id).status in UNFINISHED
            return is_live, repository.events_after(db, run.id, after)

        with self._watching(run.id) as changed:
            while True:
                is_live, events = await self._database.run(news)
                for after, event in events:
                    yield after, event
                if not is_live or self._is_closed:
                    return
                await changed.wait()
                changed.clear()

    @contextmanager
    def _watching(self, run_id: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._watchers[run_id].add(changed)
        try:
            yield changed
        finally:
            self._watchers[run_id].discard(changed)
            if not self._watchers[run_id]:
                del self._watchers[run_id]


def _summary(run: RunRecord) -> dict[str, Any]:
    stored = (name for name in RunSummary.__struct_fields__ if name != "tab_id")
    return {name: getattr(run, name) for name in stored} | {"tab_id": run.tab and run.tab.id}


def _detail(db: sa.Connection, run: RunRecord, preview: int | None) -> Run:
    steps = [StepState(step.action, label(step), []) for step in run.steps]
    for result in repository.results(db, run.id):
        steps[result.index].results.append(result)
    kept = None if run.status == "succeeded" else repository.gathered(db, run.id, preview)
    value, size = kept.table if kept else repository.value(db, run.id), 0
    if kept:
        steps[run.current_step] = replace(steps[run.current_step], progress=kept.summary)
    if isinstance(value, Table):
        size, value.rows = kept.size if kept else len(value.rows), value.rows[:preview]
    elif isinstance(value, Text):
        end = preview and preview * _PREVIEW_CHARACTERS_A_ROW
        size, value.text = len(value.text), value.text[:end]
    return Run(
        **_summary(run),
        final_url=run.tab.url if run.tab else None,
        plan=run.plan,
        steps=steps,
        current_step=run.current_step,
        approval=run.approval,
        result=value,
        result_size=size,
        files=files_of(db, run.id),
        calls=run.calls,
        memory_note=run.errand.memory_note if run.errand else None,
    )

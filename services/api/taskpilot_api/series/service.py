"""Starting, reading, approving, stopping and resuming series."""

import asyncio
import hmac
import secrets
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from taskpilot.devices import OWN_BROWSER
from taskpilot.runs import UNFINISHED, RunRequest, RunSummary
from taskpilot.series import Resumption, Series, SeriesRequest
from taskpilot.values import Table
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import ConflictError
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.history import History
from taskpilot_api.runs.service import Runs, require_approver
from taskpilot_api.series import repository, results
from taskpilot_api.series.admission import admit_series
from taskpilot_api.series.book import Book
from taskpilot_api.series.driver import Driver
from taskpilot_api.series.record import SeriesRecord
from taskpilot_api.series.template import Template
from taskpilot_api.sheets import read_sheet
from taskpilot_api.sheets.sheet import Line, Sheet
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.home import Home, write_private
from taskpilot_api.wording import count

MAX_SERIES_AT_ONCE = 20


class _Live(NamedTuple):
    driver: Driver
    task: asyncio.Task[None]


class SeriesService:
    def __init__(
        self, database: Database, hub: Hub, history: History, runs: Runs, home: Home
    ) -> None:
        self._database = database
        self._hub = hub
        self._history = history
        self._runs = runs
        self._key_file = home.path / "rows.key"
        self._live: dict[str, _Live] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def start(self, caller: Caller, request: SeriesRequest) -> str:
        template = Template(caller, request.run)
        sheet = await asyncio.to_thread(read_sheet, request.file, template.names)
        record = admit_series(template, sheet, request.file.name, request.resend)
        return await self._begin(caller, template, sheet, record)

    async def resume(self, caller: Caller, series_id: str, how: Resumption) -> str:
        """Start a new series on the rows of an earlier one."""
        state = (await self._database.run(repository.load, caller.user_id, series_id)).state
        rows = await self._database.run(repository.rows_of, series_id)
        if not (rows and state.command) or state.secret or state.needs_supplies:
            raise ConflictError(
                "TaskPilot has not kept all that this needs, as it keeps no passwords or "
                f"attachments. Give {state.file_name} again, with the same sentence and page; "
                "no row will be sent twice."
            )
        request = RunRequest(command=state.command, tab=how.tab, url=None if how.tab else state.url)
        template = Template(caller, request, state.url if how.tab else None)
        sheet = Sheet(state.columns, [Line(row.number, row.cells) for row in rows], [])
        record = admit_series(template, sheet, state.file_name, how.resend)
        # The tab may be showing a page of thanks by now, with no form to look at.
        record.state.fields = state.fields
        return await self._begin(caller, template, sheet, record)

    async def _begin(
        self, caller: Caller, template: Template, sheet: Sheet, record: SeriesRecord
    ) -> str:
        if len(self._live) >= MAX_SERIES_AT_ONCE:
            raise ConflictError(f"{MAX_SERIES_AT_ONCE} series are going already; stop one first.")
        await self._database.run(repository.insert, record)
        book = Book(record, sheet, self._database, self._digest)
        driver = Driver(caller, template, book, self._runs, self._history, self._hub)
        turn = self._turns.setdefault(record.errand, asyncio.Lock())
        task = asyncio.create_task(driver.drive(turn))
        self._live[record.id] = _Live(driver, task)
        task.add_done_callback(lambda _: self._live.pop(record.id))
        return record.id

    async def read(self, owner_id: str, series_id: str, *, after: int, wait: float) -> Series:
        """Waits up to `wait` seconds for news beyond the first `after` rows."""
        driver = live.driver if (live := self._own(owner_id, series_id)) else None
        if driver and driver.book.record.status == "running" and driver.done <= after and wait:
            with suppress(TimeoutError):
                await asyncio.wait_for(driver.changed.wait(), wait)
        if driver:
            record, rows = driver.book.record, driver.book.rows
        else:
            record = await self._database.run(repository.load, owner_id, series_id)
            rows = await self._database.run(repository.rows_of, series_id)
        state = record.state
        end = driver.done if driver and record.status == "running" else None
        if record.status in UNFINISHED:
            summary = f"{end or 0:,} of {count(state.total, 'row')}"
        else:
            summary = results.summary_of(rows)
        return Series(
            id=record.id,
            command=state.command,
            url=state.url,
            file_name=state.file_name,
            status=record.status,
            summary=summary,
            waiting_for=driver.waiting_for if driver else None,
            error=state.error,
            created_at=record.created_at,
            preview=state.preview,
            approval=driver.approval if driver else None,
            total=state.total,
            rows=results.outcomes(state, rows[after:end]),
        )

    async def results(self, owner_id: str, series_id: str) -> tuple[str, Table]:
        """With the name of the file that the rows came from."""
        record = await self._database.run(repository.load, owner_id, series_id)
        return record.state.file_name, await self._database.run(results.table_of, record)

    async def activity(self, caller: Caller, limit: int) -> list[RunSummary]:
        device_id = caller.device_id or OWN_BROWSER
        return await self._database.run(repository.activity, caller.user_id, device_id, limit)

    async def approve(self, caller: Caller, series_id: str, approval_id: str) -> None:
        record = await self._database.run(repository.load, caller.user_id, series_id)
        require_approver(caller, record.device_id)
        live = self._live.get(series_id)
        if not live or not live.driver.approval or live.driver.approval.id != approval_id:
            raise ConflictError("The series is not waiting for that approval.")
        await live.driver.approve()

    async def cancel(self, owner_id: str, series_id: str) -> None:
        if live := self._own(owner_id, series_id):
            await _halt(live)

    async def stop(self) -> None:
        await asyncio.gather(*map(_halt, list(self._live.values())))

    async def recover(self) -> None:
        """A series waits for its user to resume it, who may by now have seen to the rest."""
        for record in await self._database.run(repository.unfinished):
            record.status, record.state.error = "failed", "The server stopped before the last row."
            await self._database.run(repository.save, record)

    def _own(self, owner_id: str, series_id: str) -> _Live | None:
        live = self._live.get(series_id)
        return live if live and live.driver.book.record.owner_id == owner_id else None

    def _digest(self, cell: str) -> str:
        return cell and hmac.digest(self._key, cell.encode(), "sha256").hex()

    @cached_property
    def _key(self) -> bytes:
        """Kept apart from the database, which alone then gives no way to test a guess."""
        if not self._key_file.exists():
            write_private(self._key_file, secrets.token_bytes(32))
        return self._key_file.read_bytes()


async def _halt(live: _Live) -> None:
    if not live.task.cancelling() and live.driver.book.record.status in UNFINISHED:
        live.task.cancel()
    await asyncio.wait([live.task])

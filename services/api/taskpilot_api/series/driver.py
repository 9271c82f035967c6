"""Carrying a series through: look at the page, ask once, then run each row in turn."""

import asyncio
import logging
import re
from contextlib import suppress

from taskpilot.protocol import RunChanged
from taskpilot.runs import Run, RunStatus
from taskpilot.series import SeriesApproval
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import ServiceError, StepError
from taskpilot_api.planning.references import COLUMN
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.history import History
from taskpilot_api.runs.service import Runs
from taskpilot_api.series import preview
from taskpilot_api.series.book import Book
from taskpilot_api.series.placeholders import CellError
from taskpilot_api.series.sender import Sender
from taskpilot_api.series.template import Template
from taskpilot_api.urls import origin_of

MOST_ALIKE_FAILURES = 3

_ADDRESS = re.compile(r"https?://\S+")

log = logging.getLogger(__name__)


class Driver:
    def __init__(
        self, caller: Caller, template: Template, book: Book, runs: Runs, history: History, hub: Hub
    ) -> None:
        self.book = book
        self.approval: SeriesApproval | None = None
        self.waiting_for: str | None = None
        self.done = 0
        """How many rows, from the first, have their outcome."""
        self.changed = asyncio.Event()
        self._template = template
        self._hub = hub
        self._sender = Sender(caller, template, book, runs, history, self._wait_for)
        self._approved = asyncio.Event()

    async def drive(self, turn: asyncio.Lock) -> None:
        """`turn` is held by one series of an errand at a time."""
        state = self.book.record.state
        status: RunStatus = "failed"
        self._hub.tell(self.book.record.device_id, RunChanged(self.book.record.id, "running"))
        try:
            await self._carry_out(turn)
            if all(row.status == "succeeded" for row in self.book.rows):
                status = "succeeded"
        except asyncio.CancelledError:
            status = "cancelled"
        except ServiceError as error:
            state.error = str(error)
        except Exception as error:
            log.exception("Series %s failed", self.book.record.id)
            state.error = f"TaskPilot hit an error: {error!r:.200}."
        self.approval = self.waiting_for = None
        await self._become(status)

    async def approve(self) -> None:
        self.approval = None
        self._approved.set()
        await self._become("running")

    async def _carry_out(self, turn: asyncio.Lock) -> None:
        book, template, sender = self.book, self._template, self._sender
        unfed = await self._look() if self._needs_a_look else []
        book.record.state.used.update(book.record.state.fields or ())
        self._wait_for("Waiting for another run of these rows to end." if turn.locked() else None)
        async with turn:
            await book.recall()
            book.record.state.preview = await asyncio.to_thread(
                preview.preview_of, template, book, unfed
            )
            origins = await asyncio.to_thread(preview.origins_of, template, book)
            sender.origins = origins | sender.redirects
            if template.run.terms.approve_all or not book.pending:
                return await self._send_rows()
        self.approval = preview.approval_of(template, book, sender.origins)
        await self._become("awaiting_confirmation")
        await self._approved.wait()
        async with turn:
            # Another copy may have sent some of them meanwhile.
            await book.recall()
            return await self._send_rows()

    @property
    def _needs_a_look(self) -> bool:
        """A look shows the form's fields, and where the address leads."""
        template = self._template
        if template.run.tab and (not template.lead or self.book.record.state.fields is not None):
            return False
        if template.form_step is not None:
            return template.has_one_site
        # Opening a row's own address can be the very thing that is to be approved.
        is_moot = template.run.tab or template.run.terms.approve_all
        return not is_moot and not COLUMN.search(template.url)

    async def _look(self) -> list[str]:
        """Gives the required fields that no column fills."""
        for position in range(len(self.book.sheet.rows)):
            with suppress(CellError):
                ended, placing = await self._sender.rehearse(position)
                if ended.status != "succeeded":
                    raise ServiceError(ended.error or "The run was cancelled.")
                self._sender.redirects.update(filter(None, [origin_of(ended.final_url or "")]))
                self.book.record.state.fields = placing.fields
                await self.book.conceal(placing.row.secret_columns)
                return placing.unfed
        return []

    async def _send_rows(self) -> None:
        book, alike = self.book, list[str]()
        await book.open()
        self._wait_for(None)
        for position, row in enumerate(book.rows):
            ended = await self._send(position) if row.status == "pending" else None
            self.done = position + 1
            self._tell()
            if ended:
                alike = self._alike_failures(position, ended, alike)
            if len(alike) == MOST_ALIKE_FAILURES and book.pending:
                raise ServiceError(
                    f"It stopped, as {len(alike)} rows running failed alike: {row.error}"
                )
        book.record.state.has_reached_end = True

    async def _send(self, position: int) -> Run | None:
        try:
            return await self._sender.send(position)
        except (CellError, StepError) as error:
            row = self.book.rows[position]
            row.status, row.error = "failed", str(error)
            await self.book.save(row)
            return None

    def _alike_failures(self, position: int, ended: Run, before: list[str]) -> list[str]:
        """The run of like failures that this row leaves. Raises if the user has stopped it."""
        codes = {result.failure for step in ended.steps for result in step.results}
        has_left = "wrong_origin" in codes and ended.current_step < len(self._template.lead)
        if (
            ended.status == "cancelled"
            or has_left
            or (self._template.run.tab and "tab_closed" in codes)
        ):
            raise ServiceError(ended.error or "A row's run was cancelled.")
        if not ended.error:
            return []
        earlier = self.book.earlier.get(self.book.rows[position].number)
        if earlier and earlier.row.error == ended.error:
            # Otherwise a few bad rows together would bar the way to the rest for ever.
            return before
        # A site that is down fails every row alike, though each names its own page.
        cause = _ADDRESS.sub(lambda url: origin_of(url[0]) or "", ended.error)
        return [*before, cause] if cause in before else [cause]

    def _wait_for(self, what: str | None) -> None:
        self.waiting_for = what
        self._tell()

    async def _become(self, status: RunStatus) -> None:
        record = self.book.record
        record.status = status
        await self.book.save()
        self._hub.tell(record.device_id, RunChanged(record.id, status))
        self._tell()

    def _tell(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

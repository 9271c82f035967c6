"""Running one row, and putting on record beforehand that it may have been sent."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from taskpilot.actions import Click, DownloadFile, Hover, Scroll, WaitFor
from taskpilot.consent import Approval, ApprovalAnswer
from taskpilot.events import Approved
from taskpilot.plan import ActionPlan
from taskpilot.runs import UNFINISHED, Run, TabState
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import ConflictError, MissingError
from taskpilot_api.pages.forms.row import Placing, Row
from taskpilot_api.planning.consent import gate_label
from taskpilot_api.runs.history import History
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.service import Runs
from taskpilot_api.runs.supplies import Commits, Supplies
from taskpilot_api.series import consent
from taskpilot_api.series.book import Book
from taskpilot_api.series.commits import Gesture, committing_steps, only_looks, sent_by
from taskpilot_api.series.placeholders import check_cells
from taskpilot_api.series.template import Template
from taskpilot_api.urls import origin_of

CUT_OFF = "It was cut off while it was being sent."
# A row that is on its way is given this long to arrive, so that stopping leaves no doubt.
_GRACE_SECONDS = 5
_ANY_RUN_SECONDS = 100_000


class Sender:
    def __init__(
        self,
        caller: Caller,
        template: Template,
        book: Book,
        runs: Runs,
        history: History,
        on_wait: Callable[[str | None], None],
    ) -> None:
        self._caller = caller
        self._template = template
        self._book = book
        self._runs = runs
        self._history = history
        self._on_wait = on_wait
        self.origins: set[str] = set()
        """Those that the user has approved."""
        self.redirects: set[str] = set()
        """Where the starting address was found to lead."""
        self._revealed: set[int] = set()
        self._tab = template.run.tab

    async def rehearse(self, position: int) -> tuple[Run, Placing]:
        """Open the page and find the form's fields, by steps that need no approval."""
        row, template = self._book.row_at(position), self._template
        run, supplies = template.run_for(row, self._book.record.id)
        assert run.plan
        steps = run.plan.steps[len(template.lead) : (template.form_step or 0) + 1]
        is_harmless = template.form_step is not None and all(
            isinstance(step, Click | Hover | Scroll | WaitFor)
            and not gate_label(step, is_own_sentence=run.planned_by == "rules")
            for step in steps[:-1]
        )
        run.plan = ActionPlan(steps if is_harmless else (WaitFor(seconds=0),))
        run.command = f"Look at the page before the rows of {self._book.record.state.file_name}"
        supplies.placing = Placing(row, is_rehearsal=True)
        try:
            await self._runs.begin(run, supplies)
            return await self._seen_through(run, supplies), supplies.placing
        finally:
            await self._cancel(run)

    async def send(self, position: int) -> Run:
        """Raises `ServiceError`, with nothing done, if the row cannot be run."""
        book, record, row = self._book, self._book.rows[position], self._book.row_at(position)
        check_cells(row.cells, book.record.state.used)
        run, supplies = self._template.run_for(row, book.record.id)
        if self._template.form_step is not None:
            supplies.placing = Placing(row, set(book.record.state.fields or ()))
        announced: set[int] = set()

        async def announce(step: int) -> None:
            announced.add(step)
            book.record.state.used.update(supplies.placing.fields if supplies.placing else ())
            doubt = replace(record, status="failed", sent="unknown", error=CUT_OFF, run_id=run.id)
            await book.save(doubt)

        supplies.commits = Commits(self._approve_ahead(run, row), announce)
        run.tab = self._tab
        try:
            await self._runs.begin(run, supplies)
            ended = await self._seen_through(run, supplies)
        except asyncio.CancelledError:
            if announced:
                await self._read(run, _GRACE_SECONDS)
            await self._cancel(run)
            if announced:
                await self._settle(position, await self._read(run, 0), announced, supplies)
            raise
        else:
            await self._settle(position, ended, announced, supplies)
            return ended
        finally:
            typed = set(supplies.passwords.values()) - {""}
            found = {column for column, text in row.cells.items() if text in typed}
            await book.conceal(found | row.secret_columns)

    def _approve_ahead(self, run: RunRecord, row: Row) -> set[int]:
        """Gives the committing steps. Any other that would commit has to ask, and so is noticed."""
        steps, is_own = run.plan.steps if run.plan else (), run.planned_by == "rules"
        commits = committing_steps(steps, is_own_sentence=is_own) | self._revealed
        origins = set(map(origin_of, self._template.addresses(row))) | self.redirects
        run.approved = [
            gate
            for gate in consent.gates_of(steps, origins & self.origins)
            if (at := gate.step or 0) in commits or steps[at].traits.gate or only_looks(steps, at)
        ]
        return commits

    async def _seen_through(self, run: RunRecord, supplies: Supplies) -> Run:
        while (now := await self._read(run, _ANY_RUN_SECONDS)).status in UNFINISHED:
            if now.approval:
                # A conflict means that the run was answered or stopped from elsewhere.
                with suppress(ConflictError):
                    await self._answer(run, now.approval, supplies.commits)
        return now

    async def _answer(self, run: RunRecord, approval: Approval, commits: Commits | None) -> None:
        first = approval.gates[0]
        if approval.kind == "takeover":
            self._on_wait(f"{first.label}.")
            async for _, event in self._history.events(run, 0):
                if event == Approved(approval.id):
                    break
            self._on_wait(None)
        elif approval.kind == "unknown_outcome":
            await self._cancel(run, first.values["because"])
        elif not commits:
            await self._cancel(run, f"{first.label}: that cannot be done for a preview.")
        elif refusal := not self._template.run.terms.approve_all and consent.uncovered(
            approval, self.origins
        ):
            await self._cancel(run, refusal)
        else:
            await self._allow(run, approval, commits)

    async def _allow(self, run: RunRecord, approval: Approval, commits: Commits) -> None:
        steps = run.plan.steps if run.plan else ()
        for gate in approval.gates:
            if gate.step is None or not gate.origin:
                continue
            if gate.origin not in self.origins and self._template.has_one_site:
                self.origins.add(gate.origin)
                self.redirects.add(gate.origin)
            step = steps[gate.step]
            if not isinstance(step, DownloadFile) and not only_looks(steps, gate.step):
                await commits.announce(gate.step)
                if isinstance(step, Gesture):
                    self._revealed.add(gate.step)
        await self._runs.approve(self._caller, run.id, ApprovalAnswer(approval.id))

    async def _settle(
        self, position: int, ended: Run, announced: set[int], supplies: Supplies
    ) -> None:
        book, row = self._book, self._book.rows[position]
        row.status = "succeeded" if ended.status == "succeeded" else "failed"
        row.sent, row.run_id = sent_by(ended, announced), ended.id
        row.error = ended.error
        if ended.status == "cancelled":
            row.error = CUT_OFF if row.sent == "unknown" else "The run was cancelled."
        book.record.state.used.update(supplies.placing.fields if supplies.placing else ())
        await book.save(row)
        if self._tab:
            # The next row checks that the tab is still where this one left it, if that is known.
            is_known = ended.tab_id == self._tab.id and ended.status == "succeeded"
            self._tab = TabState(self._tab.id, (is_known and ended.final_url) or "", "")

    async def _read(self, run: RunRecord, seconds: float) -> Run:
        return await self._history.read(run.owner_id, run.id, wait=seconds, preview=0)

    async def _cancel(self, run: RunRecord, error: str | None = None) -> None:
        with suppress(MissingError):
            await self._runs.cancel(run.owner_id, run.id, error)

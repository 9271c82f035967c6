"""The run loop: ask where a gate needs it, carry out each step, and judge what came of it."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from typing import Literal

from taskpilot.actions import Action
from taskpilot.devices import OWN_BROWSER
from taskpilot.events import ApprovalNeeded, Finished, StepFinished, StepProgressed, StepStarted
from taskpilot.operations import LoadInNewTab
from taskpilot.results import StepOutcome, StepResult
from taskpilot.runs import RunStatus
from taskpilot.values import Table
from taskpilot.yields import Done
from taskpilot_api.errors import ConflictError, ServiceError, StepError
from taskpilot_api.memory.service import Memory
from taskpilot_api.runs import budget, gates, passwords, pauses, reasoner, repository
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.runs.journal import Journal
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.runs.segments import next_segment
from taskpilot_api.runs.steps import Context, Success, complete, operation_for
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.runs.tab import Tab
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.files import FileStore

Start = Literal["new", "approved", "interrupted"]

log = logging.getLogger(__name__)


class RunLoop:
    """Drives one run from its stored state until it ends or needs the user."""

    def __init__(
        self,
        run: RunRecord,
        supplies: Supplies,
        database: Database,
        files: FileStore,
        hub: Hub,
        journal: Journal,
        memory: Memory,
    ) -> None:
        self._run = run
        self._database = database
        self._hub = hub
        self._journal = journal
        self._tab = Tab(run, hub, supplies)
        self._scratchpad = Scratchpad()
        model = Consultant(run, lambda event: journal.note(run, event), self._seconds_left)
        self._context = Context(
            run, self._tab, self._scratchpad, files, supplies, self._progressed, model, memory
        )
        self._tokens_before_step = run.tokens
        self._results: list[StepResult] = []
        self._step_began = time.monotonic()
        self._began = self._step_began - run.duration_ms / 1000

    @property
    def _steps(self) -> tuple[Action, ...]:
        return self._run.plan.steps if self._run.plan else ()

    async def drive(self, start: Start) -> None:
        run = self._run
        seconds = budget.seconds_allowed(run.terms.budget, run.plan)
        try:
            async with asyncio.timeout(seconds - run.duration_ms / 1000):
                await self._carry_out(start)
        except TimeoutError:
            run.error = str(budget.out_of_time(seconds))
        except ServiceError as error:
            run.error = str(error)
        except Exception as error:
            log.exception("Run %s failed", run.id)
            run.error = f"TaskPilot hit an error: {error!r:.200}."
        self._count_time()
        # A conflict means that the run was cancelled, which is then its last word.
        with suppress(ConflictError):
            if run.approval:
                await self._journal.write(
                    run, ApprovalNeeded(run.approval), "awaiting_confirmation"
                )
            else:
                status: RunStatus = "failed" if run.error else "succeeded"
                await self._journal.write(run, Finished(status, run.error), status)

    async def _carry_out(self, start: Start) -> None:
        run = self._run
        if run.error:
            return
        if start != "new":
            await self._recall()
        if start == "interrupted" and run.tab and run.current_step < len(self._steps):
            await self._after_interruption()
        if self._must_ask():
            return
        async with AsyncExitStack() as held:
            await self._take_tab(held)
            while self._has_more() and not self._must_ask():
                await self._advance()
        if not run.approval:
            run.error = self._shortfall

    @property
    def _shortfall(self) -> str | None:
        return next((one.summary for one in self._results if one.outcome == "partial"), None)

    def _has_more(self) -> bool:
        """Part of a list is worth saving, but nothing else is done on the strength of it."""
        ahead = self._steps[self._run.current_step :]
        return bool(ahead) and (not self._shortfall or ahead[0].traits.runs_in == "server")

    async def _after_interruption(self) -> None:
        run, cause = self._run, "The server stopped during this step."
        # The tab has left the pages that these came from, so trying again would lose them.
        if kept := await self._database.run(repository.gathered, run.id):
            self._finish_step(
                "partial", Success(f"Stopped after {kept.summary}. {cause}", kept.table)
            )
        else:
            in_flight = next_segment(self._steps[run.current_step :])
            await self._failed(in_flight, StepError("device_lost", cause))

    async def _recall(self) -> None:
        """Take up a run that was paused or interrupted."""
        self._results = await self._database.run(repository.results, self._run.id)
        for index, step in enumerate(self._steps[: self._run.current_step]):
            value = await self._database.run(repository.value, self._run.id, index)
            self._scratchpad.keep(step, value)

    def _must_ask(self) -> bool:
        run = self._run
        run.approval = run.approval or gates.approval_needed(
            run, self._scratchpad, self._context.supplies
        )
        return run.approval is not None

    async def _take_tab(self, held: AsyncExitStack) -> None:
        run, own = self._run, self._hub.own_browser
        for attempt in range(1, reasoner.MAX_ATTEMPTS + 1):
            try:
                if run.device_id == OWN_BROWSER:
                    await held.enter_async_context(own.in_use(show=run.terms.show))
                if not run.tab:
                    await self._tab.perform(LoadInNewTab(run.url), Done)
                return
            except StepError as error:
                # A browser that has only just gone can still look as if it were there.
                if error.code != "device_lost" or attempt == reasoner.MAX_ATTEMPTS:
                    run.approval = await pauses.takeover(self._context, error)
                    if run.approval:
                        return
                    raise

    async def _advance(self) -> None:
        run = self._run
        left = budget.steps_left(run.terms.budget, steps=len(self._results), tokens=run.tokens)
        first = run.current_step
        segment = next_segment(self._steps[first : first + left])
        if self._results and not all(step.traits.repeatable for step in segment):
            # A server that stops now must not take the run up from before this point.
            await self._journal.flush(run.id)
        self._start_step()
        try:
            segment[0] = self._scratchpad.filled(segment[0])
            if segment[0].traits.runs_in == "server":
                await self._succeeded(await complete(segment[0], None, self._context))
                return
            operations = [await operation_for(step, self._context) for step in segment]
            async with self._tab.segment(operations) as next_facts:
                for step in segment:
                    if run.current_step > first:
                        self._start_step()
                    await self._succeeded(await complete(step, await next_facts(), self._context))
        except StepError as error:
            await self._failed(segment[run.current_step - first :], error)

    def _seconds_left(self) -> float:
        run = self._run
        return budget.seconds_allowed(run.terms.budget, run.plan) - (time.monotonic() - self._began)

    def _start_step(self) -> None:
        self._tokens_before_step = self._run.tokens
        self._step_began = time.monotonic()
        self._journal.note(self._run, StepStarted(self._run.current_step))

    def _progressed(self, summary: str, rows: Table) -> None:
        self._count_time()
        self._journal.note(self._run, StepProgressed(self._run.current_step, summary), rows)

    async def _succeeded(self, success: Success) -> None:
        if success.is_private:
            await self._conceal()
        self._finish_step("partial" if success.is_partial else "succeeded", success)

    async def _conceal(self) -> None:
        run = self._run
        if password := passwords.conceal(run, self._context.supplies, run.current_step):
            await self._journal.conceal(run, password)

    async def _failed(self, in_flight: Sequence[Action], error: StepError) -> None:
        run = self._run
        if error.failure.is_private:
            await self._conceal()
        if error.code == "needs_approval":
            run.approval = gates.approval_asked_for(
                run, in_flight[0], error.failure, self._context.supplies
            )
            return
        earlier = [result.failure for result in self._results if result.index == run.current_step]
        outcome = reasoner.judge(in_flight, error.failure.code, earlier)
        if outcome == "failed":
            try:
                if approval := await pauses.takeover(self._context, error):
                    run.approval = approval
                    return
            except StepError as blocked:
                error = blocked
        message = str(error)
        if outcome == "unknown":
            message += " The step may have happened, so it was not repeated."
        self._finish_step(outcome, Success(message), error)
        if outcome == "unknown":
            run.approval = pauses.question_of_outcome(run, in_flight[0], message)
        if outcome in ("failed", "unknown") and not run.approval:
            raise ServiceError(message)

    def _finish_step(
        self, outcome: StepOutcome, came: Success, error: StepError | None = None
    ) -> None:
        run = self._run
        took_ms = round((time.monotonic() - self._step_began) * 1000)
        failure = error.failure.code if error else None
        tokens = run.tokens - self._tokens_before_step
        result = StepResult(run.current_step, outcome, came.summary, failure, tokens, took_ms)
        self._results.append(result)

        self._scratchpad.is_partial |= outcome == "partial"
        if outcome in ("succeeded", "partial", "skipped"):
            self._scratchpad.keep(self._steps[run.current_step], came.value)
            run.current_step += 1
        self._count_time()
        self._journal.note(run, StepFinished(result), came.value)

    def _count_time(self) -> None:
        self._run.duration_ms = round((time.monotonic() - self._began) * 1000)

"""The run loop: ask where a gate needs it, carry out each step, and judge what came of it."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from taskpilot.actions import Action
from taskpilot.devices import OWN_BROWSER
from taskpilot.events import ApprovalNeeded, Finished
from taskpilot.operations import LoadInNewTab
from taskpilot.runs import RunStatus
from taskpilot.yields import Done
from taskpilot_api.errors import ConflictError, ServiceError, StepError
from taskpilot_api.memory.service import Memory
from taskpilot_api.runs import budget, failures, gates, passwords, pauses, reasoner, repository
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.runs.errands.commits import already_sent
from taskpilot_api.runs.errands.remembering import learn_from
from taskpilot_api.runs.journal import Journal
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.runs.segments import next_segment
from taskpilot_api.runs.steps import Context, Success, complete, operation_for
from taskpilot_api.runs.steps.finishing import look_before_replay
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.runs.tab import Tab
from taskpilot_api.runs.tally import Tally
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.files import FileStore

if TYPE_CHECKING:
    from taskpilot_api.runs.errands.planner import Planner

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
        self._tally = tally = Tally(run, self._scratchpad, journal)
        self._deadline = asyncio.timeout(tally.seconds_left())
        model = Consultant(run, partial(journal.note, run), tally.seconds_left)
        self._context = Context(
            run, self._tab, self._scratchpad, files, supplies, tally.progressed, model, memory
        )

    async def drive(self, start: Start) -> None:
        run = self._run
        has_begun = not run.error
        try:
            async with self._deadline:
                await self._carry_out(start)
        except TimeoutError:
            run.error = str(budget.out_of_time(budget.seconds_allowed(run.terms.budget, run.plan)))
        except ServiceError as error:
            run.error = str(error)
        except Exception as error:
            log.exception("Run %s failed", run.id)
            run.error = f"TaskPilot hit an error: {error!r:.200}."
        if run.errand and has_begun and not run.approval:
            await self._learn()
            if run.error:
                run.error += already_sent(run.steps[: run.current_step], self._tally.results)
        self._tally.count_time()
        # A conflict means that the run was cancelled, which is then its last word.
        with suppress(ConflictError):
            if run.approval:
                await self._journal.write(
                    run, ApprovalNeeded(run.approval), "awaiting_confirmation"
                )
            else:
                status: RunStatus = "failed" if run.error else "succeeded"
                await self._journal.write(run, Finished(status, run.error), status)

    async def _learn(self) -> None:
        try:
            await learn_from(self._run, self._tally.results, self._context.memory)
        except Exception:
            # The run's own outcome stands.
            log.exception("Run %s could not be remembered", self._run.id)

    async def _carry_out(self, start: Start) -> None:
        run = self._run
        if run.error:
            return
        if start != "new":
            await self._recall()
        if start == "interrupted" and run.tab and run.current_step < len(run.steps):
            await self._after_interruption()
        if self._must_ask():
            return
        async with AsyncExitStack() as held:
            await self._take_tab(held)
            if run.planned_by == "memory" and not (run.current_step or run.approval):
                await look_before_replay(self._context)
            while self._has_more() and not self._must_ask():
                left = budget.steps_left(
                    run.terms.budget, steps=len(self._tally.results), tokens=run.tokens
                )
                await (self._advance(left) if run.steps[run.current_step :] else self._plan_on())
        if not run.approval:
            run.error = self._tally.shortfall

    def _has_more(self) -> bool:
        """Part of a list is worth saving, but nothing else is done on the strength of it."""
        run = self._run
        ahead = run.steps[run.current_step :]
        if self._tally.shortfall:
            return bool(ahead) and ahead[0].traits.runs_in == "server"
        return bool(ahead or (run.errand and run.errand.is_open))

    async def _after_interruption(self) -> None:
        run, cause = self._run, "The server stopped during this step."
        # The tab has left the pages that these came from, so trying again would lose them.
        if kept := await self._database.run(repository.gathered, run.id):
            self._tally.finish_step(
                "partial", Success(f"Stopped after {kept.summary}. {cause}", kept.table)
            )
        else:
            in_flight = next_segment(run.steps[run.current_step :])
            await self._failed(in_flight, StepError("device_lost", cause))

    async def _recall(self) -> None:
        """Take up a run that was paused or interrupted."""
        run = self._run
        self._tally.results += await self._database.run(repository.results, run.id)
        for index, step in enumerate(run.steps[: run.current_step]):
            self._scratchpad.keep(step, await self._database.run(repository.value, run.id, index))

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

    @cached_property
    def _planner(self) -> "Planner":
        from taskpilot_api.runs.errands.planner import Planner

        return Planner(self._context, self._tally.results)

    async def _plan_on(self) -> None:
        before = self._run.plan
        await self._planner.plan_on()
        if self._run.plan != before:
            self._tally.replanned()
            # The new steps may read rows, for which a run has longer.
            now = asyncio.get_running_loop().time()
            self._deadline.reschedule(now + self._tally.seconds_left())

    async def _advance(self, most: int) -> None:
        run, tally = self._run, self._tally
        first = run.current_step
        segment = next_segment(run.steps[first : first + most])
        if (tally.results or run.errand) and not all(step.traits.repeatable for step in segment):
            # A server that stops now must not take the run up from before this point.
            await self._journal.flush(run.id)
        tally.start_step()
        try:
            segment[0] = self._scratchpad.filled(segment[0])
            if segment[0].traits.runs_in == "server":
                await self._succeeded(await complete(segment[0], None, self._context))
                return
            operations = [await operation_for(step, self._context) for step in segment]
            async with self._tab.segment(operations) as next_facts:
                for step in segment:
                    if run.current_step > first:
                        tally.start_step()
                    await self._succeeded(await complete(step, await next_facts(), self._context))
        except StepError as error:
            await self._failed(segment[run.current_step - first :], error)

    async def _succeeded(self, success: Success) -> None:
        if success.is_private:
            await self._conceal()
        self._tally.finish_step("partial" if success.is_partial else "succeeded", success)

    async def _failed(self, in_flight: Sequence[Action], error: StepError) -> None:
        if error.failure.is_private:
            await self._conceal()
        await failures.attend_to(error, in_flight, self._context, self._tally)

    async def _conceal(self) -> None:
        run = self._run
        if password := passwords.conceal(run, self._context.supplies, run.current_step):
            await self._journal.conceal(run, password)

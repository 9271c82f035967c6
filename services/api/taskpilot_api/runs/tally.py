"""A run's account of its steps: what came of each, and the time and tokens that they took."""

import time

from taskpilot.events import Planned, StepFinished, StepProgressed, StepStarted
from taskpilot.results import FailureCode, StepOutcome, StepResult
from taskpilot.values import Table
from taskpilot_api.planning.labels import label
from taskpilot_api.runs import budget
from taskpilot_api.runs.journal import Journal
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.runs.steps import Success


class Tally:
    def __init__(self, run: RunRecord, scratchpad: Scratchpad, journal: Journal) -> None:
        self.results: list[StepResult] = []
        self._run = run
        self._scratchpad = scratchpad
        self._journal = journal
        self._step_began = time.monotonic()
        self._began = self._step_began - run.duration_ms / 1000
        self._tokens_before_step = run.tokens

    @property
    def shortfall(self) -> str | None:
        return next((one.summary for one in self.results if one.outcome == "partial"), None)

    @property
    def earlier_failures(self) -> list[FailureCode | None]:
        return [one.failure for one in self.results if one.index == self._run.current_step]

    def seconds_left(self) -> float:
        allowed = budget.seconds_allowed(self._run.terms.budget, self._run.plan)
        return allowed - (time.monotonic() - self._began)

    def count_time(self) -> None:
        self._run.duration_ms = round((time.monotonic() - self._began) * 1000)

    def replanned(self) -> None:
        run = self._run
        if run.planned_by:
            self._journal.note(run, Planned(run.planned_by, list(map(label, run.steps))))

    def start_step(self) -> None:
        self._step_began, self._tokens_before_step = time.monotonic(), self._run.tokens
        self._journal.note(self._run, StepStarted(self._run.current_step))

    def progressed(self, summary: str, rows: Table) -> None:
        self.count_time()
        self._journal.note(self._run, StepProgressed(self._run.current_step, summary), rows)

    def finish_step(
        self, outcome: StepOutcome, came: Success, failure: FailureCode | None = None
    ) -> None:
        run = self._run
        took_ms = round((time.monotonic() - self._step_began) * 1000)
        tokens = run.tokens - self._tokens_before_step
        result = StepResult(run.current_step, outcome, came.summary, failure, tokens, took_ms)
        self.results.append(result)
        self._scratchpad.is_partial |= outcome == "partial"
        if outcome in ("succeeded", "partial", "skipped"):
            self._scratchpad.keep(run.steps[run.current_step], came.value)
            run.current_step += 1
        self.count_time()
        self._journal.note(run, StepFinished(result), came.value)

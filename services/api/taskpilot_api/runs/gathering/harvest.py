"""The rows that have been read, which go to storage as they come."""

import time

from taskpilot.actions import MAX_ROWS
from taskpilot.values import Table
from taskpilot_api.errors import StepError
from taskpilot_api.pages.grid import check_size
from taskpilot_api.runs.steps.base import Progress

_REPORT_SECONDS = 0.25


class Harvest:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._table = Table([], [])
        self._reported = 0
        self._reported_at = 0.0

    def __len__(self) -> int:
        return len(self._table.rows)

    def add(self, more: Table) -> None:
        if len(self) + len(more.rows) > MAX_ROWS:
            raise StepError("too_large", f"The list is over the limit of {MAX_ROWS:,} rows.")
        check_size((len(self) + len(more.rows)) * max(len(self._table.columns), len(more.columns)))
        self._table.extend(more)

    def report(self, summary: str, *, now: bool = False) -> None:
        is_due = now or time.monotonic() > self._reported_at + _REPORT_SECONDS
        if is_due and len(self) > self._reported:
            table = self._table
            self._progress(summary, Table(list(table.columns), table.rows[self._reported :]))
            self._reported, self._reported_at = len(self), time.monotonic()

    def table(self) -> Table:
        return self._table

"""`taskpilot run --each`. The server runs the rows; this shows them as they end."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from taskpilot import RefusedError, RunRequest
from taskpilot.runs import UNFINISHED, RunStatus
from taskpilot.series import RowOutcome, Series, SeriesRequest
from taskpilot_api.storage.home import Home
from taskpilot_cli.connection import connect
from taskpilot_cli.errors import WrongCallError
from taskpilot_cli.inputs import read_file
from taskpilot_cli.report import Report, RowReport, print_json, save_files

if TYPE_CHECKING:
    from taskpilot.client import TaskPilot

_PATIENCE_SECONDS = 2
_NEEDS_APPROVAL = "This needs approval, which --yes gives. Nothing was sent."


def run_each(arguments: Namespace, run: RunRequest) -> int:
    run.url = arguments.url.strip()
    file = read_file(arguments.each, arguments.sheet)
    with connect(Home.from_environment(), show=arguments.show) as client:
        try:
            series = client.start_series(SeriesRequest(run, file, arguments.resend or "none"))
        except RefusedError as error:
            if error.code == "invalid_file":
                raise WrongCallError(str(error)) from None
            if not arguments.json:
                raise
            print_json(RowReport(run.url, "failed", error=str(error)))
            return 1
        return _Follower(client, arguments, series).follow()


class _Follower:
    def __init__(self, client: "TaskPilot", arguments: Namespace, series: Series) -> None:
        from taskpilot_cli.terminal_rows import Display

        self._client = client
        self._arguments = arguments
        self._series = series
        self._display = Display(is_quiet=arguments.json)
        self._shown: list[RowOutcome] = []
        self._has_read = self._has_lost_a_file = False

    def follow(self) -> int:
        try:
            with self._display:
                is_approved = self._until_it_ends()
        except KeyboardInterrupt:
            self._stop()
            is_approved = True
        if not is_approved:
            self._report("awaiting_confirmation", _NEEDS_APPROVAL)
            # Nobody will be here to answer.
            self._client.cancel_series(self._series.id)
            self._display.say(_NEEDS_APPROVAL)
            return 3
        series = self._series
        self._report("cancelled", series.error or "The row was not run.")
        if self._arguments.json and not self._shown:
            error = series.error or series.summary
            print_json(RowReport(series.url, series.status, error=error))
        if self._has_read and not self._arguments.json:
            self._display.results(self._client.series_results(series.id))
        self._display.end(series, self._shown)
        return int(series.status != "succeeded" or self._has_lost_a_file)

    def _until_it_ends(self) -> bool:
        """False if it needs an approval that there is nobody to give."""
        client = self._client
        while True:
            series = self._series
            self._display.update(series)
            if series.status not in UNFINISHED:
                return True
            if not series.approval:
                self._report("cancelled", "")
                self._series = client.series(
                    series.id, after=len(self._shown), wait=_PATIENCE_SECONDS
                )
            elif self._arguments.json or not sys.stdin.isatty():
                return False
            elif self._display.ask(series.approval):
                self._series = client.approve_series(series.id, series.approval.id)
            else:
                self._stop()

    def _stop(self) -> None:
        self._client.cancel_series(self._series.id)
        self._series = self._client.series(self._series.id, after=len(self._shown))

    def _report(self, if_pending: RunStatus, why: str) -> None:
        for row in self._series.rows:
            report = self._report_of(row, if_pending, why)
            self._has_read |= report.result is not None
            self._shown.append(row)
            if self._arguments.json:
                print_json(report)
            elif row.status != "pending":
                self._display.row(row, report)

    def _report_of(self, row: RowOutcome, if_pending: RunStatus, why: str) -> RowReport:
        run = self._client.get(row.run_id) if row.run_id else None
        usual = Report.of(run.url, run) if run else Report(self._series.url, "failed")
        report = RowReport(**asdict(usual), row=row.number, sent=row.sent, earlier=row.is_earlier)
        if row.status == "pending":
            report.status, report.error = if_pending, why
        else:
            report.status, report.error = row.status, row.error
        if run and not save_files(run, self._client, self._arguments.out, report, row.is_earlier):
            self._has_lost_a_file = True
        return report

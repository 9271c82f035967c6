"""A series' preview, progress and outcome, for a person."""

from rich.text import Text

from taskpilot.series import Preview, RowOutcome, Series, SeriesApproval
from taskpilot.values import Table
from taskpilot_cli.report import Report, Rows
from taskpilot_cli.terminal import MARKS, confirm, drawn, notes, plain, show_files, show_rows


class Display:
    """Beside JSON it is quiet: only notes, waits and the summary are written."""

    def __init__(self, *, is_quiet: bool) -> None:
        self._is_quiet = is_quiet
        self._spinner = notes.status("")
        self._has_previewed = False
        self._wait = ""

    def __enter__(self) -> None:
        if not self._is_quiet:
            self._spinner.start()

    def __exit__(self, *_: object) -> None:
        self._spinner.stop()

    def update(self, series: Series) -> None:
        self._spinner.update(plain(series.waiting_for or series.summary))
        if series.preview and not self._has_previewed:
            self._has_previewed = True
            self._preview(series.preview)
        if series.waiting_for and series.waiting_for != self._wait:
            self.say(series.waiting_for)
        self._wait = series.waiting_for or ""
        if series.approval and not self._is_quiet:
            self._sample(series.approval)

    def say(self, remark: str) -> None:
        notes.print(plain(remark, "yellow"))

    def _preview(self, preview: Preview) -> None:
        if not self._is_quiet:
            for number, step in enumerate(preview.steps, 1):
                notes.print(plain(f"{number}. {step}"))
            for column, fields in preview.fields.items():
                notes.print(plain(f"   {column} → {', '.join(fields)}", "dim"))
        for note in preview.notes:
            self.say(note)

    def _sample(self, approval: SeriesApproval) -> None:
        notes.print(drawn(approval.sample.columns, approval.sample.rows), soft_wrap=False)
        notes.print(plain(f"On {', '.join(approval.origins)}"))

    def ask(self, approval: SeriesApproval) -> bool:
        self._spinner.stop()
        is_approved = confirm(plain(f"{approval.question}?", "bold"))
        self._spinner.start()
        return is_approved

    def row(self, row: RowOutcome, report: Report) -> None:
        mark = MARKS["unknown" if row.sent == "unknown" else report.status]
        line = Text.assemble(mark, f" Row {row.number}  ", plain(row.label))
        if row.is_earlier:
            line += plain("  done before" if not row.error else "  tried before", "dim")
        notes.print(line + plain(f"  {report.error}", "red") if report.error else line)
        show_files(report.files)

    def results(self, table: Table) -> None:
        show_rows(Rows(table.columns, table.rows), has_file=False)

    def end(self, series: Series, rows: list[RowOutcome]) -> None:
        if series.error:
            notes.print(plain(series.error, "red"))
        notes.print(plain(series.summary, "bold"))
        if any(row.status == "pending" for row in rows):
            self.say("Run the same command again to go on; no row is sent twice.")
        elif any(row.status == "failed" and row.sent == "no" for row in rows):
            self.say("Mend the rows that failed and run it again; no row is sent twice.")
        if any(row.sent == "unknown" for row in rows):
            self.say("Check the unknown rows on the site. --resend unknown sends them again.")
        elif rows and all(row.is_earlier for row in rows):
            self.say("--resend all sends them afresh.")

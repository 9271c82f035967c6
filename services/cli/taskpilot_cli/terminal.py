"""Progress and results for a person. Results go to standard output, all else to standard error."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from rich import box
from rich.console import Console
from rich.prompt import Confirm
from rich.table import Table as Grid
from rich.text import Text

from taskpilot import events
from taskpilot.consent import Approval
from taskpilot.values import Table
from taskpilot_api.exports.delimited import render_tsv
from taskpilot_api.wording import count
from taskpilot_cli.report import Report, Rows

_ROWS_SHOWN_BESIDE_A_FILE = 10
_ROWS_SHOWN = 200
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MARKS = {
    "succeeded": ("✓", "green"),
    "partial": ("◐", "yellow"),
    "retried": ("↻", "yellow"),
    "skipped": ("–", "yellow"),
    "failed": ("✗", "red"),
    "unknown": ("?", "red"),
}

out = Console(highlight=False, soft_wrap=True)
notes = Console(stderr=True, highlight=False, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    """Text that is never read as markup or as the terminal's escape codes."""
    return Text(_CONTROLS.sub("", text), style)


def show_progress(stream: Iterator[events.Event], url: str, labels: list[str]) -> None:
    """Follow a run until it ends or needs approval. `labels` is kept for the next stretch."""
    with notes.status(plain(f"Opening {url}")) as spinner:
        for event in stream:
            match event:
                case events.Planned():
                    labels[:] = event.labels
                case events.ModelAsked():
                    spinner.update(plain(f"{event.purpose}, with a model"))
                case events.StepStarted():
                    spinner.update(plain(labels[event.index]))
                case events.StepProgressed():
                    spinner.update(plain(f"{labels[event.index]}: {event.summary}"))
                case events.StepFinished(result=result):
                    line = Text.assemble(MARKS[result.outcome], " ", plain(labels[result.index]))
                    if result.outcome not in ("failed", "unknown"):
                        line += plain(f"  {result.summary}", "dim")
                    notes.print(line)
                case events.ApprovalNeeded():
                    return


def ask(approval: Approval) -> str | None:
    """The reply to a question, or "" for a plain yes; None for no."""
    for gate in approval.gates:
        notes.print(plain(gate.label, "bold"))
        for name, value in gate.values.items():
            notes.print(plain(f"  {name}: {value}"))
    if approval.kind == "question":
        with suppress(EOFError):
            return notes.input("> ").strip() or None
        return None
    words = "Allow this?" if approval.kind == "permission" else "Go on?"
    return "" if confirm(plain(words)) else None


def confirm(question: Text) -> bool:
    try:
        return Confirm.ask(question, console=notes, default=False)
    except EOFError:
        return False


def show_report(report: Report) -> None:
    if isinstance(report.result, Rows):
        show_rows(report.result, has_file=bool(report.files))
    elif report.result and not report.files:
        out.print(plain(report.result))
    show_files(report.files)
    if report.error:
        notes.print(plain(report.error, "red"))
    else:
        spent = count(report.tokens, "token") if report.tokens else "no tokens"
        spent += f" (${report.cost:.4f})" if report.cost else ""
        spent += ", from memory" if report.planned_by == "memory" else ""
        notes.print(f"Done in {report.duration_ms:,} ms, with {spent}.", style="dim")
        if report.memory_note:
            notes.print(plain(report.memory_note, "dim"))


def show_files(files: list[str]) -> None:
    for file in files:
        out.print(Text.assemble("Saved ", plain(file, "bold")))


def drawn(columns: list[str], rows: list[list[str]]) -> Grid:
    grid = Grid(box=box.ROUNDED, border_style="dim")
    for name in columns:
        grid.add_column(plain(name), overflow="fold")
    for row in rows:
        grid.add_row(*map(plain, row))
    return grid


def show_rows(result: Rows, *, has_file: bool) -> None:
    if not sys.stdout.isatty():
        if not has_file:
            text = render_tsv(Table(result.columns, result.rows)).decode()
            sys.stdout.write(_CONTROLS.sub("", text))
        return
    most = _ROWS_SHOWN_BESIDE_A_FILE if has_file else _ROWS_SHOWN
    out.print(drawn(result.columns, result.rows[:most]), soft_wrap=False)
    if (left := len(result.rows) - most) > 0:
        where = "in the file" if has_file else "to be had with --json, a pipe or an export"
        notes.print(f"{count(left, 'more row')} {where}.", style="dim")

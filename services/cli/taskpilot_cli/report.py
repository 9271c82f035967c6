"""What `run` says of each address. Scripts rely on these fields."""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from taskpilot.plan import Planner
from taskpilot.runs import Run, RunStatus
from taskpilot.series import Sent
from taskpilot.values import Table

if TYPE_CHECKING:
    from taskpilot.client import TaskPilot


_SUMMED_UP = (
    "extract_rows",
    "transform",
    "finish",
    "ask",
    "summarize",
    "translate",
    "generate_reply",
    "extract_data",
)


class Rows(msgspec.Struct):
    columns: list[str]
    rows: list[list[str]]


class Report(msgspec.Struct):
    url: str
    status: RunStatus
    planned_by: Planner | None = None
    tokens: int = 0
    duration_ms: int = 0
    final_url: str | None = None
    result: Rows | str | None = None
    files: list[str] = []
    error: str | None = None
    summary: str | None = None
    """What was read and why the reading ended there, or what the result rests on."""
    cost: float | None = 0
    memory_note: str | None = None
    data: Any = None
    """With a schema, the JSON that fits it."""

    @classmethod
    def of(cls, url: str, run: Run) -> "Report":
        report = cls(url, run.status, run.planned_by, run.tokens, run.duration_ms, run.final_url)
        if isinstance(run.result, Table):
            report.result = Rows(run.result.columns, run.result.rows)
        elif run.result:
            report.result = run.result.text
        report.error, report.cost = run.error, run.cost
        report.memory_note = run.memory_note
        report.data = run.result.data if run.result else None
        report.summary = ". ".join(_summaries(run)) or None
        if run.status == "cancelled":
            report.error = "The run was cancelled."
        elif run.approval and run.approval.kind == "question":
            question = run.approval.gates[0].label
            report.error = f"The model asks: {question} Say that in the sentence, and run it again."
        elif run.approval:
            asked = "; ".join(
                f"{gate.label} ({', '.join(map(': '.join, gate.values.items()))})"
                for gate in run.approval.gates
            )
            is_gate = run.approval.kind == "permission"
            report.error = f"This needs approval, which --yes gives: {asked}." if is_gate else asked
        return report


def _summaries(run: Run) -> Iterator[str]:
    for step in run.steps:
        repairs = (one for one in step.results[:-1] if one.failure in ("not_found", "ambiguous"))
        yield from (repair.summary.removesuffix(".") for repair in repairs)
        if step.action in _SUMMED_UP and step.results:
            yield step.results[-1].summary


class RowReport(Report):
    row: int | None = None
    """Its number in the file. There is none if no row could be run."""
    sent: Sent = "no"
    earlier: bool = False


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def save_files(
    run: Run, client: "TaskPilot", folder: Path, report: Report, may_be_there: bool = False
) -> bool:
    """If one cannot be saved, the report says so, and the answer is false."""
    for file in run.files:
        try:
            path = _save_new(folder, file.name, client.download(file), may_be_there)
            report.files.append(str(path))
        except OSError as error:
            report.status = "failed"
            report.error = (
                f"{file.name} could not be saved in {folder.resolve()} ({error.strerror}); "
                "choose another folder with --out."
            )
    return len(report.files) == len(run.files)


def _save_new(folder: Path, name: str, content: bytes, may_be_there: bool) -> Path:
    """Save without replacing anything, numbering the name as browsers do."""
    wanted = path = folder.resolve() / Path(name).name
    wanted.parent.mkdir(parents=True, exist_ok=True)
    for number in count(2):
        try:
            with path.open("xb") as file:
                file.write(content)
            break
        except FileExistsError:
            if may_be_there and path.is_file() and path.read_bytes() == content:
                break
            path = wanted.with_stem(f"{wanted.stem} ({number})")
    return path

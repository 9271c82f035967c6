"""What `run` says of each address. Scripts rely on these fields."""

import sys
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from taskpilot.plan import Planner
from taskpilot.runs import Run, RunStatus
from taskpilot.values import Table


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

    @classmethod
    def of(cls, url: str, run: Run) -> "Report":
        report = cls(url, run.status, run.planned_by, run.tokens, run.duration_ms, run.final_url)
        if isinstance(run.result, Table):
            report.result = Rows(run.result.columns, run.result.rows)
        elif run.result:
            report.result = run.result.text
        report.error = run.error
        if run.status == "cancelled":
            report.error = "The run was cancelled."
        elif run.approval:
            asked = "; ".join(
                f"{gate.label} ({', '.join(map(': '.join, gate.values.items()))})"
                for gate in run.approval.gates
            )
            is_gate = run.approval.kind == "permission"
            report.error = f"This needs approval, which --yes gives: {asked}." if is_gate else asked
        return report


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def save_new(folder: Path, name: str, content: bytes) -> Path:
    """Save without replacing anything, numbering the name as browsers do."""
    wanted = path = folder.resolve() / Path(name).name
    wanted.parent.mkdir(parents=True, exist_ok=True)
    for number in count(2):
        try:
            with path.open("xb") as file:
                file.write(content)
            break
        except FileExistsError:
            path = wanted.with_stem(f"{wanted.stem} ({number})")
    return path

"""What a model is told of the run in hand."""

from collections.abc import Sequence
from datetime import datetime

from taskpilot.actions import Action, Fill
from taskpilot.results import StepResult
from taskpilot.values import Table, Value
from taskpilot_api.planning.labels import label
from taskpilot_api.runs.errands.record import Errand
from taskpilot_api.runs.steps.base import Context
from taskpilot_api.wording import count, quoted

_STEPS_IN_FULL = 25
_RESULT_CHARACTERS = 2000


def briefing(
    context: Context, errand: Errand, results: Sequence[StepResult], notes: Sequence[str], page: str
) -> str:
    run, supplies = context.run, context.supplies
    has_read = bool(run.steps) and run.steps[-1].traits.produces_value
    parts = {
        "Errand": run.command,
        "Today": f"{datetime.now().astimezone():%A %Y-%m-%d}",
        "Secrets, by name": ", ".join(dict.fromkeys(secret.name for secret in supplies.secrets)),
        "Attached": ", ".join(file.name for file in supplies.attachments),
        "The user's notes": _lines(notes),
        "The user's replies": _lines(
            [f"{quoted(ask, 200)} {reply}" for ask, reply in errand.answers]
        ),
        "Steps so far": _lines(_history(run.steps, results)),
        "What the last step read (data)": _preview(context.scratchpad.latest) if has_read else "",
        "Your notes (data)": errand.notes,
        "Page (data)": f"\n{page}",
    }
    return "\n".join(f"{name}: {text}" for name, text in parts.items() if text)


def _lines(lines: Sequence[str]) -> str:
    return "".join(f"\n- {line}" for line in lines)


def _history(steps: Sequence[Action], results: Sequence[StepResult]) -> list[str]:
    latest = {result.index: result for result in results}
    first_in_full = len(steps) - _STEPS_IN_FULL
    lines = []
    for index, step in enumerate(steps):
        line, result = label(step), latest.get(index)
        if result and result.outcome == "skipped":
            line += (
                f" FAILED, and any steps sent after it were dropped: {quoted(result.summary, 300)}"
            )
        elif index < first_in_full or not result:
            pass
        elif isinstance(step, Fill):
            line += f" with {quoted(step.value, 60)}" if isinstance(step.value, str) else ""
        elif "://" not in result.summary:
            # An address can hold a session's token.
            line += f": {quoted(result.summary, 120)}"
        lines.append(line)
    return lines


def _preview(value: Value | None) -> str:
    if isinstance(value, Table):
        rows = "; ".join(" | ".join(row) for row in [value.columns, *value.rows[:100]])
        return f"{count(len(value.rows), 'row')}, from {quoted(rows, _RESULT_CHARACTERS)}"
    return quoted(value.text, _RESULT_CHARACTERS) if value else ""

"""`taskpilot plan`."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from taskpilot.actions import Action, Fill
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.consent import gate_label
from taskpilot_api.planning.labels import label
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_cli.inputs import check_sentence
from taskpilot_cli.report import print_json


def main(arguments: Namespace) -> int:
    is_batch = arguments.command == "-"
    sentences: Iterable[str]
    if is_batch:
        sentences = (line.decode("utf-8-sig", "replace").strip() for line in sys.stdin.buffer)
    else:
        check_sentence(arguments.command)
        sentences = [arguments.command]

    was_declined = False
    for sentence in sentences:
        steps: tuple[Action, ...] = ()
        reason = ""
        try:
            steps = plan_by_rules(sentence).steps
        except PlanError as error:
            reason, was_declined = str(error), True
        if arguments.json:
            planned_by = "rules" if steps else None
            print_json({"command": sentence, "planned_by": planned_by, "steps": steps})
        else:
            _show(sentence if is_batch else None, steps, reason)
    # In JSON, "no plan" is an answer like any other.
    return int(was_declined and not arguments.json)


def _show(heading: str | None, steps: tuple[Action, ...], reason: str) -> None:
    from taskpilot_cli.terminal import notes, out, plain

    if heading:
        out.print(plain(heading, "bold"))
    for number, step in enumerate(steps, 1):
        is_gated = gate_label(step, is_own_sentence=True)
        remark = "  needs approval" if is_gated else "  optional" if step.optional else ""
        typed = step.value if isinstance(step, Fill) else None
        value = f": {typed}" if isinstance(typed, str) and typed not in label(step) else ""
        out.print(plain(f"{number}. {label(step)}{value}") + plain(remark, "yellow"))
    if reason:
        notes.print(plain(reason, "red"))

"""What the user must approve. An approval covers exactly the values that were shown."""

import hashlib
from contextlib import suppress

import msgspec

from taskpilot.actions import Action, Step
from taskpilot.runs import Approval, Gate
from taskpilot_api.errors import StepError
from taskpilot_api.planning.labels import label
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.storage.database import new_id


def key(gate: Gate) -> str:
    return hashlib.sha256(msgspec.json.encode(gate)).hexdigest()


def approval_needed(run: RunRecord, steps: tuple[Action, ...], pad: Scratchpad) -> Approval | None:
    """Every unopened gate ahead whose values are known by now, so that the user is asked once."""
    if run.terms.approve_all:
        return None
    gates = [_whole_run(run, steps)] if run.terms.is_proposal else []
    for step in steps[run.current_step :]:
        # A placeholder that cannot be filled fails its step, before anything is done.
        with suppress(StepError):
            if step.traits.gate and pad.can_fill(step):
                gates.append(Gate(step.traits.gate, _values(pad.filled(step))))
    closed = {key(gate): gate for gate in gates if key(gate) not in run.approved}
    return Approval(new_id(), list(closed.values())) if closed else None


def _values(step: Action) -> dict[str, str]:
    own_fields = (name for name in step.__struct_fields__ if name not in Step.__struct_fields__)
    return {name: str(getattr(step, name)) for name in own_fields}


def _whole_run(run: RunRecord, steps: tuple[Action, ...]) -> Gate:
    return Gate(
        "Let a program use this browser, with your logins, and see the results",
        {"url": run.url, "steps": "\n".join(map(label, steps))},
    )

"""Keeping what is typed into a password field out of a run's history."""

import re

from msgspec.structs import replace

from taskpilot.actions import Action, Concealed, Fill, Secret
from taskpilot.consent import Gate
from taskpilot.plan import ActionPlan
from taskpilot.runs import MASK
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.secrecy.words import SECRET_NAME
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.runs.typed_secrets import find_secrets, first_cue, masked_widely, without_values


def sounds_secret(name: str) -> bool:
    """For the name of a field or a column, not for prose."""
    return bool(SECRET_NAME.search(re.sub(r"_|(?<=[a-z])(?=[A-Z\d])", " ", name)))


def mentions_a_secret(sentence: str) -> bool:
    return first_cue(sentence) is not None or bool(find_secrets(sentence))


def reason_without_secrets(run: RunRecord, error: Exception) -> str:
    """The rules' reason for having no plan quotes the sentence."""
    if not run.plan and mentions_a_secret(run.command):
        return 'TaskPilot does not understand that; try “type "…" into Password”.'
    return str(error)


def conceal_known(run: RunRecord, supplies: Supplies) -> None:
    """Before a run is first stored, conceal the values that its own words show to be secret."""
    if not run.plan:
        if not run.errand:
            run.command = masked_widely(run.command)
        return
    run.plan = ActionPlan(tuple(_with_secret(step, supplies) for step in run.plan.steps))
    for index, step in enumerate(run.plan.steps):
        if isinstance(step, Fill) and step.target and not step.picks:
            words = (step.target.literal, step.target.name, step.target.selector)
            if SECRET_NAME.search(" ".join(filter(None, words))):
                conceal(run, supplies, index)


def conceal(run: RunRecord, supplies: Supplies, index: int) -> str | None:
    """Move the value of a step, and of any that repeats it, from the run to its supplies."""
    steps = list(run.steps)
    password = getattr(steps[index], "value", None)
    if not isinstance(password, str) or not password:
        return None
    for at, step in enumerate(steps):
        if isinstance(step, Fill) and step.value == password:
            steps[at], supplies.passwords[at] = replace(step, value=Concealed()), password
    run.plan = ActionPlan(tuple(steps))
    run.command = without_values(run.command, password)
    run.approved = concealed_gates(run.approved, password)
    return password


def concealed_gates(gates: list[Gate], password: str) -> list[Gate]:
    def concealed(values: dict[str, str]) -> dict[str, str]:
        return {name: MASK if value == password else value for name, value in values.items()}

    return [replace(gate, values=concealed(gate.values)) for gate in gates]


def _with_secret(step: Action, supplies: Supplies) -> Action:
    """A value that is the name of one of the run's secrets, as NAME or $NAME, means that secret."""
    for secret in supplies.secrets:
        spellings = (secret.name, f"${secret.name}", f"${{{secret.name}}}")
        if isinstance(step, Fill) and step.value in spellings:
            return replace(step, value=Secret(secret.name))
    return step

"""Keeping in a routine what a model repaired during its replay."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from taskpilot.actions import Action, Finish
from taskpilot_api.errors import PlanError
from taskpilot_api.memory import holes
from taskpilot_api.memory.learning import learnt
from taskpilot_api.memory.matching import completed, read
from taskpilot_api.memory.parts import parts_of, target_of
from taskpilot_api.memory.privacy import holds_secret
from taskpilot_api.memory.recalling import Kept
from taskpilot_api.memory.sentences import Sentence
from taskpilot_api.memory.template import Template
from taskpilot_api.runs.record import RunRecord


def mended_template(routine: Kept, run: RunRecord, mended: Mapping[int, Action]) -> Template:
    """A repair that would not suit other values is left out."""
    template = routine.template
    if not mended or not run.plan:
        return template
    typed = _values(run.plan.steps)
    relearnt = (
        _relearnt(template, run.command, mended, typed) if routine.source == "model" else None
    )
    return relearnt or _retargeted(template, mended, typed)


def _values(steps: Sequence[Action]) -> list[str]:
    return [part.text for part in parts_of(steps) if part.role in ("typed", "picked")]


def _relearnt(
    template: Template, command: str, mended: Mapping[int, Action], typed: list[str]
) -> Template | None:
    if (said := read(template, Sentence(command))) is None:
        return None
    try:
        steps = list(template.plan(completed(template, said, {})).steps)
    except PlanError:
        return None
    for at, step in sorted(mended.items()):
        if at < len(steps):
            steps[at] = step
        elif isinstance(step, Finish):
            steps.append(step)
    # The run's values may have been given by name, and then the sentence does not hold them.
    new = learnt(command, steps) if set(_values(steps)) <= set(typed) else None
    return new if isinstance(new, Template) and new.pattern == template.pattern else None


def _retargeted(template: Template, mended: Mapping[int, Action], typed: list[str]) -> Template:
    """With the targets that have nothing to do with any value."""
    varying = {hole.step for hole in template.holes if hole.path[0] == "target"}
    values = dict(enumerate(typed))
    steps = list(template.steps)
    for at, step in mended.items():
        if at in varying or at >= len(steps) or type(step) is not type(steps[at]):
            continue
        names = [part for part in parts_of([step]) if part.path[0] == "target"]
        is_of_a_value = any(
            part.role == "row" or holes.has_uses(holes.pieces_of(part, values)) for part in names
        )
        if target_of(step) and not is_of_a_value and not holds_secret("", [step]):
            steps[at] = replace(steps[at], target=target_of(step))
    return replace(template, steps=tuple(steps))

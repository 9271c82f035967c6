"""The checks that every plan passes before it runs, whoever made it."""

import msgspec

from taskpilot.actions import (
    Action,
    CopyToClipboard,
    DownloadFile,
    Export,
    ExtractData,
    Navigate,
    OpenTab,
    Transform,
)
from taskpilot.capabilities import Capability
from taskpilot.plan import ActionPlan
from taskpilot.targets import Target
from taskpilot_api.errors import PlanError, StepError
from taskpilot_api.planning.references import COLUMN, masked, names_used, templates
from taskpilot_api.urls import web_url
from taskpilot_api.wording import listed


def validated(plan: ActionPlan) -> ActionPlan:
    try:
        # The contracts' bounds apply when a plan is decoded, not when it is built in code.
        msgspec.convert(msgspec.to_builtins(plan), ActionPlan)
    except msgspec.ValidationError as error:
        raise PlanError(f"The plan is not valid: {error}.") from None
    for index, step in enumerate(plan.steps):
        _check_step(step, plan.steps[:index])
    return plan


def check_capabilities(plan: ActionPlan, granted: frozenset[Capability] | None) -> None:
    if granted is not None and (missing := plan.capabilities - granted):
        raise PlanError(f"The plan needs {listed(sorted(missing))}, which this run was not given.")


def _check_step(step: Action, earlier: tuple[Action, ...]) -> None:
    which = f"Step {len(earlier) + 1} ({step.action})"
    saved = {before.save_as for before in earlier}
    if unknown := names_used(step) - saved:
        raise PlanError(f"{which} names {listed(sorted(unknown))}, which no earlier step saves.")
    if step.save_as and not step.traits.produces_value:
        raise PlanError(f"{which} produces no value to save as {step.save_as}.")
    if step.save_as and step.save_as in saved:
        raise PlanError(f"{which} saves as {step.save_as}, which an earlier step already does.")
    has_value = any(before.traits.produces_value for before in earlier)
    if isinstance(step, Export | CopyToClipboard | Transform) and not has_value:
        raise PlanError(f"{which} has nothing to work on, since no earlier step reads anything.")
    if getattr(step, "target", None) == Target() and not isinstance(step, DownloadFile):
        raise PlanError(f"{which} has a target that describes nothing.")
    if isinstance(step, ExtractData):
        from taskpilot_api.writing.schemas import UserSchema

        UserSchema(step.schema)
    # An address that is yet to be filled in is checked when its step runs.
    if isinstance(step, Navigate | OpenTab) and not (templates(step) or COLUMN.match(step.url)):
        try:
            web_url(masked(step.url))
        except StepError as error:
            raise PlanError(str(error)) from None

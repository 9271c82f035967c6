"""Filling forms from a profile."""

from taskpilot.actions import FillForm
from taskpilot.fields import Entry
from taskpilot.operations import Operation, ReadFields, ReadProfile
from taskpilot.yields import ProfileRead
from taskpilot_api.errors import StepError
from taskpilot_api.pages.spellings import spelled
from taskpilot_api.runs.steps.base import Context, operation_for


async def profile_of(name: str | None, context: Context) -> dict[str, str]:
    if context.supplies.profile is not None and not name:
        return context.supplies.profile
    return (await context.tab.perform(ReadProfile(name), ProfileRead)).details


async def detail_of(token: str, context: Context) -> Entry:
    if value := (await profile_of(None, context)).get(token):
        return spelled(value)
    raise StepError("unavailable", f"Your profile has no {token}.")


@operation_for.register
async def _read_fields(step: FillForm, context: Context) -> Operation:
    return ReadFields(step.within)

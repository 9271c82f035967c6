"""Filling forms from a profile, or from a row."""

from functools import partial

from taskpilot.actions import FillForm
from taskpilot.fields import Entry
from taskpilot.operations import Operation, ReadFields, ReadProfile
from taskpilot.results import FailureCode
from taskpilot.yields import FieldsRead, ProfileRead, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.pages.forms import report
from taskpilot_api.pages.forms.choosing import forms_in
from taskpilot_api.pages.forms.entries import entry_for
from taskpilot_api.pages.forms.profile import Profile, token_for
from taskpilot_api.pages.forms.progress import Progress
from taskpilot_api.pages.forms.purposes import DETAILS
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.steps.form_passes import Filling
from taskpilot_api.runs.steps.form_rows import fill_from_row
from taskpilot_api.runs.tab import expect


async def profile_of(name: str | None, context: Context) -> Profile:
    if context.supplies.profile is not None and not name:
        return Profile(context.supplies.profile)
    return Profile((await context.tab.perform(ReadProfile(name), ProfileRead)).details)


async def detail_of(token: str, context: Context) -> Entry:
    detail = token_for(token)
    if detail and (entry := entry_for(detail, await profile_of(None, context))):
        return entry
    raise StepError("unavailable", f"Your profile has no {DETAILS[detail] if detail else token}.")


@operation_for.register
async def _read_fields(step: FillForm, context: Context) -> Operation:
    return ReadFields(step.within)


@complete.register
async def _fill_form(step: FillForm, facts: Yield | None, context: Context) -> Success:
    frames = expect(facts, FieldsRead).frames
    if context.supplies.placing and not step.profile:
        return await fill_from_row(step, frames, context.supplies.placing, context)
    profile = await profile_of(step.profile, context)
    if not profile:
        raise StepError("unavailable", report.why_unusable(profile))
    filling = Filling(step, partial(forms_in, profile=profile), Progress(profile), context)
    forms, progress = await filling.fill(await filling.choose(frames)), filling.progress
    lines = report.lines_for(forms, progress)
    if not report.has_filled(lines):
        is_asked = any(one.purpose in DETAILS for form in forms for one in form.offers)
        code: FailureCode = "no_effect" if is_asked else "not_found"
        raise StepError(code, report.why_nothing(forms, progress))
    return Success(report.summary_of(lines, profile), report.table_of(lines))

"""Filling forms from a profile."""

import asyncio
from urllib.parse import urlsplit

from taskpilot.actions import FillForm
from taskpilot.fields import Entry, FrameFields
from taskpilot.operations import Operation, ReadFields, ReadProfile, SetFields
from taskpilot.results import FailureCode
from taskpilot.yields import FieldsRead, FieldsSet, ProfileRead, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.pages.forms import report
from taskpilot_api.pages.forms.choosing import Form, Offer, forms_in, main_form, same_forms
from taskpilot_api.pages.forms.entries import entry_for
from taskpilot_api.pages.forms.profile import Profile, token_for
from taskpilot_api.pages.forms.progress import Progress, may_change_others
from taskpilot_api.pages.forms.purposes import DETAILS
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.tab import expect
from taskpilot_api.urls import origin_of

MOST_PASSES = 5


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
    profile = await profile_of(step.profile, context)
    if not profile:
        raise StepError("unavailable", report.why_unusable(profile))
    forms = _chosen(step, await _forms(expect(facts, FieldsRead).frames, profile))
    progress = Progress(profile)
    for _ in range(MOST_PASSES):
        due = progress.due(forms)
        has_stayed = await _set(due, progress, context)
        if has_stayed and not any(map(may_change_others, due)):
            break
        forms = await _read_again(step, forms, profile, context)
    lines = report.lines_for(forms, progress)
    if not report.has_filled(lines):
        is_asked = any(one.purpose in DETAILS for form in forms for one in form.offers)
        code: FailureCode = "no_effect" if is_asked else "not_found"
        raise StepError(code, report.why_nothing(forms, progress))
    return Success(report.summary_of(lines, profile), report.table_of(lines))


async def _forms(frames: list[FrameFields], profile: Profile) -> list[Form]:
    return await asyncio.to_thread(lambda: list(forms_in(frames, profile)))


def _chosen(step: FillForm, forms: list[Form]) -> list[Form]:
    forms = [form for form in forms if not form.is_a_switcher]
    allowed = [form for form in forms if not form.frame.is_withheld]
    # A newsletter box is no stand-in for the embedded form that the user is looking at.
    most = max((len(form.known_details) for form in allowed), default=0)
    is_outdone = most == 0 or (most == 1 and not step.every)
    embedded = [form for form in forms if form.frame.is_withheld and len(form.known_details) > most]
    if embedded and is_outdone:
        host = urlsplit(main_form(embedded).frame.url).hostname
        raise StepError(
            "wrong_origin",
            f"The form comes from another site, {host}. To give it your details, say "
            f"“fill the form from {host}”.",
        )
    if step.every:
        return [form for form in allowed if form.known_details] or allowed
    return [main_form(allowed)] if allowed else []


async def _set(offers: list[Offer], progress: Progress, context: Context) -> bool:
    """False if the page was loaded again, as some are for a new country. Nothing is then known."""
    for frame_id in dict.fromkeys(offer.key.frame_id for offer in offers):
        batch = [offer for offer in offers if offer.key.frame_id == frame_id]
        entries = [(offer.field.ref, offer.entry) for offer in batch if offer.entry]
        try:
            done = await context.tab.perform(SetFields(frame_id, entries), FieldsSet)
        except StepError as error:
            if error.code != "page_changed":
                raise
            return False
        for offer, fault in zip(batch, done.faults, strict=True):
            progress.note(offer, fault)
    return True


async def _read_again(
    step: FillForm, earlier: list[Form], profile: Profile, context: Context
) -> list[Form]:
    """A choice can load another page, which must not be given what was meant for this one."""
    sites = {(form.frame.frame_id, origin_of(form.frame.url)) for form in earlier}
    try:
        read = await context.tab.perform(ReadFields(step.within), FieldsRead)
    except StepError as error:
        # Otherwise the step would be tried again, on whatever page has come.
        if error.code not in ("page_changed", "not_found"):
            raise
        read = FieldsRead([])
    frames = [
        frame
        for frame in read.frames
        if (frame.frame_id, origin_of(frame.url)) in sites and not frame.is_withheld
    ]
    if forms := same_forms(earlier, await _forms(frames, profile)):
        return forms
    raise StepError("no_effect", "The form went away while it was being filled.")

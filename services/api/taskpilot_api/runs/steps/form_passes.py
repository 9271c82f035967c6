"""Filling a form in passes, since a choice in one field can change the others."""

import asyncio
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from taskpilot.actions import FillForm
from taskpilot.fields import FrameFields
from taskpilot.operations import ReadFields, SetFields
from taskpilot.yields import FieldsRead, FieldsSet
from taskpilot_api.errors import StepError
from taskpilot_api.pages.forms.choosing import Form, Offer, main_form, same_forms
from taskpilot_api.pages.forms.progress import Progress, may_change_others
from taskpilot_api.runs.steps.base import Context
from taskpilot_api.urls import origin_of

MOST_PASSES = 5


class Filling(NamedTuple):
    step: FillForm
    read: Callable[[list[FrameFields]], Iterable[Form]]
    """Finds the forms among a page's fields, and what to offer each field."""
    progress: Progress
    context: Context

    async def choose(self, frames: list[FrameFields]) -> list[Form]:
        return _chosen(self.step, await self._forms(frames))

    async def fill(self, forms: list[Form]) -> list[Form]:
        """Gives the forms as they were last read."""
        for _ in range(MOST_PASSES):
            due = self.progress.due(forms)
            has_stayed = await self._set(due)
            if has_stayed and not any(map(may_change_others, due)):
                break
            forms = await self._read_again(forms)
        return forms

    async def _forms(self, frames: list[FrameFields]) -> list[Form]:
        return await asyncio.to_thread(lambda: list(self.read(frames)))

    async def _set(self, offers: list[Offer]) -> bool:
        """False if the page was loaded again, as some are for a new country."""
        for frame_id in dict.fromkeys(offer.key.frame_id for offer in offers):
            batch = [offer for offer in offers if offer.key.frame_id == frame_id]
            entries = [(offer.field.ref, offer.entry) for offer in batch if offer.entry]
            try:
                done = await self.context.tab.perform(SetFields(frame_id, entries), FieldsSet)
            except StepError as error:
                if error.code != "page_changed":
                    raise
                return False
            for offer, fault in zip(batch, done.faults, strict=True):
                self.progress.note(offer, fault)
        return True

    async def _read_again(self, earlier: list[Form]) -> list[Form]:
        """A choice can load another page, which must not be given what was meant for this one."""
        sites = {(form.frame.frame_id, origin_of(form.frame.url)) for form in earlier}
        try:
            read = await self.context.tab.perform(ReadFields(self.step.within), FieldsRead)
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
        if forms := same_forms(earlier, await self._forms(frames)):
            return forms
        raise StepError("no_effect", "The form went away while it was being filled.")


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

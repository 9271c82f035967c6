"""`generate_reply`. It types a draft, and has no way to send one."""

from taskpilot.actions import GenerateReply
from taskpilot.capabilities import Capability
from taskpilot.facts import Frame
from taskpilot.fields import Entry, FrameFields
from taskpilot.operations import Observe, ReadFields, SetFields, TurnPage
from taskpilot.values import Text
from taskpilot.yields import Done, FieldsRead, FieldsSet, Observed, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.pages.replies import Box, reply_box, reply_controls
from taskpilot_api.runs.steps.base import Context, Success, complete
from taskpilot_api.runs.steps.writing import read_page
from taskpilot_api.urls import origin_of
from taskpilot_api.wording import quoted

# A page with less text of its own than this is only a shell around the message's frame.
_SHELL_CHARACTERS = 200


class _NotTypedError(Exception):
    """Why the draft can only be handed over as text."""


@complete.register
async def _reply(step: GenerateReply, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.pages.text.article import shown_text
    from taskpilot_api.writing.drafts import draft

    page = await read_page(lambda frames: shown_text(_of_message(frames)), facts, context)
    origin = origin_of(_of_message(page.frames)[0].url)
    try:
        box, outcome = await _opened_box(origin, context), ""
    except _NotTypedError as reason:
        box, outcome = None, _handed_over(reason, context)
    url = context.run.page_url
    reply, parts = await draft(context.model, step, page.text, page.language, box)
    if box:
        try:
            outcome = await _type(reply, box, origin, url, context)
        except _NotTypedError as reason:
            outcome = _handed_over(reason, context)
    return Success(outcome + page.caveats(parts), Text(reply, False))


def _of_message(frames: list[Frame]) -> list[Frame]:
    """Only one origin's text is read, so that a draft cannot carry another's into the box."""
    from taskpilot_api.pages.text.article import shown_text

    sizes = [len(shown_text([frame])) for frame in frames] if frames[1:] else [0]
    main = frames[0 if sizes[0] >= _SHELL_CHARACTERS else sizes.index(max(sizes))]
    return [frame for frame in frames if origin_of(frame.url) == origin_of(main.url)]


def _handed_over(reason: _NotTypedError, context: Context) -> str:
    """A later step that was meant to send the draft would send something else."""
    run = context.run
    later = run.steps[run.current_step + 1 :]
    if any(step.traits.capability is Capability.ACT for step in later):
        raise StepError("not_found", f"The reply cannot be sent, as {reason}.")
    return f"Drafted as text only, and not typed into the page, as {reason}"


def _may(capability: Capability, context: Context) -> bool:
    granted = context.run.terms.capabilities
    return granted is None or capability in granted


async def _fields(context: Context) -> list[FrameFields]:
    try:
        return (await context.tab.perform(ReadFields(None), FieldsRead)).frames
    except StepError as error:
        if error.code != "not_found":
            raise
        return []


async def _opened_box(origin: str | None, context: Context) -> Box:
    if not _may(Capability.ACT, context):
        raise _NotTypedError("this run may only read")
    frames = await _fields(context)
    box = reply_box(frames, origin)
    # Next to a box that has text in it, Reply may be what sends that text.
    has_text = any(one.is_filled and one.kind == "textarea" for at in frames for one in at.fields)
    if not box and not has_text and await _pressed_reply(origin, context):
        box = reply_box(await _fields(context), origin)
    if not box:
        raise _NotTypedError("there is no reply box on the message's own site")
    return box


async def _pressed_reply(origin: str | None, context: Context) -> bool:
    if not _may(Capability.NAVIGATE, context):
        return False
    page = await context.tab.perform(Observe(("controls", "tree")), Observed)
    controls = reply_controls(page.frames, origin)
    if len(controls) > 1:
        raise _NotTypedError(f"there are {len(controls)} Reply controls; open the one you mean")
    if not controls:
        return False
    try:
        await context.tab.perform(TurnPage(*controls[0]), Done)
    except StepError as error:
        # A box can open with no change to the page's text; and what needs approval is left alone.
        if error.code not in ("no_effect", "needs_approval"):
            raise
    return True


async def _type(reply: str, meant: Box, origin: str | None, url: str, context: Context) -> str:
    """The user may have typed, or opened another message, while the model was writing."""
    box = reply_box(await _fields(context), origin)
    if context.run.page_url != url:
        raise _NotTypedError("the tab has moved on")
    if not box or (box.frame_id, box.name) != (meant.frame_id, meant.name):
        raise _NotTypedError("the reply box has gone")
    is_filled = box.field.is_filled
    gap = " " if box.is_one_line else "\n\n"
    entry = Entry(text=reply + gap * is_filled, goes_first=is_filled)
    typing = SetFields(box.frame_id, [(box.field.ref, entry)])
    if fault := (await context.tab.perform(typing, FieldsSet)).faults[0]:
        raise StepError("rejected", f"The draft could not be typed. {fault}")
    place = quoted(box.name, 40) if box.name else "the reply box"
    return f"Drafted in {place}{' before the text that was there' * is_filled}, and not sent"

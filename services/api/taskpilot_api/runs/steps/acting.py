"""Steps that change a page. The extension checks each one's effect, and says what it saw."""

import mimetypes
from pathlib import Path

from msgspec.structs import replace

from taskpilot import actions, operations
from taskpilot.devices import OWN_BROWSER
from taskpilot.fields import Entry
from taskpilot.operations import Operation
from taskpilot.targets import Target
from taskpilot.yields import Acted, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.exports.names import file_name
from taskpilot_api.pages.spellings import spelled
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.steps.forms import detail_of
from taskpilot_api.runs.supplies import NOTHING_ATTACHED
from taskpilot_api.runs.tab import expect
from taskpilot_api.wording import listed, quoted

Act = (
    actions.Click
    | actions.Fill
    | actions.Submit
    | actions.Press
    | actions.Hover
    | actions.WaitFor
    | actions.UploadFile
    | actions.DownloadFile
)


@operation_for.register
async def _click(step: actions.Click, context: Context) -> Operation:
    # A routine's optional click is on a banner, which most of its replays will not meet.
    may_be_absent = step.optional and bool(step.target.marks)
    return operations.ClickOn(
        step.target, step.manner, step.dialog, step.reply, step.expands, may_be_absent
    )


@operation_for.register
async def _submit(step: actions.Submit, context: Context) -> Operation:
    return operations.SubmitForm(step.within)


@operation_for.register
async def _press(step: actions.Press, context: Context) -> Operation:
    return operations.PressKey(step.key, step.modifiers, step.target)


@operation_for.register
async def _hover(step: actions.Hover, context: Context) -> Operation:
    return operations.HoverOver(step.target)


@operation_for.register
async def _wait(step: actions.WaitFor, context: Context) -> Operation:
    return operations.AwaitTarget(step.target, step.gone, step.seconds)


@operation_for.register
async def _download(step: actions.DownloadFile, context: Context) -> Operation:
    return operations.FetchFiles(step.target, step.suffixes, step.every)


@operation_for.register
async def _upload(step: actions.UploadFile, context: Context) -> Operation:
    attached = context.supplies.attachments
    if not attached:
        raise StepError("unavailable", NOTHING_ATTACHED)
    files = [file for file in attached if (step.file or "").lower() in file.name.lower()]
    if not files:
        names = listed(quoted(file.name) for file in attached)
        raise StepError(
            "unavailable", f"No attachment is named {quoted(step.file or '')}, only {names}."
        )
    return operations.GiveFiles(step.target, files)


@operation_for.register
async def _fill(step: actions.Fill, context: Context) -> Operation:
    entry = await _entry(step, context)
    within = step.target.within if step.target else None
    if step.picks and entry.text and step.target in (None, Target(within=within)):
        option = Target(name=entry.text[:200], role="option", within=within)
        return operations.SetField(option, replace(entry, checked=True), picks=True)
    return operations.SetField(step.target, entry, step.picks)


async def _entry(step: actions.Fill, context: Context) -> Entry:
    match step.value:
        case bool(is_on):
            return Entry(text="Yes" if is_on else "No", checked=is_on, is_state=True)
        case str(text):
            row = context.supplies.row
            return row.entry_of(text) if row else spelled(text)
        case actions.Secret(name):
            return Entry(text="", secret=name, is_private=True)
        case actions.Detail(name):
            return await detail_of(name, context)
    steps = context.run.steps
    for index, password in context.supplies.passwords.items():
        if steps[index] is step:
            return Entry(text=password, is_private=True)
    raise StepError("unavailable", "TaskPilot does not keep passwords, so say that again.")


@complete.register
async def _acted(step: Act, facts: Yield | None, context: Context) -> Success:
    acted, run = expect(facts, Acted), context.run
    if run.device_id == OWN_BROWSER and not run.terms.from_extension:
        for path in acted.downloads:
            await _collect(Path(path), context)
    return Success(acted.summary, is_private=acted.is_private)


async def _collect(path: Path, context: Context) -> None:
    """Make a file in the browser's folder one of the run's, so that its caller can fetch it."""
    name = file_name(path.name, "download", path.suffix.lower())
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    run = context.run
    try:
        await context.files.add(run.owner_id, run.id, name, media_type, path)
    except OSError as error:
        raise StepError("unavailable", f"{name} could not be kept: {error.strerror}.") from None

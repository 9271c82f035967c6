"""Handing results to the user, as a file or on the clipboard."""

import asyncio

from taskpilot.actions import CopyToClipboard, Export, Screenshot
from taskpilot.devices import OWN_BROWSER
from taskpilot.operations import CaptureTab, Operation, SaveFile, WriteClipboard
from taskpilot.values import Table
from taskpilot.yields import Captured, Done, Yield
from taskpilot_api import exports
from taskpilot_api.errors import StepError
from taskpilot_api.exports.names import file_name
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.tab import expect
from taskpilot_api.wording import count


@complete.register
async def _export(step: Export, facts: Yield | None, context: Context) -> Success:
    value, format = context.scratchpad.get(step.source), exports.FORMATS[step.format]
    content = await asyncio.to_thread(exports.render, value, step.format, for_excel=step.for_excel)
    return await _hand_over(content, step.filename, format.suffix, format.media_type, context)


@operation_for.register
async def _capture(step: Screenshot, context: Context) -> Operation:
    return CaptureTab(step.full_page)


@complete.register
async def _screenshot(step: Screenshot, facts: Yield | None, context: Context) -> Success:
    return await _hand_over(
        expect(facts, Captured).png, step.filename, ".png", "image/png", context
    )


async def _hand_over(
    content: bytes, wanted_name: str | None, suffix: str, media_type: str, context: Context
) -> Success:
    run = context.run
    name = file_name(wanted_name, run.tab.title if run.tab else "", suffix)
    if context.scratchpad.is_partial and not wanted_name:
        name = f"{name.removesuffix(suffix)}-partial{suffix}"
    file = await context.files.add(run.owner_id, run.id, name, media_type, content)
    if not run.terms.from_extension:
        return Success(name)
    await context.tab.perform(SaveFile(file.id, name), Done)
    return Success(f"Downloaded {name}")


@complete.register
async def _copy(step: CopyToClipboard, facts: Yield | None, context: Context) -> Success:
    value = context.scratchpad.get(step.source)
    text = (await asyncio.to_thread(exports.render, value, step.format)).decode().rstrip("\r\n")
    if context.run.device_id == OWN_BROWSER and not context.run.terms.from_extension:
        # A headless browser's clipboard is its own, and goes when it does.
        await asyncio.to_thread(_copy_on_this_machine, text)
    else:
        await context.tab.perform(WriteClipboard(text), Done)
    if isinstance(value, Table):
        return Success(f"Copied {count(len(value.rows), 'row')}")
    return Success(f"Copied {count(len(text.split()), 'word')}")


def _copy_on_this_machine(text: str) -> None:
    import pyperclip

    try:
        pyperclip.copy(text)
        if pyperclip.paste().splitlines() == text.splitlines():
            return
    except pyperclip.PyperclipException:
        pass
    raise StepError(
        "unavailable",
        "This machine has no clipboard that TaskPilot can write to (Linux needs a screen, and "
        "xclip or wl-clipboard); export the result instead.",
    )

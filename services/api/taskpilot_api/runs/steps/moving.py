"""Moving between addresses and tabs, and within a page."""

from taskpilot import operations
from taskpilot.actions import CloseTab, GoBack, Navigate, OpenTab, Reload, Scroll, SwitchTab
from taskpilot.operations import LoadUrl, Operation, ScrollPage
from taskpilot.yields import Scrolled, Yield
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.tab import expect
from taskpilot_api.urls import web_url
from taskpilot_api.wording import count


@operation_for.register
async def _load(step: Navigate, context: Context) -> Operation:
    return LoadUrl(web_url(step.url).href)


@operation_for.register
async def _open(step: OpenTab, context: Context) -> Operation:
    return operations.LoadInNewTab(web_url(step.url).href)


@operation_for.register
async def _travel(step: GoBack | Reload, context: Context) -> Operation:
    if isinstance(step, Reload):
        return operations.Travel("reload")
    return operations.Travel("forward" if step.forward else "back")


@complete.register
async def _arrived(
    step: Navigate | OpenTab | GoBack | Reload, facts: Yield | None, context: Context
) -> Success:
    return Success(f"Loaded {context.run.page_url}")


@operation_for.register
async def _switch(step: SwitchTab, context: Context) -> Operation:
    return operations.ShowTab(step.named, step.position)


@operation_for.register
async def _close(step: CloseTab, context: Context) -> Operation:
    return operations.DropTab()


@complete.register
async def _switched(step: SwitchTab | CloseTab, facts: Yield | None, context: Context) -> Success:
    return Success(f"Now on {context.run.page_url}")


@operation_for.register
async def _scroll(step: Scroll, context: Context) -> Operation:
    return ScrollPage(step.direction, step.amount, step.unit)


@complete.register
async def _scrolled(step: Scroll, facts: Yield | None, context: Context) -> Success:
    pixels = expect(facts, Scrolled).pixels
    return Success(f"Moved {count(pixels, 'pixel')}" if pixels else "It was already there")

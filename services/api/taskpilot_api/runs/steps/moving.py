"""Going to an address, and scrolling."""

from taskpilot.actions import Navigate, Scroll
from taskpilot.operations import LoadUrl, Operation, Scrolled, ScrollPage, Yield
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for
from taskpilot_api.runs.tab import expect
from taskpilot_api.urls import web_url
from taskpilot_api.wording import count


@operation_for.register
def _load(step: Navigate) -> Operation:
    return LoadUrl(web_url(step.url).href)


@complete.register
async def _arrived(step: Navigate, facts: Yield | None, context: Context) -> Success:
    return Success(f"Loaded {context.run.page_url}")


@operation_for.register
def _scroll(step: Scroll) -> Operation:
    return ScrollPage(step.direction, step.amount, step.unit)


@complete.register
async def _scrolled(step: Scroll, facts: Yield | None, context: Context) -> Success:
    pixels = expect(facts, Scrolled).pixels
    return Success(f"Moved {count(pixels, 'pixel')}" if pixels else "It was already there")

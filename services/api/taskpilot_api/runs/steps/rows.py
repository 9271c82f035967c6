"""`extract_rows` and `next_page`. What they need is slow to import, so it waits until then."""

from taskpilot.actions import ExtractRows, NextPage
from taskpilot.facts import Frame
from taskpilot.operations import Observe, TurnPage
from taskpilot.yields import Done, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for

_CONTROLS = Observe(("controls",))


@operation_for.register
async def _look_for_rows(step: ExtractRows, context: Context) -> Observe:
    from taskpilot_api.runs.gathering.extraction import first_look

    return first_look(step, context)


@complete.register
async def _extract(step: ExtractRows, facts: Yield | None, context: Context) -> Success:
    from taskpilot_api.runs.gathering.extraction import extract

    return await extract(step, facts, context)


@operation_for.register
async def _look_for_a_pager(step: NextPage, context: Context) -> Observe:
    return _CONTROLS


@complete.register
async def _turn(step: NextPage, facts: Yield | None, context: Context) -> Success:
    before = context.run.page_url
    await context.tab.perform(await look_until(_turning, facts, _CONTROLS, context.tab), Done)
    after = context.run.page_url
    return Success("The page changed" if after == before else f"Went to {after}")


def _turning(frames: list[Frame]) -> TurnPage:
    from taskpilot_api.pages.pagers.choosing import find_pager

    pagers = [(frame.frame_id, find_pager(frame.controls)) for frame in frames if frame.controls]
    ways = [(pager.onward, frame_id) for frame_id, pager in pagers if pager.onward]
    if ways:
        way, frame_id = max(ways, key=lambda one: one[0].score)
        return TurnPage(frame_id, way.control.ref)
    if any(pager.is_there for _, pager in pagers):
        raise StepError("disabled", "This is the last page.")
    raise StepError("not_found", "This page has no Next link, button or page numbers.")

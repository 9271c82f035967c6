"""Reading a page that may still be loading."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from taskpilot.facts import Frame
from taskpilot.operations import AwaitChange, Observe
from taskpilot.yields import Observed, Waited, Yield
from taskpilot_api.errors import StepError
from taskpilot_api.runs.tab import Tab, expect

T = TypeVar("T")

GRACE_MS = 2_000
PATIENCE_SECONDS = 10


async def look_until(
    interpret: Callable[[list[Frame]], T],
    facts: Yield | None,
    observe: Observe,
    tab: Tab,
    *,
    is_enough: Callable[[T], bool] = lambda _: True,
) -> T:
    """While nothing or too little is found in the facts, observe again as the page changes."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS

    async def page_changes() -> bool:
        limit_ms = int((give_up_at - time.monotonic()) * 1000)
        return limit_ms > 0 and (await tab.perform(AwaitChange(GRACE_MS, limit_ms), Waited)).changed

    while True:
        try:
            found = await asyncio.to_thread(interpret, expect(facts, Observed).frames)
        except StepError as error:
            if error.code != "not_found" or not await page_changes():
                raise
        else:
            if is_enough(found) or not await page_changes():
                return found
        facts = await tab.perform(observe, Observed)

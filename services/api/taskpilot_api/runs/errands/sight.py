"""Looking at the page on a model's behalf, and pinning the elements that it chooses."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from taskpilot.facts import Frame
from taskpilot.operations import Observe, PinElements
from taskpilot.targets import Target
from taskpilot.yields import Observed, Pinned
from taskpilot_api.errors import StepError
from taskpilot_api.pages.outline.lines import read_tab
from taskpilot_api.pages.outline.view import Element, Outline, outline_of_tab, shown_words
from taskpilot_api.runs.looking import look_until
from taskpilot_api.runs.reasoner import MAX_ATTEMPTS
from taskpilot_api.runs.steps.base import Context

OUTLINE = Observe(("outline",))


class Sight(NamedTuple):
    outline: Outline
    words: str
    """All that the page shows."""


def words_of(frames: list[Frame]) -> str:
    return shown_words(read_tab(frames))


def sight_of(frames: list[Frame], task: str, more: str | None = None) -> Sight:
    tab = read_tab(frames)
    return Sight(outline_of_tab(tab, task, more=more), shown_words(tab))


async def look(context: Context, task: str, more: str | None = None) -> Sight:
    see = partial(sight_of, task=task, more=more)
    for attempts_left in reversed(range(MAX_ATTEMPTS)):
        try:
            facts = await context.tab.perform(OUTLINE, Observed)
            return await look_until(see, facts, OUTLINE, context.tab, is_enough=_is_drawn)
        except StepError as error:
            if error.code not in ("page_changed", "device_lost") or not attempts_left:
                raise
    raise AssertionError("the last attempt returns or raises")


def _is_drawn(sight: Sight) -> bool:
    """A call that is spent on an empty shell, or on "Loading…", is wasted."""
    return bool(sight.outline.elements) or "loading" not in sight.words[-200:].lower()


async def pinned(context: Context, elements: Sequence[Element]) -> list[Target | None]:
    """None for each that has left the page while the model was thinking."""
    if not elements:
        return []
    places = [(element.frame_id, element.ref) for element in elements]
    try:
        return (await context.tab.perform(PinElements(places, context.run.command), Pinned)).targets
    except StepError as error:
        if error.code not in ("page_changed", "device_lost"):
            raise
        return [None] * len(elements)

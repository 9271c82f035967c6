"""Actions that change where a run is."""

from typing import Annotated, Literal

from msgspec import Meta

from taskpilot.actions.step import (
    MOVES,
    ScrollDirection,
    Step,
    Traits,
    Url,
)
from taskpilot.capabilities import Capability
from taskpilot.targets import Position, Target, Words


class Navigate(Step, tag="navigate", frozen=True):
    """Load an address in the run's tab. It may hold `{{name}}` or `{{name.Column}}`."""

    traits = Traits(Capability.NAVIGATE, "browser", gate="Leave this page for another address")
    url: Url


class GoBack(Step, tag="go_back", frozen=True):
    traits = MOVES
    forward: bool = False


class Reload(Step, tag="reload", frozen=True):
    traits = MOVES


class NextPage(Step, tag="next_page", frozen=True):
    """Use the page's own Next link, Next button or page numbers."""

    traits = MOVES._replace(journaled=False)


class OpenTab(Step, tag="open_tab", frozen=True):
    """Load an address in a new tab, where the run goes on."""

    traits = MOVES._replace(gate="Open another address in a new tab")
    url: Url


class SwitchTab(Step, tag="switch_tab", frozen=True):
    """Go on in the tab with this title, address or place; with neither, the one used before."""

    traits = MOVES
    named: Words | None = None
    position: Position | None = None


class CloseTab(Step, tag="close_tab", frozen=True):
    """Close a tab that the run opened, and go on in the one used before."""

    traits = MOVES


class Scroll(Step, tag="scroll", frozen=True):
    traits = Traits(Capability.SCROLL, "browser", repeatable=False)
    direction: ScrollDirection
    amount: Annotated[float, Meta(gt=0, le=1_000_000)] = 1
    unit: Literal["screens", "pixels"] = "screens"


class WaitFor(Step, tag="wait_for", frozen=True):
    """Wait up to `seconds` for `target` to show or be `gone`. With no target, wait them out."""

    traits = Traits(Capability.READ, "browser")
    target: Target | None = None
    gone: bool = False
    seconds: Annotated[float, Meta(ge=0, le=240)] = 30

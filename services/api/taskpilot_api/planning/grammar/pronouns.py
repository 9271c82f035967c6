"""What "it" means in "wait for the Pay button to be enabled, then click it"."""

from typing import Any, Literal, NamedTuple

from taskpilot.actions import Click, Hover, WaitFor
from taskpilot.targets import Target
from taskpilot_api.errors import DeclinedError


class ClickIt(NamedTuple):
    manner: Literal["single", "double", "right"]


class UntilEnabled(NamedTuple):
    """Only a click waits for its element to be enabled, so one must follow."""

    target: Target


def with_referents(parts: list[Any]) -> list[Any]:
    steps: list[Any] = []
    for previous, part, following in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if isinstance(part, ClickIt):
            steps.append(Click(target=_referent(previous), manner=part.manner))
        elif isinstance(part, UntilEnabled):
            if not _clicks(following, part.target):
                raise DeclinedError("To wait for something to be enabled, add “then click it”.")
            steps.append(WaitFor(target=part.target))
        else:
            steps.append(part)
    return steps


def _referent(previous: Any) -> Target:
    """After a fill, "it" could be the field or the value."""
    match previous:
        case UntilEnabled(target) | Hover(target=target) | WaitFor(target=target, gone=False):
            if target and (target.name or target.role or target.selector):
                return target
    raise DeclinedError("TaskPilot cannot tell what “it” means; name what to click.")


def _clicks(part: Any, target: Target) -> bool:
    if isinstance(part, Click) and target.name:
        return (part.target.name, part.target.within) == (target.name, target.within)
    return isinstance(part, ClickIt)

"""The strings of some steps, each with the part that it plays."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple
from urllib.parse import unquote, unquote_plus

from taskpilot.actions import Action, Fill, Press
from taskpilot.targets import Target
from taskpilot_api.memory.template import Escape, Path, leaves

Role = Literal["typed", "picked", "row", "option", "link", "button", "label", "address", "echo"]
"""A `label` names a field or a region. An `echo`, such as evidence, only repeats values."""

CHOICES: tuple[Role, ...] = ("row", "option", "link", "button")
_ROLES: dict[str | int, Role] = {
    "reply": "typed",
    "url": "address",
    **dict.fromkeys(("evidence", "question", "instructions", "filename", "named"), "echo"),
    **dict.fromkeys(("selector", "file", "language", "profile", "items"), "label"),
}
_CONTROLS: dict[str | None, Role] = {
    "item": "row",
    **dict.fromkeys(("option", "radio", "checkbox"), "option"),
    **dict.fromkeys(("link", "image", "heading", "tab", "expander", None), "link"),
    **dict.fromkeys(("button", "menuitem"), "button"),
}


class Part(NamedTuple):
    step: int
    path: Path
    text: str
    role: Role


class Segment(NamedTuple):
    """A folder of an address, or a value of its query."""

    start: int
    end: int
    text: str
    escape: Escape
    key: str


def parts_of(steps: Sequence[Action]) -> list[Part]:
    """A step that may be skipped, such as closing a banner, plays none."""
    return [
        Part(at, path, text, role)
        for at, step in enumerate(steps)
        if not step.optional
        for path, text in leaves(step)
        if isinstance(text, str) and text.strip() and (role := _role(step, path))
    ]


def target_of(step: Action) -> Target | None:
    return getattr(step, "target", None)


def _role(step: Action, path: Path) -> Role | None:
    target = target_of(step) or Target()
    match path:
        case ("value",) if isinstance(step, Fill):
            return "picked" if step.picks or target.role in ("dropdown", "radio") else "typed"
        case ("where", _, "values", _):
            return "picked"
        case ("target", "within", "name") if target.within and target.within.kind == "row":
            return "row"
        case ("target", "within", "name") | ("within", "name"):
            return "label"
        case ("target", "name" | "literal"):
            if isinstance(step, Fill | Press):
                return "option" if isinstance(getattr(step, "value", None), bool) else "label"
            return _CONTROLS.get(target.role, "label")
    return _ROLES.get(path[-1]) if path[0] != "schema" else None


def segments(address: str) -> Iterator[Segment]:
    site = re.match(r"[^/]*//[^/?#]*", address)
    for found in re.compile(r"(?:([^/?&#=]*)=([^&#]*))|[^/?&#]+").finditer(
        address, site.end() if site else 0
    ):
        if found[1] is None:
            yield Segment(*found.span(), unquote(found[0]), "path", "")
        elif found[2]:
            escape: Escape = "path" if "%20" in found[2] else "query"
            yield Segment(*found.span(2), unquote_plus(found[2]), escape, found[1] or "=")

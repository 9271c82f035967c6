"""Replies for the scripted model as a planner, which finds its elements in the outline."""

import re
from collections.abc import Callable
from typing import Any

from tests.support.models import Request

_OF_AN_ELEMENT = ("click", "fill", "tick", "untick", "secret", "press", "upload", "download")


def number_of(name: str, request: Request) -> int:
    """`Edit@Bob` is the Edit on the line that holds Bob."""
    name, _, beside = name.partition("@")
    lines = [line for line in request.content.splitlines() if beside in line]
    found = re.search(rf'\[(\d+)\] [\w -]+ "{re.escape(name)}"', "\n".join(lines))
    assert found, f"There is no {name} in:\n{request.content}"
    return int(found[1])


def says(*moves: tuple[str, ...], **more: Any) -> Callable[[Request], dict[str, Any]]:
    """Each move is a verb, then the element's name if it takes one, then any text."""

    def reply(request: Request) -> dict[str, Any]:
        steps = []
        for verb, *rest in moves:
            element = number_of(rest.pop(0), request) if verb in _OF_AN_ELEMENT else None
            steps.append({"do": verb, "element": element, "text": rest[0] if rest else None})
        return {"steps": steps, "evidence": None, "notes": None, "repeatable": True} | more

    return reply


def done(evidence: str) -> Callable[[Request], dict[str, Any]]:
    return says(("done",), evidence=evidence)


def points_at(name: str) -> Callable[[Request], dict[str, Any]]:
    return lambda request: {"element": number_of(name, request)}

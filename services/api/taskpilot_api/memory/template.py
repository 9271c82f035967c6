"""A routine's steps as they once ran, and the places in them where other values go."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal
from urllib.parse import quote, quote_plus

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from taskpilot.actions import Action
from taskpilot.memory import Parameter
from taskpilot.plan import ActionPlan
from taskpilot.targets import Marks, Target
from taskpilot_api.errors import PlanError
from taskpilot_api.memory.sentences import is_in
from taskpilot_api.planning.validation import validated
from taskpilot_api.wording import quoted

Path = tuple[str | int, ...]
Case = Literal["same", "lower", "upper", "title", "first word"]
Escape = Literal["none", "path", "query", "filename"]
Slot = tuple[int, ...]
"""The parameters to which a part of the sentence gives its value."""

CASES: dict[Case, Callable[[str], str]] = {
    "same": str,
    "lower": str.lower,
    "title": lambda text: " ".join(word[:1].upper() + word[1:] for word in text.split(" ")),
    "upper": str.upper,
    "first word": lambda text: text.strip().partition(" ")[0],
}
ESCAPES: dict[Escape, Callable[[str], str]] = {
    "none": str,
    "path": lambda text: quote(text, safe=""),
    "query": quote_plus,
    "filename": lambda text: text.replace("{", "(").replace("}", ")"),
}


class Use(Struct, frozen=True, omit_defaults=True):
    parameter: int
    case: Case = "same"
    escape: Escape = "none"


Pieces = tuple[str | Use, ...]


class Hole(Struct, frozen=True):
    """One string of one step. A value is joined into it and never parsed, so it stays text."""

    step: int
    path: Path
    pieces: Pieces

    @property
    def parameters(self) -> set[int]:
        return {piece.parameter for piece in self.pieces if isinstance(piece, Use)}


class Template(Struct, frozen=True):
    sentence: str
    """As it is shown, with `{name}` for each slot."""
    pattern: tuple[str | Slot, ...]
    parameters: tuple[Parameter, ...]
    steps: tuple[Action, ...]
    holes: tuple[Hole, ...]

    @property
    def examples(self) -> list[str]:
        return [parameter.example for parameter in self.parameters]

    def is_typed(self, parameter: int) -> bool:
        """Any text will do for it, as it does not have to name something on the page."""
        return any(
            hole.path in (("value",), ("reply",), ("url",))
            and not getattr(self.steps[hole.step], "picks", False)
            for hole in self.holes
            if parameter in hole.parameters
        )

    def plan(self, values: Sequence[str]) -> ActionPlan:
        changed = {at for at, example in enumerate(self.examples) if values[at] != example}
        holes = [hole for hole in self.holes if hole.parameters & changed]
        for hole in holes:
            for at in hole.parameters if hole.path != ("value",) else ():
                # A browser takes dots as a way up an address, however they are encoded.
                if not values[at].strip(". "):
                    name = quoted(self.parameters[at].name)
                    raise PlanError(f"{name} cannot be {quoted(values[at])} in this routine.")
        steps = list(self._filled(holes, partial(_text_of, values)).steps)
        first = self._filled(holes, partial(_text_of, self.examples)).steps
        old = [self.examples[at] for at in changed]
        for at, step in enumerate(steps):
            if target := getattr(step, "target", None):
                before = getattr(first[at], "target", target)
                steps[at] = replace(step, target=_with_marks_that_hold(target, before, old))
        return validated(ActionPlan(tuple(steps)))

    def shown(self) -> ActionPlan:
        """With `{name}` where a parameter goes. It is for reading, and is never run."""
        return self._filled(self.holes, lambda use: placeholder(self.parameters[use.parameter]))

    def _filled(self, holes: Sequence[Hole], text_of: Callable[[Use], str]) -> ActionPlan:
        steps = msgspec.json.decode(msgspec.json.encode(self.steps))
        for hole in holes:
            node = steps[hole.step]
            for key in hole.path[:-1]:
                node = node[key]
            texts = (piece if isinstance(piece, str) else text_of(piece) for piece in hole.pieces)
            node[hole.path[-1]] = "".join(texts)
        try:
            return msgspec.convert({"steps": steps}, ActionPlan)
        except msgspec.ValidationError as error:
            raise PlanError(f"A value does not fit its step: {error}.") from None


def _text_of(values: Sequence[str], use: Use) -> str:
    return ESCAPES[use.escape](CASES[use.case](values[use.parameter]))


def _with_marks_that_hold(target: Target, before: Target, old: Sequence[str]) -> Target:
    """What was seen of one value's element is not true of another's, but how it was named is."""
    marks, is_retargeted = target.marks, target != before
    if not marks or not (is_retargeted or _speak_of(marks, old)):
        return target
    kept = Marks(
        marks.origin,
        sends_to=marks.sends_to,
        icon=None if target.name else marks.icon,
        # With no new name to tell it from its twins, the element is left in doubt.
        twins=marks.twins if target.position and not is_retargeted else None,
    )
    if marks.row and target.within and before.within:
        was_whole = is_in(before.within.name or "", marks.row)
        row = target.within.name if was_whole else None
        kept = replace(kept, row=row, column=marks.column, cell=marks.cell, layout=marks.layout)
    return replace(target, marks=kept, position=None)


def _speak_of(marks: Marks, values: Sequence[str]) -> bool:
    """Such marks, a heading for one, would lead back to the element of an earlier value."""
    texts = [text for text in astuple(marks)[1:] if isinstance(text, str)]
    return any(is_in(text, value) for text in texts for value in values if len(value) > 2)


def placeholder(parameter: Parameter) -> str:
    return f"{{{parameter.name}}}"


def leaves(step: Action) -> Iterator[tuple[Path, Any]]:
    """Each string and number of a step, apart from its marks."""

    def walk(node: Any, path: Path) -> Iterator[tuple[Path, Any]]:
        if isinstance(node, dict | list | tuple):
            for key, part in node.items() if isinstance(node, dict) else enumerate(node):
                if key != "marks":
                    yield from walk(part, (*path, key))
        else:
            yield path, node

    return walk(msgspec.to_builtins(step), ())

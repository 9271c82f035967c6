"""Gather all that a sentence says of some rows into one read and as few transforms as will do."""

from dataclasses import dataclass, field
from typing import Any

from taskpilot import actions
from taskpilot.actions import MAX_ROWS, ExtractRows, Transform
from taskpilot_api.errors import DeclinedError, PlanError
from taskpilot_api.planning.assembly import TEXTS
from taskpilot_api.planning.following import with_reach
from taskpilot_api.planning.grammar.data.parts import About, Reach, Turn, refined, stages
from taskpilot_api.planning.grammar.formats import Save
from taskpilot_api.planning.transforms import merged

_DELIVERIES = (Save, actions.CopyToClipboard)
_TO_THE_END = actions.Scroll(direction="bottom")
_WHICH_ROWS = (
    "Say which rows, as in “sort the table by price” or “get the products from all pages”."
)


@dataclass
class _Reading:
    """A step that reads, and what the sentence does with its value before moving on."""

    read: actions.Action
    reaches: list[Reach] = field(default_factory=list)
    later: list[Any] = field(default_factory=list)

    @property
    def is_delivered(self) -> bool:
        return any(isinstance(part, _DELIVERIES) for part in self.later)

    def absorbs(self, part: Any, rest: list[Any]) -> bool:
        """Take the part in, if it is about this value."""
        if isinstance(part, Reach):
            self.reaches.append(part)
        elif isinstance(part, (Transform, *_DELIVERIES)):
            self.later.append(part)
        elif isinstance(part, About | ExtractRows) and _is_meant(self, part, rest):
            if isinstance(self.read, ExtractRows):
                self.read = refined(_rows(part), self.read)
        elif _removes_a_row(part) and not self.is_delivered:
            raise DeclinedError("To leave rows out of the result, say “except rows where …”.")
        else:
            return False
        return True


def with_rows_read(parts: list[Any]) -> list[Any]:
    """Replace each `About` and `Reach` by what it means for the step that reads."""
    found: list[Any] = []
    waiting: list[Reach] = []
    for at, part in enumerate(parts):
        rest = parts[at + 1 :]
        current = found[-1] if found and not waiting else None
        if isinstance(current, _Reading) and current.absorbs(part, rest):
            continue
        if isinstance(part, Reach):
            waiting.append(part)
        elif isinstance(part, Turn):
            if not (rest and _reads_rows(rest[0])):
                raise DeclinedError(f"To turn to a page by its number, say “click {part.page}”.")
            waiting.append(Reach(first_page=part.page, pages=1))
        elif part == _TO_THE_END and rest and _reads_rows(rest[0]):
            waiting.append(Reach("growth"))
        else:
            found.append(_begun(part, waiting, rest))
            waiting = []
    if waiting:
        raise DeclinedError(_WHICH_ROWS)
    return [
        step for part in found for step in (_steps(part) if isinstance(part, _Reading) else [part])
    ]


def _begun(part: Any, reaches: list[Reach], rest: list[Any]) -> Any:
    """The reading that starts with this part, or else the part itself."""
    if isinstance(part, About | ExtractRows):
        return _Reading(_rows(part), reaches)
    if not reaches and not isinstance(part, Transform):
        is_read = isinstance(part, actions.Step) and part.traits.produces_value
        return _Reading(part) if is_read else part
    # Alone, "sort by price" may be about the site's own menu, and "rename A to B" about a file.
    is_used = any(isinstance(later, (About, ExtractRows, *_DELIVERIES)) for later in rest)
    if isinstance(part, _DELIVERIES) or (
        isinstance(part, Transform) and is_used and not part.renames
    ):
        return _Reading(ExtractRows(), reaches, [part])
    raise DeclinedError(_WHICH_ROWS)


def _rows(part: About | ExtractRows) -> ExtractRows:
    return part.read if isinstance(part, About) else part


def _reads_rows(part: Any) -> bool:
    is_a_sheet = isinstance(part, Save) and part.format not in (None, "markdown", "text")
    return is_a_sheet or isinstance(part, About | ExtractRows | Reach)


def _is_meant(current: _Reading, part: About | ExtractRows, rest: list[Any]) -> bool:
    """As the same rows are by "the results" in "filter the table and export the results"."""
    named, read = _rows(part), current.read
    following = next((later for later in rest if not isinstance(later, Reach)), None)
    is_used = isinstance(following, (Transform, *_DELIVERIES))
    if not isinstance(read, ExtractRows):
        return named == ExtractRows() and is_used and not isinstance(read, TEXTS)
    if any(getattr(named, key) not in (None, getattr(read, key)) for key in ("named", "position")):
        return False
    is_about = isinstance(part, About)
    is_unnamed = is_about or (read == ExtractRows() and bool(current.reaches))
    if named.items not in (None, read.items) and (read.items or not is_unnamed):
        return False
    if not current.later or (is_about and not current.is_delivered):
        return True
    # "the rows where A and the rows where B" are two sets, and so are two sets of columns.
    done = {at for shape in current.later if isinstance(shape, Transform) for at in stages(shape)}
    if isinstance(following, Transform) and done.intersection(stages(following)):
        return False
    is_the_result = named == ExtractRows() and bool(rest) and isinstance(rest[0], _DELIVERIES)
    return is_about or is_the_result or not current.is_delivered


def _removes_a_row(part: Any) -> bool:
    if not isinstance(part, actions.Click) or not part.target.within:
        return False
    return part.target.within.kind == "row" and part.target.name in ("Remove", "Delete")


def _steps(reading: _Reading) -> list[Any]:
    later = merged(reading.later)
    shapes = [part for part in later if isinstance(part, Transform)]
    if shapes and isinstance(reading.read, TEXTS):
        raise DeclinedError(
            "Only rows can be filtered, sorted or counted, and that step reads text."
        )
    if any(shape.keep is not None and not 0 < abs(shape.keep) <= MAX_ROWS for shape in shapes):
        raise PlanError(f"The number of rows must be from 1 to {MAX_ROWS:,}.")
    if reading.is_delivered and isinstance(later[-1], Transform) and not later[-1].total:
        raise DeclinedError("Say how to reshape the rows before saying where they go.")
    if isinstance(reading.read, ExtractRows):
        return with_reach(reading.read, reading.reaches, later)
    if any(
        reach.extent in ("pages", "growth") or reach != Reach(reach.extent)
        for reach in reading.reaches
    ):
        raise DeclinedError("Only tables and lists can be followed over further pages.")
    return [reading.read, *later]

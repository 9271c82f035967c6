"""A page's tables and lists, described for the user to choose among."""

from contextlib import suppress

from taskpilot.actions import Action, ExtractRows, columns_named
from taskpilot.facts import Frame
from taskpilot.picking import Candidate
from taskpilot_api.errors import StepError
from taskpilot_api.pages.choosing import candidates, choose
from taskpilot_api.pages.sources import Source

_MOST_CANDIDATES, _MOST_MARKS = 50, 500


def described_candidates(frames: list[Frame], steps: tuple[Action, ...]) -> list[Candidate]:
    chosen = None
    if reads := [(at, step) for at, step in enumerate(steps) if isinstance(step, ExtractRows)]:
        at, step = reads[-1]
        with suppress(StepError):
            chosen = _elements_of(choose(frames, step, columns_named(steps[at + 1 :])).source)
    found = [
        Candidate(
            position,
            source.names[0] if source.names else source.shape.title(),
            len(source.first.table.rows),
            source.first.table.columns,
            _elements_of(source) == chosen,
            source.first.frame_id,
            list(source.first.row_refs[:_MOST_MARKS]) or [source.first.ref],
        )
        for position, source in enumerate(candidates(frames), 1)
        if source.first.table.rows
    ]
    largest = sorted(found, key=lambda one: (not one.is_chosen, -one.rows * len(one.columns)))
    return sorted(largest[:_MOST_CANDIDATES], key=lambda one: one.position)


def _elements_of(source: Source) -> tuple[int, ...]:
    """Its columns cannot tell it, as choosing may name them after the user's words."""
    return source.first.frame_id, source.first.ref, *source.first.row_refs

"""Which steps travel to the browser together."""

from collections.abc import Sequence
from itertools import pairwise

from taskpilot.actions import Action, DownloadFile, FillForm, NextPage, Screenshot
from taskpilot_api.planning.references import templates


def next_segment(ahead: Sequence[Action]) -> list[Action]:
    """The browser stops at its own failures, but would run on past one that the server finds."""
    segment = [ahead[0]]
    for last, step in pairwise(ahead):
        if _server_has_a_share(last) or step.traits.runs_in == "server" or templates(step):
            break
        segment.append(step)
    return segment


def _server_has_a_share(step: Action) -> bool:
    traits = step.traits
    is_finished_there = isinstance(step, Screenshot | FillForm | DownloadFile | NextPage)
    return traits.runs_in == "server" or traits.produces_value or is_finished_there

"""Which steps travel to the browser together."""

from collections.abc import Sequence
from itertools import pairwise

from taskpilot.actions import Action, DownloadFile, FillForm, GenerateReply, NextPage, Screenshot
from taskpilot_api.planning.references import templates


def next_segment(ahead: Sequence[Action]) -> list[Action]:
    """The browser stops at its own failures, but would run on past one that the server finds."""
    segment = [ahead[0]]
    for last, step in pairwise(ahead):
        if _server_has_a_share(last) or _starts_a_segment(step):
            break
        segment.append(step)
    return segment


def _starts_a_segment(step: Action) -> bool:
    """It may have to be asked about, once the page or the values that it gets are known."""
    is_given_data = isinstance(step, FillForm | GenerateReply) or bool(templates(step))
    return step.traits.runs_in == "server" or is_given_data


def _server_has_a_share(step: Action) -> bool:
    traits = step.traits
    is_finished_there = isinstance(step, Screenshot | FillForm | DownloadFile | NextPage)
    return traits.runs_in == "server" or traits.produces_value or is_finished_there

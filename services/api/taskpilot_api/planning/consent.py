"""Which steps need approval, as far as the plan alone can tell. The page may show more."""

import re

from taskpilot.actions import Action, Click, Press
from taskpilot.consent import COMMITTING_WORDS
from taskpilot_api.planning.labels import label

_COMMITS = re.compile(COMMITTING_WORDS)
# The extension can prove these inert once it sees them, and asks if it cannot.
_MAY_BE_INERT = ("link", "tab", "expander")


def sounds_committing(name: str) -> bool:
    return bool(_COMMITS.search(name.lower()))


def gate_label(step: Action, *, is_own_sentence: bool) -> str | None:
    """What the user is asked to allow before this step, if anything."""
    target = getattr(step, "target", None)
    # A pinned target was chosen by a model or a recording, whoever made the rest of the plan.
    is_own_sentence &= not (target and target.marks)
    if isinstance(step, Click):
        name = step.target.name or ""
        is_trusted = is_own_sentence or step.target.role in _MAY_BE_INERT
        if sounds_committing(name) or step.dialog == "accept" or not is_trusted:
            return label(step)
    if isinstance(step, Press) and not is_own_sentence:
        return label(step)
    return step.traits.gate

"""What to do about a step that failed."""

from collections.abc import Sequence

from taskpilot.actions import Action
from taskpilot.results import FailureCode, StepOutcome

MAX_ATTEMPTS = 3

# The step may have happened before the browser's answer was lost.
_UNCERTAIN: set[FailureCode] = {"device_lost", "page_changed"}
# Nothing later in the plan could work, or should be tried.
_FATAL: set[FailureCode] = {"tab_closed", "restricted_page", "wrong_origin", "forbidden_url"}


def judge(in_flight: Sequence[Action], failure: FailureCode, attempt: int) -> StepOutcome:
    """`in_flight` is the failed step, then any that were sent to the browser along with it."""
    if failure in _UNCERTAIN:
        may_have_run = in_flight if failure == "device_lost" else in_flight[:1]
        if not all(step.traits.repeatable for step in may_have_run):
            return "unknown"
        if attempt < MAX_ATTEMPTS:
            return "retried"
    return "skipped" if in_flight[0].optional and failure not in _FATAL else "failed"

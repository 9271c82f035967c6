"""What to do about a step that failed."""

from collections.abc import Sequence

from taskpilot.actions import Action
from taskpilot.results import FailureCode, StepOutcome

MAX_ATTEMPTS = 3

# The step may have happened before the browser's answer was lost.
_UNCERTAIN: set[FailureCode] = {"device_lost", "page_changed"}
# After a lost connection, these mean that the browser could not be asked what it had done.
_UNANSWERED: set[FailureCode] = {"unavailable", "tab_closed"}
# Nothing later in the plan could work, or should be tried.
_FATAL: set[FailureCode] = {"tab_closed", "restricted_page", "wrong_origin", "forbidden_url"}
# Only here is it in doubt what was meant. Any other failure is a fact that no model can change.
IN_DOUBT: set[FailureCode] = {"not_found", "ambiguous"}
# The page was not acted on.
UNTOUCHED: set[FailureCode] = IN_DOUBT | {"not_visible", "covered", "disabled", "no_option"}
# The page or the site was given something, and would not have it.
REFUSALS: set[FailureCode] = {"rejected", "invalid_form", "http_error", "unreachable"}
# A model that is planning the run may find another way past these.
SETBACKS: set[FailureCode] = UNTOUCHED | REFUSALS | {"no_effect", "page_changed"}


def judge(
    in_flight: Sequence[Action], failure: FailureCode, earlier: Sequence[FailureCode | None]
) -> StepOutcome:
    """`in_flight` is the failed step, then any sent with it. `earlier` is its past failures."""
    may_have_run = in_flight[:1] if failure == "page_changed" else in_flight
    risky = [step.traits for step in may_have_run if not step.traits.repeatable]
    may_retry = len(earlier) + 1 < MAX_ATTEMPTS
    if failure == "unknown_outcome" or (
        risky and failure in _UNANSWERED and "device_lost" in earlier
    ):
        return "unknown"
    if failure in _UNCERTAIN:
        if may_retry and all(traits.journaled for traits in risky):
            return "retried"
        if risky:
            return "unknown"
    return "skipped" if in_flight[0].optional and failure not in _FATAL else "failed"

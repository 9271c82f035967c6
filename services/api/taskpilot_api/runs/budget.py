"""A run's limits on steps, tokens and time."""

from taskpilot.actions import ExtractRows
from taskpilot.plan import ActionPlan, Budget
from taskpilot_api.errors import ServiceError
from taskpilot_api.wording import count

_USUAL_SECONDS, _SECONDS_FOR_ROWS = 300, 4 * 3600


class OverBudgetError(ServiceError):
    def __init__(self, limit: str) -> None:
        super().__init__(f"The run used up its budget of {limit}.")


def steps_left(budget: Budget, *, steps: int, tokens: int) -> int:
    """How many more steps may start. Raises if none may."""
    if tokens > budget.tokens:
        raise OverBudgetError(count(budget.tokens, "token"))
    if steps >= budget.steps:
        raise OverBudgetError(count(budget.steps, "step"))
    return budget.steps - steps


def seconds_allowed(budget: Budget, plan: ActionPlan | None) -> float:
    reads_rows = plan and any(isinstance(step, ExtractRows) for step in plan.steps)
    return budget.seconds or (_SECONDS_FOR_ROWS if reads_rows else _USUAL_SECONDS)


def out_of_time(seconds: float) -> OverBudgetError:
    return OverBudgetError(f"{seconds:g} s")

"""A run's limits on steps, tokens and time."""

from taskpilot.plan import Budget
from taskpilot_api.errors import ServiceError
from taskpilot_api.wording import count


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


def out_of_time(budget: Budget) -> OverBudgetError:
    return OverBudgetError(f"{budget.seconds:g} s")

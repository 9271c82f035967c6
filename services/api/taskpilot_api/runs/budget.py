"""A run's limits on steps, tokens, money and time."""

from collections.abc import Sequence

from taskpilot.actions import ExtractRows
from taskpilot.models import ModelCall
from taskpilot.plan import ActionPlan, Budget
from taskpilot_api.errors import ServiceError
from taskpilot_api.wording import count

_USUAL_SECONDS, _SECONDS_FOR_ROWS = 300, 4 * 3600


class OverBudgetError(ServiceError):
    """A run may not go on."""


def _used_up(limit: str) -> OverBudgetError:
    return OverBudgetError(f"The run used up its budget of {limit}.")


def steps_left(budget: Budget, *, steps: int, tokens: int) -> int:
    """How many more steps may start. Raises if none may."""
    if tokens > budget.tokens:
        raise _used_up(count(budget.tokens, "token"))
    if steps >= budget.steps:
        raise _used_up(count(budget.steps, "step"))
    return budget.steps - steps


def seconds_allowed(budget: Budget, plan: ActionPlan | None) -> float:
    reads_rows = plan and any(isinstance(step, ExtractRows) for step in plan.steps)
    return budget.seconds or (_SECONDS_FOR_ROWS if reads_rows else _USUAL_SECONDS)


def out_of_time(seconds: float) -> OverBudgetError:
    return _used_up(f"{seconds:g} s")


def shortfall(
    budget: Budget, spent: Sequence[ModelCall], tokens: int, dollars: float | None
) -> OverBudgetError | None:
    """Why a model may not be asked for this much more. An unknown price counts for nothing."""
    tokens_left = budget.tokens - sum(call.tokens for call in spent)
    dollars_left = budget.dollars - sum(call.cost or 0 for call in spent)
    if tokens > tokens_left:
        need, left = count(tokens, "token"), f"{max(tokens_left, 0):,}"
        limit, how = count(budget.tokens, "token"), "--max-tokens or `budget.tokens`"
    elif (dollars or 0) > max(dollars_left, 0) or (dollars is None and not budget.dollars):
        need, left = _money(dollars) if dollars else "an unknown price", _money(dollars_left)
        limit, how = _money(budget.dollars), "--max-cost or `budget.dollars`"
    else:
        return None
    has = f"has {left} left of its budget of {limit}" if spent else f"has a budget of {limit}"
    return OverBudgetError(
        f"Asking the model could take {need}, and the run {has}. Raise it with {how}."
    )


def _money(dollars: float) -> str:
    return f"${dollars:.2g}" if 0.0001 <= dollars < 0.1 else f"${max(dollars, 0):,.2f}"

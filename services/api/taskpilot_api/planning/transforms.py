"""As few transforms as give the same rows."""

from typing import Any

from msgspec.structs import replace

from taskpilot.actions import Transform
from taskpilot_api.planning.grammar.data.parts import refined, stages


def merged(parts: list[Any]) -> list[Any]:
    steps: list[Any] = []
    for part in parts:
        are_transforms = steps and isinstance(steps[-1], Transform) and isinstance(part, Transform)
        if are_transforms and (both := _as_one(steps[-1], part)):
            steps[-1] = both
        else:
            steps.append(part)
    return steps


def _as_one(first: Transform, second: Transform) -> Transform | None:
    """None if a transform's fixed order of parts would change the meaning."""
    if first == Transform(where=first.where) and second == Transform(where=second.where):
        return Transform(where=first.where + second.where)
    settled = first
    depends_on_columns = second.columns or second.without or second.distinct is not None
    if not depends_on_columns and not any("column" in name for name in second.columns_named):
        # Choosing columns can wait, so "the names, sorted by price" may use one that is left out.
        settled = replace(settled, columns=(), without=())
    if not second.order and second.distinct is None:
        settled = replace(settled, order=())
    is_in_order = max(stages(settled), default=-1) < min(stages(second))
    return refined(first, second) if is_in_order else None

"""Carrying out each action, one family a file."""

from taskpilot_api.runs.steps import acting, combining, delivering, forms, moving, reading  # noqa: F401
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for

__all__ = ["Context", "Success", "complete", "operation_for"]

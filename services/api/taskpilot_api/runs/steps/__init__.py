"""Carrying out each action, one family a file."""

from taskpilot_api.runs.steps import combining, delivering, moving, reading  # noqa: F401
from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for

__all__ = ["Context", "Success", "complete", "operation_for"]

"""Carrying out each action. Every module here registers one family of them."""

from importlib import import_module
from pkgutil import iter_modules

from taskpilot_api.runs.steps.base import Context, Success, complete, operation_for

for _family in iter_modules(__path__, f"{__name__}."):
    import_module(_family.name)

__all__ = ["Context", "Success", "complete", "operation_for"]

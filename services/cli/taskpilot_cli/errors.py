"""Errors of the command line itself."""

from taskpilot.errors import TaskPilotError


class WrongCallError(TaskPilotError):
    """The arguments, or a file that they name, are at fault. The exit code is 2."""

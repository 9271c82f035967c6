"""Errors that the client raises, and the body that the server answers one with."""

from msgspec import Struct


class Problem(Struct):
    code: str
    message: str


class TaskPilotError(Exception):
    """The base of every error here. Its text is a sentence for the user."""


class UnreachableError(TaskPilotError):
    """The server did not answer, or stopped answering."""


class RefusedError(TaskPilotError):
    """The server answered with an error."""

    def __init__(self, status: int, problem: Problem) -> None:
        super().__init__(problem.message)
        self.status = status
        self.code = problem.code

"""Errors whose text is a sentence for the user."""

from taskpilot.results import Failure, FailureCode


class ServiceError(Exception):
    """A request that cannot be met."""

    status = 400
    code = "invalid"


class UnauthorizedError(ServiceError):
    status = 401
    code = "unauthorized"


class ForbiddenError(ServiceError):
    status = 403
    code = "forbidden"


class MissingError(ServiceError):
    status = 404
    code = "not_found"


class ConflictError(ServiceError):
    status = 409
    code = "conflict"


class NotConfiguredError(ServiceError):
    """A feature lacks a setting, which the message names."""

    status = 503
    code = "not_configured"


class PlanError(ServiceError):
    """There is no valid plan for what was asked."""

    code = "invalid_plan"


class DeclinedError(PlanError):
    """Rules cannot account for the whole sentence, though a routine or a model might."""


class StepError(ServiceError):
    """A step did not do what it was meant to."""

    def __init__(self, code: FailureCode, message: str, reported: Failure | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.failure = reported or Failure(code, message)

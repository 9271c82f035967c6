"""What came of one step."""

from typing import Literal

from msgspec import Struct

FailureCode = Literal[
    "not_found",
    "ambiguous",
    "no_effect",
    "not_visible",
    "covered",
    "disabled",
    "no_option",
    "rejected",
    "invalid_form",
    "blocked",
    "needs_approval",
    "unknown_outcome",
    "unreachable",
    "http_error",
    "forbidden_url",
    "restricted_page",
    "wrong_origin",
    "page_changed",
    "tab_closed",
    "device_lost",
    "timeout",
    "too_large",
    "unavailable",
    "model_failed",
]

StepOutcome = Literal["succeeded", "partial", "retried", "skipped", "failed", "unknown"]


class Failure(Struct, frozen=True):
    code: FailureCode
    message: str
    """A sentence for the user that names the cause."""
    element: str | None = None
    """With `needs_approval`, the name of the element or the dialog's question."""
    is_private: bool = False
    """It was to type into a password field."""


class StepResult(Struct, frozen=True):
    """One attempt at one step. `unknown` means that it may or may not have happened, and
    `partial` that it read only some of the rows."""

    index: int
    outcome: StepOutcome
    summary: str
    failure: FailureCode | None
    tokens: int
    duration_ms: int

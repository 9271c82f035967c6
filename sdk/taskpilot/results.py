"""What came of one step."""

from typing import Literal

from msgspec import Struct

FailureCode = Literal[
    "not_found",
    "ambiguous",
    "no_effect",
    "not_visible",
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
]

StepOutcome = Literal["succeeded", "retried", "skipped", "failed", "unknown"]


class Failure(Struct, frozen=True):
    code: FailureCode
    message: str
    """A sentence for the user that names the cause."""


class StepResult(Struct, frozen=True):
    """One attempt at one step. `unknown` means that it may or may not have happened."""

    index: int
    outcome: StepOutcome
    summary: str
    failure: FailureCode | None
    tokens: int
    duration_ms: int

"""What a run is given for its own use. It is held in memory, and never stored."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from taskpilot.protocol import BoundSecret
from taskpilot.runs import MAX_ATTACHED_BYTES, Attachment, RunRequest
from taskpilot_api.errors import ServiceError
from taskpilot_api.pages.forms.row import Placing, Row
from taskpilot_api.urls import origin_of

NOTHING_ATTACHED = "There is no file to upload; attach it in the popup, or with --attach."


class Commits(NamedTuple):
    """The steps that must not reach the browser until `announce` has stored that they may have."""

    steps: set[int]
    announce: Callable[[int], Awaitable[None]]


@dataclass
class Supplies:
    profile: dict[str, str] | None = None
    secrets: list[BoundSecret] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    passwords: dict[int, str] = field(default_factory=dict)
    """By step, the typed values that the stored plan conceals."""
    row: Row | None = None
    """In a series, the cells that the plan's values came from."""
    placing: Placing | None = None
    """Forms are filled from a row, and never from a profile."""
    commits: Commits | None = None
    sights: list[str] = field(default_factory=list)
    """The words of each page that a planning model has been shown."""
    states: set[int] = field(default_factory=set)
    """A hash of how things stood at each of its turns."""

    @classmethod
    def of(cls, request: RunRequest, url: str) -> "Supplies":
        if sum(len(file.content) for file in request.attachments) > MAX_ATTACHED_BYTES:
            limit = MAX_ATTACHED_BYTES // 2**20
            raise ServiceError(f"The attachments are over the limit of {limit} MB.")
        origin = origin_of(url) or ""
        secrets = [BoundSecret(name, value, origin) for name, value in request.secrets.items()]
        return cls(request.profile, secrets, request.attachments)

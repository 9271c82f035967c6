"""A series: one run for each row of a spreadsheet, approved once."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from taskpilot.consent import Gate
from taskpilot.runs import RunRequest, RunStatus, TabState
from taskpilot.values import Table

MAX_ROW_FILE_BYTES = 20 * 2**20

Resend = Literal["none", "unknown", "all"]
Sent = Literal["no", "unknown", "yes"]
RowStatus = Literal["pending", "succeeded", "failed"]


class RowFile(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """CSV, TSV or XLSX, as it was saved."""

    name: Annotated[str, Meta(min_length=1, max_length=255)]
    content: bytes
    sheet: Annotated[str, Meta(max_length=255)] | None = None


class SeriesRequest(Struct, omit_defaults=True, forbid_unknown_fields=True):
    run: RunRequest
    """What to do for each row. Its words and its `url` may hold `{column}`."""
    file: RowFile
    resend: Resend = "none"
    """Which of the rows that an earlier series sent, or may have, to send again."""


class Resumption(Struct, omit_defaults=True, forbid_unknown_fields=True):
    tab: TabState | None = None
    """From the extension, the tab to go on in."""
    resend: Resend = "none"


class Preview(Struct):
    steps: list[str]
    fields: dict[str, list[str]] = {}
    """By column, the form's fields that it fills."""
    notes: list[str] = []
    """What the user should know first, such as which columns go nowhere."""


class SeriesApproval(Struct):
    id: str
    question: str
    sample: Table
    """The first rows that would be run, in the columns that are used."""
    origins: list[str]
    gates: list[Gate]
    """The steps that may commit on those origins, with `{column}` where a row's cell goes."""


class RowOutcome(Struct):
    number: int
    """The row's number in its file, as a spreadsheet shows it."""
    label: str
    status: RowStatus
    sent: Sent
    """Whether it has committed anything. Only a row with `no` is run again unasked."""
    is_earlier: bool
    """An earlier series ran it, and this one did not."""
    error: str | None
    run_id: str | None


class Series(Struct):
    id: str
    command: str
    url: str
    file_name: str
    status: RunStatus
    summary: str
    """How far it has got, or what came of it."""
    waiting_for: str | None
    """What holds it up, such as a sign-in."""
    error: str | None
    """Why it stopped short. Each row has an error of its own."""
    created_at: datetime
    preview: Preview | None
    approval: SeriesApproval | None
    total: int
    rows: list[RowOutcome]
    """From the position asked for: while it is running those that have an outcome, or else all."""

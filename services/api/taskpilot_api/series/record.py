"""A series and its rows, as they are stored."""

from datetime import datetime

from msgspec import Struct

from taskpilot.runs import RunStatus
from taskpilot.series import Preview, Resend, RowStatus, Sent


class State(Struct, kw_only=True):
    command: str
    url: str
    file_name: str
    total: int
    resend: Resend
    columns: list[str]
    used: set[str]
    """The columns that go somewhere. A row is known by its cells in these."""
    secret: set[str]
    """The columns whose cells are stored only as keyed digests."""
    needs_supplies: bool
    """It was given something that is not stored, such as a password or an attachment."""
    fields: dict[str, list[str]] | None = None
    """By column, the fields that it was seen to fill, once the page has been looked at."""
    has_reached_end: bool = False
    preview: Preview | None = None
    error: str | None = None


class SeriesRecord(Struct, kw_only=True):
    id: str
    owner_id: str
    device_id: str
    errand: str
    """Series with the same errand share what they know of which rows were sent."""
    status: RunStatus = "running"
    state: State
    created_at: datetime


class RowRecord(Struct, kw_only=True):
    series_id: str
    number: int
    cells: list[str]
    status: RowStatus = "pending"
    sent: Sent = "no"
    is_earlier: bool = False
    is_current: bool = True
    """No later series has taken it over, so each sending is on record just once."""
    error: str | None = None
    run_id: str | None = None

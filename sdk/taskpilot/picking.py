"""Choosing, in the popup, among the tables and lists that a page holds."""

from msgspec import Struct

from taskpilot.facts import Frame


class PageView(Struct, forbid_unknown_fields=True):
    frames: list[Frame]


class Candidate(Struct):
    position: int
    """Its place among them all, by which it can be chosen."""
    name: str
    rows: int
    columns: list[str]
    is_chosen: bool
    """It is the one that the run's step means."""
    frame_id: int
    refs: list[int]
    """The elements to mark in the page."""

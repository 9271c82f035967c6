"""File names that are safe on any system."""

import re
from datetime import datetime

_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
# At four bytes a character, this stays inside the usual limit of 255 bytes.
_LONGEST_STEM = 58


def file_name(wanted: str | None, page_title: str, suffix: str) -> str:
    """The name that the user asked for, or else one made from the page's title and the date."""
    stem = wanted or ""
    if suffix and stem.lower().endswith(suffix):
        stem = stem[: -len(suffix)]
    stem = _UNSAFE.sub("-", stem)[:_LONGEST_STEM].strip(" .-~")
    if not stem:
        # The date also keeps a page from choosing a name that other programs act on.
        slug = re.sub(r"[\W_]+", "-", page_title.lower())[: _LONGEST_STEM - 11].strip("-")
        stem = f"{slug or 'page'}-{datetime.now().astimezone():%Y-%m-%d}"
    return f"{'_' if _WINDOWS_DEVICE.match(stem) else ''}{stem}{suffix}"

"""A page's title, description and other tags."""

from taskpilot.facts import Frame
from taskpilot.values import Table

_ABOUT_RENDERING = ("viewport", "theme-color", "color-scheme", "format-detection", "msapplication")


def find_metadata(page: Frame, fields: tuple[str, ...]) -> Table:
    pairs = dict.fromkeys((name.lower(), " ".join(text.split())) for name, text in page.metadata)
    rows = [
        [name, text]
        for name, text in pairs
        if text
        and (
            name in fields or name.partition(":")[0] in fields
            if fields
            else not name.startswith(_ABOUT_RENDERING)
        )
    ]
    return Table(["Field", "Value"], rows)

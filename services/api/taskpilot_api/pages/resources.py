"""The links and images of a page."""

from urllib.parse import urlsplit

from taskpilot.facts import Frame
from taskpilot.values import Table

_WEB = ("http://", "https://")


def find_links(frames: list[Frame], scope: str) -> Table:
    """Each web address once. Jumps within the page are left out, but not `#/` routes."""
    texts: dict[str, str] = {}
    for frame in _own_frames(frames):
        here = frame.url.partition("#")[0]
        for link in frame.links:
            page, mark, fragment = link.url.partition("#")
            is_jump = mark and page == here and not fragment.startswith(("/", "!"))
            if link.url.startswith(_WEB) and not is_jump:
                texts[link.url] = texts.get(link.url) or link.text
    rows = [
        [url, text]
        for url, text in texts.items()
        if scope == "all" or _same_site(url, frames[0].url) == (scope == "internal")
    ]
    return Table(["URL", "Text"], rows)


def find_images(frames: list[Frame]) -> Table:
    """Each image's address once. Tracking pixels and inline data are left out."""
    rows: dict[str, list[str]] = {}
    for frame in _own_frames(frames):
        for image in frame.images:
            if image.url.startswith(_WEB) and not 0 < max(image.width, image.height) <= 1:
                size = [str(side or "") for side in (image.width, image.height)]
                rows.setdefault(image.url, [image.url, image.alt, *size])
    return Table(["URL", "Text", "Width", "Height"], list(rows.values()))


def _own_frames(frames: list[Frame]) -> list[Frame]:
    """Frames from other sites are adverts and widgets."""
    return [frame for frame in frames if _same_site(frame.url, frames[0].url)]


def _same_site(one: str, other: str) -> bool:
    first, second = (f".{urlsplit(url).hostname}".removeprefix(".www") for url in (one, other))
    return first.endswith(second) or second.endswith(first)

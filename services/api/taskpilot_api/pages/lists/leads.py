"""The first of a list of stories, which is often set larger and above the rest."""

from itertools import islice

from taskpilot_api.pages.lists.boxes import Box
from taskpilot_api.pages.lists.places import before

_SAMPLE = 8


def lead_of(items: list[Box]) -> Box | None:
    first = items[0]
    above = next((one for box in islice(first.outwards(), 3) for one in before(box)), None)
    if not above or not 2 <= above.pieces <= first.pieces + 3:
        return None
    if len(_headings(above)) > len(_headings(first)) or (first.images and not above.images):
        return None
    links = [_headline_link(box) for box in (above, *items[:_SAMPLE])]
    are_articles = all("article" in (box.tag, *box.shape.inner) for box in (above, first))
    folders = {link.rstrip("/").rpartition("/")[0] for link in links}
    is_story = all(links) and links[0] not in links[1:] and (are_articles or len(folders) == 1)
    return above if is_story else None


def _headings(item: Box) -> list[Box]:
    return [box for box in item.walk() if box.is_heading]


def _headline_link(item: Box) -> str:
    around = (box for one in _headings(item)[:1] for box in (*one.walk(), *one.outwards()))
    return next((box.notes.link for box in around if box.notes.link), "")

"""Where on its page an element is: under which heading, and whether in the site's chrome."""

import re
from collections.abc import Iterator
from itertools import islice

from taskpilot_api.pages.lists.boxes import Box, text_of, word_set
from taskpilot_api.pages.lists.meanings import words_of

_CHROME_TAGS = frozenset({"nav", "aside", "menu", "dialog"})
_CHROME_ROLES = word_set(
    "navigation complementary contentinfo banner menu menubar tablist toolbar search"
)
_CHROME_WORDS = word_set(
    "nav navbar navigation subnav topnav menu submenu megamenu mainmenu dropdown breadcrumb"
    " breadcrumbs pagination pager paging footer masthead topbar toolbar sidebar rail filter"
    " filters facet facets refinement social share sharing cookie cookies consent toc modal"
    " newsletter minicart"
)
_SIDE_WORDS = word_set("related recommended recommendations upsell upsells similar")
_SIDE_HEADING = re.compile(
    r"\b(recently viewed|viewed recently|related|recommended|similar|also (like|bought|viewed)"
    r"|you (may|might)|more (from|like)|most (read|popular|viewed)|sponsored|see also|read next)\b",
    re.I,
)
_SEARCH_STEPS = 40
_LONGEST_HEADING = 150


def is_chrome(box: Box, page_size: int) -> bool:
    if box.tag in _CHROME_TAGS or box.notes.role in _CHROME_ROLES:
        return True
    if box.tag in ("header", "footer"):
        return not any(outer.tag in ("main", "article", "section") for outer in box.outwards())
    # A wrapper of most of the page is often named for what lies beside it, as in "sidebar-left".
    return box.size < page_size / 2 and not _CHROME_WORDS.isdisjoint(words_of(box))


def in_chrome(box: Box) -> bool:
    *inner, page = box.outwards()
    for outer in inner:
        if outer.tag == "main" or outer.notes.role == "main":
            return False
        if is_chrome(outer, page.size):
            return True
    return False


def is_side_heading(text: str) -> bool:
    return _SIDE_HEADING.search(text) is not None


def is_side_box(box: Box) -> bool:
    return not _SIDE_WORDS.isdisjoint(words_of(box))


def are_remarks(box: Box) -> bool:
    """The comments under an answer or a post, which are a list of their own."""
    return (
        box.pieces > 2
        and "comments" in words_of(box)
        and all(kid.pieces > 1 and "comment" in words_of(kid) for kid in box.kids)
    )


def is_beside_the_point(item: Box) -> bool:
    """It is among related or recently viewed things."""
    heading = heading_above(item)
    if heading and heading.tag != "h1" and is_side_heading(text_of(heading)):
        return True
    return any(is_side_box(box) for box in islice(item.outwards(), 1, 5) if box.parent)


def before(box: Box) -> Iterator[Box]:
    """The earlier siblings that hold text, nearest first."""
    parts = box.parent.parts if box.parent else []
    for at in range(box.at - 1, -1, -1):
        if isinstance(part := parts[at], Box) and part.size:
            yield part


def heading_in(box: Box) -> Box | None:
    """The element if it is a heading, or the heading in it if it holds little else."""
    if box.size > _LONGEST_HEADING * 2 or box.pieces > 4 or box.images > 1:
        return None
    for inner in box.walk():
        if inner.size and (inner.is_heading or inner.tag == "legend"):
            return inner
    is_titled = box.pieces == 1 and not {"title", "heading"}.isdisjoint(words_of(box))
    return box if is_titled and not box.linked else None


def heading_above(box: Box) -> Box | None:
    """Beyond other content, only the page's own heading still applies."""
    earlier = (sibling for outer in box.outwards() for sibling in before(outer))
    is_near = True
    for sibling in islice(earlier, _SEARCH_STEPS):
        heading = heading_in(sibling)
        if heading and (is_near or heading.tag == "h1"):
            return heading
        is_near &= sibling.pieces <= 4 and sibling.tag not in ("ul", "ol", "table")
    return None


def name_above(box: Box) -> str:
    heading = heading_above(box)
    return " ".join(text_of(heading).split()) if heading else ""

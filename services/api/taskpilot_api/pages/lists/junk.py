"""Things that repeat without being data: menus, pagers, filters and paragraphs."""

import re
from itertools import islice
from statistics import fmean, median

from taskpilot.values import Table
from taskpilot_api.pages.lists.boxes import FORMATTING, HEADINGS, Box, text_of
from taskpilot_api.pages.lists.meanings import MONEY, is_sentence, look_of
from taskpilot_api.pages.lists.patterns import Group
from taskpilot_api.pages.lists.places import before, in_chrome

_SAMPLE = 30
_MENU_ENTRY = re.compile(
    r"home|about( us)?|contact( us)?|log ?in|sign (in|up)|register|privacy( policy)?|terms\b.*|help"
    r"|faq|next\W*|\W*prev(ious)?|facebook|twitter|instagram|share|print|reply|my account",
    re.I,
)


def is_data(group: Group) -> bool:
    sample, root = group.items[:_SAMPLE], group.root
    if len(sample) < 2 or not any(item.size for item in sample):
        return False
    first = sample[0]
    if first.tag == "tr" and median(len(item.kids) for item in sample) > 1:
        return False
    if first.tag in ("td", "th", "tbody") and median(item.pieces for item in sample) < 2:
        return False
    if first.tag in ("ul", "ol") and (
        len(sample) < 3 or len({len(one.kids) for one in sample}) > 1
    ):
        return False
    if all(
        _unwrapped(item).tag == "pre" or "pre" in item.shape.inner for item in sample
    ) and not any(item.linked for item in sample):
        return False
    if _is_prose(group, sample) or _is_in_site_links(root):
        return False
    is_listed = first.tag == "li" or first.notes.role == "listitem"
    if median(item.pieces + item.images for item in sample) < 2:
        is_loose = not is_listed and (len(sample) < 3 or not first.is_block or first.is_heading)
        return not is_loose and not _are_fields(group) and not _is_menu(root, sample)
    if all(map(_is_headed_links, sample)) or all(map(_is_form, sample)):
        return False
    if median(item.pieces for item in sample) <= 2 or _is_all_links(sample):
        return any(MONEY.search(text_of(item)) for item in sample if not item.fields) or (
            not _is_menu(root, sample)
        )
    return True


def _are_fields(group: Group) -> bool:
    """Lines of one text each that are not built the same are the parts of something."""
    items = group.items[:_SAMPLE]
    if items[0].tag == "li":
        return False
    is_mixed = len({item.shape.own for item in items}) > 2
    return is_mixed or len({look_of(text_of(item)) for item in items}) > len(items) / 2


def _is_headed_links(item: Box) -> bool:
    heading, *rest = _unwrapped(item).kids or [item]
    size, links = sum(kid.size for kid in rest), sum(kid.pieces for kid in rest)
    is_terse = links > 1 and size < 20 * links and sum(kid.linked for kid in rest) == size
    return is_terse and heading.is_heading and not heading.linked and not item.images


def _is_form(item: Box) -> bool:
    return item.fields > 1 and not item.linked and not MONEY.search(text_of(item))


def _is_all_links(sample: list[Box]) -> bool:
    return sum(item.linked for item in sample) > 0.7 * sum(item.size for item in sample)


def _is_menu(root: Box, sample: list[Box]) -> bool:
    page = list(root.outwards())[-1]
    is_minor = root.size < page.size * 0.4
    if fmean(item.fields > 0 and HEADINGS.isdisjoint(item.shape.inner) for item in sample) > 0.5:
        has_counts = all(text_of(item).rstrip(")")[-1:].isdigit() for item in sample)
        return is_minor or has_counts or in_chrome(root) or sample[0].tag != "li"
    if all(item.tag == "button" or "button" in item.shape.inner for item in sample):
        return median(item.pieces for item in sample) < 2 or in_chrome(root)
    has_pictures = all(item.images for item in sample)
    if in_chrome(root):
        return not has_pictures or median(item.size for item in sample) < 25
    if fmean(bool(item.linked) for item in sample) < 0.5 or has_pictures:
        return False
    texts = [text_of(item) for item in sample]
    if fmean(len(text) < 4 or bool(_MENU_ENTRY.fullmatch(text)) for text in texts) >= 0.25:
        return True
    is_terse = median(item.size / max(item.pieces, 1) for item in sample) < 20
    is_a_bar = len({item.node.top for item in sample}) == 1
    is_in_main = any(box.tag == "main" for box in root.outwards())
    links = [box.notes.link for item in sample for box in item.walk() if box.notes.link]
    is_contents = all("#" in link for link in links) and root.size < page.size * 0.15
    return _is_all_links(sample) and (
        is_contents or (is_terse and (is_a_bar or (is_minor and not is_in_main)))
    )


def _is_prose(group: Group, sample: list[Box]) -> bool:
    """Paragraphs, or the headed sections of an article."""
    if all(map(_is_paragraph, sample)) and sample[0].tag != "li":
        is_entry = all(_opens_with_name(item) for item in sample) and len(sample) > 2
        return not is_entry and (
            fmean(is_sentence(text_of(item)) for item in sample) > 0.3
            or (sample[0].tag == "p" and not sample[0].classes and not _is_all_links(sample))
        )
    if not sample[0].tag and all(_is_sentence(item.kids[0]) for item in sample[1:]):
        return True
    sections = [_unwrapped(item).kids for item in sample]
    if not all(kids and _is_plain_heading(kids[0]) for kids in sections[1:]):
        return False
    bodies = [kid for kids in sections for kid in kids[1:]]
    if not bodies:
        return False
    if fmean(text_of(kids[0]).endswith("?") for kids in sections if kids) > 0.7:
        return False
    paragraphs = [is_sentence(text_of(kid)) for kid in bodies if kid.tag == "p"]
    if not paragraphs:
        return all(_is_list_or_table(kid) for kid in bodies)
    is_in_article = any(box.tag == "article" for box in group.root.outwards())
    is_introduced = any(map(_is_sentence, islice(before(sample[0]), 1)))
    is_in_article |= is_introduced and sections[-1][0].tag == "h2"
    is_unmarked = sample[0].tag in ("", "section")
    is_long = fmean(item.size for item in sample) > 350
    is_uneven = len({len(kids) for kids in sections}) > 1
    is_written = fmean(paragraphs) > (0.5 if is_long else 0.7) and len(paragraphs) > len(bodies) / 3
    return is_written and is_unmarked and (is_in_article or is_long or is_uneven)


def _unwrapped(box: Box) -> Box:
    while len(box.kids) == 1 and box.kids[0].size == box.size and box.kids[0].kids:
        box = box.kids[0]
    return box


def _is_plain_heading(box: Box) -> bool:
    """It leads nowhere, unless to itself."""
    links = (inner.notes.link for inner in box.walk() if inner.notes.link and inner.size > 1)
    is_heading = any(inner.is_heading for inner in (box, *box.kids[:1]))
    return is_heading and all(box.notes.id and link.endswith(box.notes.id) for link in links)


def _is_paragraph(item: Box) -> bool:
    box = _unwrapped(item)
    is_text = box.tag == "p" or box.pieces == 1 or sum(kid.size for kid in box.kids) < box.size / 2
    return is_text and not any(kid.is_block and kid.size < box.size for kid in box.kids)


def _opens_with_name(item: Box) -> bool:
    first = next((part for part in item.parts if not isinstance(part, str) or part.strip()), "")
    is_marked = isinstance(first, Box) and (first.tag in FORMATTING or first.tag == "a")
    return is_marked and item.pieces + len(item.kids) > 1 and item.size < 400


def _is_list_or_table(box: Box) -> bool:
    while len(box.kids) == 1 and box.tag == "div":
        box = box.kids[0]
    return box.tag in ("ul", "ol", "table")


def _is_sentence(box: Box) -> bool:
    return box.tag == "p" and not box.classes and is_sentence(text_of(box))


def _is_in_site_links(box: Box) -> bool:
    return any(outer.tag in ("nav", "footer") and in_chrome(outer) for outer in box.outwards())


def is_ragged(table: Table) -> bool:
    """The sections of a page are built alike, but have few of their many parts in common."""
    rows = table.rows[:_SAMPLE]
    fills = [sum(map(bool, column)) for column in zip(*rows, strict=True)]
    if len(fills) <= 8:
        return False
    shared = sum(fill for fill in fills if fill > 0.7 * len(rows))
    return shared < sum(fills) * (0.5 if len(rows) > 3 else 0.85)

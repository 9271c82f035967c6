"""Things that repeat without being data: menus, pagers, filters and paragraphs."""

import re
from statistics import fmean, median

from taskpilot.values import Table
from taskpilot_api.pages.lists.boxes import HEADINGS, Box, text_of
from taskpilot_api.pages.lists.meanings import MONEY, look_of
from taskpilot_api.pages.lists.patterns import Group
from taskpilot_api.pages.lists.places import in_chrome
from taskpilot_api.pages.lists.prose import is_prose, unwrapped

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
    if _is_other_structure(sample) or is_prose(root, sample) or _is_in_site_links(root):
        return False
    if median(item.pieces + item.images for item in sample) < 2:
        return _is_plain_list(sample) and not _is_menu(root, sample)
    if all(map(_is_headed_links, sample)) or all(map(_is_form, sample)):
        return False
    is_thin = median(item.pieces for item in sample) <= 2 or _is_all_links(sample)
    is_priced = (MONEY.search(text_of(item)) for item in sample if not item.fields)
    return not is_thin or any(is_priced) or not _is_menu(root, sample)


def _is_other_structure(sample: list[Box]) -> bool:
    """A table's own rows or cells, separate lists, or listings of code."""
    tag = sample[0].tag
    if tag == "tr":
        return median(len(item.kids) for item in sample) > 1
    if tag in ("td", "th", "tbody"):
        return median(item.pieces for item in sample) < 2
    if tag in ("ul", "ol"):
        return len(sample) < 3 or len({len(item.kids) for item in sample}) > 1
    return all("pre" in (item.tag, *item.shape.inner) and not item.linked for item in sample)


def _is_plain_list(lines: list[Box]) -> bool:
    """Lines of one text each that are not built and worded alike are the parts of something."""
    first = lines[0]
    if first.tag == "li" or first.notes.role == "listitem":
        return True
    if len(lines) < 3 or not first.is_block or first.is_heading:
        return False
    looks = {look_of(text_of(line)) for line in lines}
    return len({line.shape.own for line in lines}) <= 2 and len(looks) <= len(lines) / 2


def _is_headed_links(item: Box) -> bool:
    heading, *rest = unwrapped(item).kids or [item]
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

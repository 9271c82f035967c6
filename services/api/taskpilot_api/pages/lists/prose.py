"""Telling an article's paragraphs and sections from the items of a list."""

from itertools import islice
from statistics import fmean

from taskpilot_api.pages.lists.boxes import FORMATTING, Box, text_of
from taskpilot_api.pages.lists.meanings import is_sentence
from taskpilot_api.pages.lists.places import before


def is_prose(root: Box, sample: list[Box]) -> bool:
    """Paragraphs, or the headed sections of an article."""
    if all(map(_is_paragraph, sample)) and sample[0].tag != "li":
        is_entry = all(_opens_with_name(item) for item in sample) and len(sample) > 2
        return not is_entry and (
            fmean(is_sentence(text_of(item)) for item in sample) > 0.3
            or (
                sample[0].tag == "p" and not sample[0].classes and sample[0].linked < sample[0].size
            )
        )
    if not sample[0].tag and all(any(map(_is_sentence, item.kids[:1])) for item in sample[1:]):
        return True
    sections = [unwrapped(item).kids for item in sample]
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
    is_in_article = any(box.tag == "article" for box in root.outwards())
    is_introduced = any(map(_is_sentence, islice(before(sample[0]), 1)))
    is_in_article |= is_introduced and sections[-1][0].tag == "h2"
    is_unmarked = sample[0].tag in ("", "section")
    is_long = fmean(item.size for item in sample) > 350
    is_uneven = len({len(kids) for kids in sections}) > 1
    is_written = fmean(paragraphs) > (0.5 if is_long else 0.7) and len(paragraphs) > len(bodies) / 3
    return is_written and is_unmarked and (is_in_article or is_long or is_uneven)


def unwrapped(box: Box) -> Box:
    while len(box.kids) == 1 and box.kids[0].size == box.size and box.kids[0].kids:
        box = box.kids[0]
    return box


def _is_plain_heading(box: Box) -> bool:
    """It leads nowhere, unless to itself."""
    links = (inner.notes.link for inner in box.walk() if inner.notes.link and inner.size > 1)
    is_heading = any(inner.is_heading for inner in (box, *box.kids[:1]))
    return is_heading and all(box.notes.id and link.endswith(box.notes.id) for link in links)


def _is_paragraph(item: Box) -> bool:
    box = unwrapped(item)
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

"""The fields of a page that is about one thing, such as a product or a job."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, takewhile

from msgspec.structs import replace

from taskpilot.facts import Frame, Link
from taskpilot_api.pages.emails import find_emails
from taskpilot_api.pages.lists.boxes import Box, measured, text_of
from taskpilot_api.pages.lists.cutting import Cutter
from taskpilot_api.pages.lists.groups import find_groups, is_data_table
from taskpilot_api.pages.lists.labels import written_label
from taskpilot_api.pages.lists.meanings import MONEY, is_field_name, is_sentence, look_of
from taskpilot_api.pages.lists.patterns import Group
from taskpilot_api.pages.lists.places import is_chrome, is_side_box, is_side_heading
from taskpilot_api.pages.lists.prices import mark_prices
from taskpilot_api.pages.lists.values import Value
from taskpilot_api.pages.phones import find_phones
from taskpilot_api.pages.structured import Things

MAX_FIELDS = 100

_LONGEST_NAME = 40
_UNTELLING = (
    "",
    "Name",
    "Title",
    "Number",
    "Year",
    "Price",
    "Badge",
    "Website",
    "Phone",
    "Description",
)
_GUESS = ""
_CODE = re.compile(
    r"(?:sku|(?:item|product|article|art\.?)[ -]?(?:no|nr|number|code|#))\W+([\w./-]*\d[\w./-]*)",
    re.I,
)
_DESCRIBES = re.compile(
    r"(\w+ )?(description|overview|summary|synopsis)|about (th(e|is) \w+|me)|beschreibung", re.I
)
_SALES_TALK = re.compile(
    r"\b(with us|about us|newsletter|subscribe|sign up|follow us)\b|^why\b|!$", re.I
)
_SHOWN_BY_LOOKS = ("Rating", "Email")


def find_details(page: Frame) -> dict[str, str]:
    """Values as displayed, by name. The page has been asked for its tree and its JSON-LD."""
    fields: dict[str, tuple[str, str]] = {}
    drawn = list(_drawn(page, measured(page.tree, with_other_tabs=True))) if page.tree else []
    title = next((text for name, text in drawn if name == "Title"), page.title)
    things = Things(page)
    thing = things.find(page.url, title) or next(
        (one for one in things.all if one.kind not in ("Organization", "Person", "ListItem")), None
    )
    declared = [pair for pair in thing.properties.items() if pair[0] != "Name"] if thing else []
    guessed = [("Description", text) for name, text in drawn if name == _GUESS]
    codes = (_CODE.fullmatch(" ".join(pair)) for pair in drawn)
    guessed += [("SKU", code[1]) for code in codes if code]
    for name, text in (("Title", title), *drawn, *declared, *guessed):
        if text and name != _GUESS:
            fields.setdefault(name.casefold(), (name, text))
    return dict(islice(fields.values(), MAX_FIELDS))


def _drawn(frame: Frame, page: Box) -> Iterator[tuple[str, str]]:
    """Surer fields come first, since the first of a name is kept."""
    main = next((box for box in page.walk() if "main" in (box.tag, box.notes.role)), page)
    headings = [box for box in main.walk() if box.is_heading and box.size]
    title = min(headings, key=lambda box: (_is_sites_own(box, page), box.tag), default=None)
    _prune(main, page.size, set(title.outwards() if title else ()), _other_things(main))
    if title:
        yield "Title", text_of(title)
    values = [value for value in Cutter().cut(main) if not value.in_button]
    for value in values:
        if not value.is_prose and (found := written_label(value)) and found[1].count(" ") < 3:
            value.label, value.text = found[1], found[2]
        elif code := _CODE.fullmatch(value.text):
            value.label, value.text = "SKU", code[1]
    below = [value for value in values if not title or value.box.order >= title.order]
    mark_prices(below)
    for value in below:
        if value.label == "Price" and look_of(value.text) == "Salary":
            value.label = "Salary"
    yield from (
        (value.label, value.text) for value in values if value.label in ("Price", "Old price")
    )
    yield from _pairs(main)
    yield from ((value.label, value.text) for value in values if value.label)
    sections = list(_sections(main, title))
    yield from sections
    rest = [value for value in values if not value.label and not value.in_heading]
    yield from ((name, value.text) for value in rest if (name := _name(value)) not in _UNTELLING)
    yield from _contacts(frame, main)
    for box in main.walk():
        if "description" in f"{box.classes} {box.notes.id} {box.notes.field}".lower():
            yield "Description", text_of(*(kid for kid in box.parts if not _is_heading(kid)))
    yield from (("Description", text) for name, text in sections if _DESCRIBES.fullmatch(name))
    yield from _guesses(below)


def _guesses(values: list[Value]) -> Iterator[tuple[str, str]]:
    """The longest text under the title, or else under the first heading that has any."""
    for _, run in groupby(values, lambda value: value.in_heading):
        texts = (one.text for one in run if not (one.label or one.link or one.in_heading))
        yield _GUESS, max(filter(is_sentence, texts), key=len, default="")


def _is_sites_own(heading: Box, page: Box) -> bool:
    return any(is_chrome(box, page.size) for box in heading.outwards() if box.parent)


def _other_things(main: Box) -> set[Box]:
    """Cards that lead to other pages, and reviews, have prices and dates of their own."""

    def are_cards(group: Group) -> bool:
        return all(
            item.tag
            and item.pieces > 1
            and item.tag != "section"
            and (item.linked or item.pieces > 2)
            for item in group.items
        )

    groups = (group for group in find_groups(main) if are_cards(group))
    return {item for group in groups for item in group.items if "dl" not in item.shape.inner}


def _prune(box: Box, page_size: int, kept: set[Box], others: set[Box]) -> None:
    parts: list[Box | str] = []
    is_aside = False
    for part in box.parts:
        if isinstance(part, Box) and part not in kept:
            if part.is_heading:
                is_aside = is_side_heading(text := text_of(part)) or bool(_SALES_TALK.search(text))
            is_form = part.tag == "form" and part.fields > 2 and not MONEY.search(text_of(part))
            if (
                is_aside
                or is_form
                or part in others
                or is_side_box(part)
                or is_chrome(part, page_size)
            ):
                continue
        if isinstance(part, Box):
            _prune(part, page_size, kept, others)
            part.at = len(parts)
        parts.append(part)
    box.parts = parts
    box.measure()


def _is_heading(part: Box | str) -> bool:
    return isinstance(part, Box) and part.is_heading


def _pairs(main: Box) -> Iterator[tuple[str, str]]:
    for box in main.walk():
        if is_data_table(box):
            yield from _under_headings(box)
        is_row = box.tag == "tr" and len(box.kids) == 2 and box.kids[1].tag == "td"
        for at, kid in enumerate(box.kids):
            if kid.tag == "dt":
                values = takewhile(lambda one: one.tag == "dd", islice(box.kids, at + 1, None))
                yield from _named(kid, ", ".join(map(text_of, values)))
        if is_row or _is_pair(box):
            yield from _named(box.kids[0], text_of(box.kids[1]))


def _under_headings(table: Box) -> Iterator[tuple[str, str]]:
    rows = [box.elements for box in table.walk() if box.tag == "tr"]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2:
        for name, cell in zip(*rows, strict=True):
            yield from _named(name, text_of(cell))


def _is_pair(box: Box) -> bool:
    """One of several like rows that each hold a name and then a value."""
    if len(box.kids) != 2 or box.pieces != 2 or box.linked or box.images or not box.parent:
        return False
    twins = (kid for kid in box.parent.kids[:5] if kid.shape is box.shape and kid is not box)
    return box.tag != "tr" and any(twins) and not look_of(text_of(box.kids[0]))


def _named(box: Box, text: str) -> Iterator[tuple[str, str]]:
    name = " ".join(text_of(box).split()).rstrip(": ")
    if 0 < len(name) <= _LONGEST_NAME and any(map(str.isalpha, name)):
        yield name, text


def _sections(main: Box, title: Box | None) -> Iterator[tuple[str, str]]:
    for box in main.walk():
        for at, part in enumerate(box.parts):
            if isinstance(part, Box) and part.is_heading and part is not title and not part.linked:
                after = (box.parts[index] for index in range(at + 1, len(box.parts)))
                body = takewhile(lambda one: not _opens_section(one), after)
                if not look_of(name := text_of(part)) and name.count(" ") < 4:
                    yield from _named(part, text_of(*body))


def _opens_section(part: Box | str) -> bool:
    return isinstance(part, Box) and any(box.is_heading for box in part.walk())


def _name(value: Value) -> str:
    look = look_of(value.text)
    name = value.meaning if value.meaning not in _UNTELLING or value.is_link else look
    is_doubtful = (name in _SHOWN_BY_LOOKS and look != name) or is_field_name(value.text)
    is_score = name == "Rating" and look == "Number" and len(value.text.split(".")[0]) == 1
    return "" if name[:1] == "#" or (is_doubtful and not is_score) else name


def _contacts(page: Frame, main: Box) -> Iterator[tuple[str, str]]:
    links = [Link(box.notes.link, "", True) for box in main.walk() if box.notes.link]
    own = [replace(page, text=text_of(main), links=links)]
    for name, found in (("Email", find_emails(own)), ("Phone", find_phones(own))):
        yield from ((name, row[0]) for row in found.rows[:1])

"""Cutting an item into its separate values."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from taskpilot_api.pages.lists.boxes import FORMATTING, Box, text_of, word_set
from taskpilot_api.pages.lists.meanings import (
    MONEY,
    is_field_name,
    is_sentence,
    look_of,
    meaning_in,
    meaning_of,
    words_of,
)

Run = list[Box | str]

_SEPARATORS = "·•|∙⋅–—/,;›»- \n"
_EDGE = re.compile(r"^\s*[·•|∙⋅]|[·•|∙⋅]\s*$")
_FILLER = re.compile(
    r"\W*((posted|written|published|submitted|started|filed|tagged|sold) ?)?"
    r"(by|on|in|at|under|and|from|was|now)?\W*",
    re.I,
)
_CONNECTIVE = re.compile(r"([Pp]osted|[Ww]ritten|[Pp]ublished) (by|on|in)|[Bb]y|on|in|at|and")
FORMER = re.compile(r"(was|rrp|msrp|list price|original price|before|statt|uvp)\b", re.I)
_OWNERS = ("Author", "Company", "Brand", "Seller", "Location", "Venue", "Category")
_CENTS = re.compile(r"(\D{0,4}\d[\d.,]*)\0+(\d\d\0*\D{0,4})")
_HIGHLIGHTS = word_set("highlight highlighted hl match hit searchword")
_STARS = re.compile(
    r"(?:stars?|rating|rated)[-_ ]{1,2}([0-5](?:[-_.]?[05])?|one|two|three|four|five)\b"
)
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_LONGEST_LABEL = 32
_PROSE_SIZE = 90


@dataclass(slots=True)
class Value:
    text: str
    route: str
    """The kinds of element on the way down from the item."""
    box: Box
    meaning: str = ""
    """What the markup says that it is."""
    label: str = ""
    link: str = ""
    is_link: bool = False
    """It has a link to itself, and is not just part of something that is linked."""
    in_heading: bool = False
    in_button: bool = False
    is_struck: bool = False
    is_prose: bool = False


class Cutter:
    """`whole` are routes to running text, which is never cut. `skipped` are items of their own."""

    def __init__(self, whole: Collection[str] = (), skipped: Collection[Box] = ()) -> None:
        self._whole, self._skipped = whole, skipped

    def cut(self, item: Box) -> list[Value]:
        return self._inside(Value("", "", item, link=item.notes.link))

    def _enter(self, box: Box, outer: Value) -> list[Value]:
        if box in self._skipped:
            return []
        is_plain = not box.classes and (box.tag in FORMATTING or box.tag == "a")
        is_all = box.size == outer.box.size
        here = Value(
            "",
            outer.route if is_plain and is_all else f"{outer.route}/{box.shape.own}",
            box,
            _meaning(box, outer),
            link=box.notes.link or outer.link,
            is_link=outer.is_link or (box.tag == "a" and box.pieces == 1),
            in_heading=outer.in_heading or box.is_heading,
            in_button=outer.in_button or _is_button(box),
            is_struck=outer.is_struck or box.notes.is_struck,
        )
        if rating := _rating(box):
            return [_said(here, rating, "Rating")]
        return self._inside(here)

    def _inside(self, here: Value) -> list[Value]:
        box = here.box
        if len(box.parts) == 1 and isinstance(box.parts[0], str):
            return [_said(here, text)] if (text := _untruncated(box)) else []
        if here.route and (here.route in self._whole or _is_running_text(box)):
            value = _said(here, text_of(box))
            value.is_prose = True
            return [value] if value.text else []
        if box.size < 16 and (price := _one_price(box.parts)):
            return [_said(here, price)]
        values: list[Value] = []
        for run in _lines(box.parts):
            values += self._line(run, here)
        return _labelled(values, here)

    def _line(self, run: Run, here: Value) -> list[Value]:
        boxes = [part for part in run if isinstance(part, Box)]
        if len(run) == 1 and boxes:
            return self._enter(boxes[0], here)
        bare = sum(len(part.strip(_SEPARATORS)) for part in run if isinstance(part, str))
        is_cut = any(isinstance(part, str) and _EDGE.search(part) for part in run)
        is_cut |= not bare and any(p.strip() for p in run if isinstance(p, str))
        values: list[Value] = []
        pending: Run = []
        for part in run:
            if isinstance(part, Box) and _stands_alone(part, bare, is_cut, here):
                values += _words(pending, here, is_leftover=True) + self._enter(part, here)
                pending = []
            else:
                pending.append(part)
        return values + _words(pending, here, is_leftover=len(pending) < len(run))


def _meaning(box: Box, outer: Value) -> str:
    own = meaning_of(box)
    is_all = box.size == outer.box.size
    if own in ("Name", "Title"):
        is_owned = outer.meaning in _OWNERS and (is_all or outer.box.pieces <= 3)
        return outer.meaning if is_owned and not box.is_heading else own
    if (outer.meaning, own) == ("Old price", "Price"):
        return outer.meaning
    is_inherited = is_all or outer.meaning in ("Tags", "Price", "Old price", "Rating")
    return own or (outer.meaning if is_inherited else "")


def _said(here: Value, text: str, meaning: str = "") -> Value:
    return Value(
        text, here.route, here.box, meaning or here.meaning, "", here.link, here.is_link, here.in_heading,
        here.in_button, here.is_struck,
    )  # fmt: skip


def _words(run: Run, here: Value, *, is_leftover: bool) -> list[Value]:
    text = _one_price(run) or text_of(*run)
    if is_leftover:
        text = text.strip(_SEPARATORS.replace("-", "")).removeprefix("- ").removesuffix(" -")
        if _FILLER.fullmatch(text):
            return []
    if not text:
        return []
    value = _said(here, text)
    links = (box.notes.link for box in run if isinstance(box, Box) and box.size > len(text) / 2)
    if link := next(links, ""):
        value.link, value.is_link = link, True
    return [value]


def _lines(parts: Run) -> Iterator[Run]:
    line: Run = []
    for part in parts:
        if isinstance(part, Box) and (part.is_block or part.tag == "br"):
            if line:
                yield line
            yield [part]
            line = []
        else:
            line.append(part)
    if line:
        yield line


def _stands_alone(box: Box, bare: int, is_cut: bool, here: Value) -> bool:
    """Whether an element within a line is a value, rather than markup inside one."""
    if not box.size:
        return not bare or bool(_rating(box))
    if box.notes.is_struck or _is_button(box) or any(kid.is_block for kid in box.kids):
        return True
    if box.tag == "mark" or not _HIGHLIGHTS.isdisjoint(words_of(box)):
        return False
    if box.size <= _LONGEST_LABEL and text_of(box).endswith(":"):
        return True
    if bare > _PROSE_SIZE / 2 and not is_cut:
        return False
    if is_cut or meaning_of(box) not in ("", here.meaning):
        return True
    if bare:
        return not here.in_heading and box.tag == "a" and _is_set_off(box)
    if not here.in_heading:
        return True
    # A heading's words are often wrapped one by one.
    has_twin = sum(kid.shape.own == box.shape.own for kid in here.box.kids) > 1
    return not has_twin and (bool(box.classes) or box.tag in ("a", "small"))


def _is_set_off(link: Box) -> bool:
    """A link after "by" or before a dash is a value, where one in a sentence is not."""
    texts = [part for part in link.parent.parts if isinstance(part, str)] if link.parent else []
    return all(_FILLER.fullmatch(text) or text.lstrip()[:1] in "-–—(," for text in texts)


def _is_button(box: Box) -> bool:
    return (
        box.tag == "button"
        or box.notes.role == "button"
        or (box.pieces == 1 and not {"btn", "button", "cta"}.isdisjoint(words_of(box)))
    )


def _is_running_text(box: Box) -> bool:
    if box.tag == "pre":
        return True
    if box.size < _PROSE_SIZE or any(kid.is_heading for kid in box.kids):
        return False
    if any(isinstance(part, str) and len(part) > _PROSE_SIZE for part in box.parts):
        return not any(kid.classes and meaning_of(kid) for kid in box.kids)
    if any(kid.classes and kid.tag not in ("blockquote", "pre") for kid in box.kids):
        return False
    texts = [text_of(kid) for kid in box.kids if kid.tag == "p"]
    prose = [text for text in texts if is_sentence(text)]
    return len(prose) > max(len(texts) * 0.7, 1) or (
        len(prose) > 2 and not any(map(look_of, texts))
    )


def _untruncated(box: Box) -> str:
    text = text_of(box)
    start = text.rstrip(". …")
    is_cut_short = text.endswith(("...", "…")) and box.notes.label.startswith(start)
    return box.notes.label if is_cut_short and start else text


def _one_price(parts: Run) -> str:
    """A price that is set in pieces. Raised cents stand for a decimal point."""
    boxes = [inner for part in parts if isinstance(part, Box) for inner in part.walk()]
    if not boxes or len(boxes) > 8 or any(box.notes.is_struck for box in boxes):
        return ""
    marked = "\0".join(_texts(parts)).strip("\0 ")
    if cents := _CENTS.fullmatch(marked):
        whole = cents[1].rstrip(".,")
        point = "," if "." in whole or cents[1].endswith(",") else "."
        marked = whole + point + cents[2]
    elif re.search(r"\d[\0 ]*\0[\0 ]*\d", marked):
        return ""
    text = " ".join(marked.replace("\0", "").split())
    return text if MONEY.fullmatch(text) else ""


def _texts(parts: Run) -> Iterator[str]:
    for part in parts:
        yield from [part] if isinstance(part, str) else _texts(part.parts)


def _rating(box: Box) -> str:
    """Stars that are drawn, not written."""
    if box.size > 10 or (box.size and any(map(str.isalnum, text_of(box)))):
        return ""
    if look_of(box.notes.label) == "Rating":
        return box.notes.label
    if not box.size and (stars := _STARS.search(box.classes.lower())):
        return _NUMBERS.get(stars[1]) or ".".join(re.findall(r"\d", stars[1]))
    return ""


def _is_label(value: Value, values: list[Value]) -> bool:
    if len(value.text) > _LONGEST_LABEL or value.link or (not value.route and not value.text):
        return False
    if FORMER.fullmatch(value.text):
        return True
    if value.text.endswith((":", "：")) or (
        value.box.tag in ("dt", "th") and value.route.count("/") > 1
    ):
        return True
    if len(values) != 2 or value is not values[0] or value.in_heading:
        return False
    is_marked = not {"label", "key"}.isdisjoint(words_of(value.box))
    return (is_marked and "value" in words_of(values[1].box)) or is_field_name(value.text)


def _labelled(values: list[Value], here: Value) -> list[Value]:
    """Give each label to the value after it, and each unit to the number before it."""
    if len(values) == 1 and not values[0].meaning:
        icons = (box for box in here.box.elements if not box.size and not box.images)
        hints = (meaning_of(icon) or meaning_in(icon.notes.label) for icon in icons)
        values[0].meaning = next(filter(None, hints), "")
    if len(values) == 2 and look_of(values[0].text) == "Number" and here.route:
        text = f"{values[0].text} {values[1].text}"
        if values[1].text.islower() and look_of(text).startswith("#"):
            return [_said(here, text)]
    kept: list[Value] = []
    label = ""
    for value in values:
        if not value.label and value is not values[-1] and _is_label(value, values):
            label = value.text.rstrip(":： ")
            continue
        if value is not values[-1] and _CONNECTIVE.fullmatch(value.text):
            continue
        is_next_of_kind = (
            kept and kept[-1].label and kept[-1].route == value.route and value.is_link
        )
        value.label = value.label or label or (kept[-1].label if is_next_of_kind else "")
        value.text, label = value.text.removeprefix(": "), ""
        kept.append(value)
    return kept

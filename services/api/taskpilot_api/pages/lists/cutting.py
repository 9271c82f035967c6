"""Cutting an item into its separate values."""

import re
from collections.abc import Collection, Iterator

from taskpilot_api.pages.lists.boxes import FORMATTING, Box, Run, text_of, word_set
from taskpilot_api.pages.lists.labels import LONGEST_LABEL, labelled
from taskpilot_api.pages.lists.meanings import is_sentence, look_of, meaning_of, words_of
from taskpilot_api.pages.lists.places import are_remarks
from taskpilot_api.pages.lists.prices import one_price
from taskpilot_api.pages.lists.stars import is_star, rating_of, stars_among
from taskpilot_api.pages.lists.values import Value

_SEPARATORS = "·•|∙⋅–—/,;›»- \n"
_EDGE = re.compile(r"^\s*[·•|∙⋅]|[·•|∙⋅]\s*$")
_BETWEEN = re.compile(r" [·•|] |(?<![\dA-Z])(?<!\dk) [-–—] (?=[$€£])")
_FILLER = re.compile(
    r"\W*((posted|written|published|submitted|started|filed|tagged|sold|updated) ?)?"
    r"(by|on|in|at|under|and|from|was|now)?\W*",
    re.I,
)
_OWNERS = ("Author", "Company", "Brand", "Seller", "Location", "Venue", "Category")
_HIGHLIGHTS = word_set("highlight highlighted hl match hit searchword")
_PROSE_SIZE = 90


class Cutter:
    """`whole` are routes to running text, which is never cut. `skipped` are items of their own."""

    def __init__(self, whole: Collection[str] = (), skipped: Collection[Box] = ()) -> None:
        self._whole, self._skipped = whole, skipped

    def cut(self, item: Box) -> list[Value]:
        return self._inside(Value("", "", item, link=item.notes.link))

    def _enter(self, box: Box, outer: Value) -> list[Value]:
        if box in self._skipped or are_remarks(box):
            return []
        is_plain = not box.classes and (box.tag in FORMATTING or box.tag == "a")
        here = Value(
            "",
            outer.route
            if is_plain and len(outer.box.kids) == 1
            else f"{outer.route}/{box.shape.own}",
            box,
            _meaning(box, outer),
            link=box.notes.link or outer.link,
            is_link=outer.is_link or (box.tag == "a" and box.pieces == 1),
            in_heading=outer.in_heading or box.is_heading,
            in_button=outer.in_button or _is_button(box),
            is_struck=outer.is_struck or box.notes.is_struck,
        )
        here.slot = outer.slot or (here.route if box.pieces == 1 else "")
        if rating := rating_of(box):
            return [here.saying(rating, "Rating")]
        return self._inside(here)

    def _inside(self, here: Value) -> list[Value]:
        box = here.box
        if len(box.parts) == 1 and isinstance(box.parts[0], str):
            return _parted(_untruncated(box), here)
        if here.route and (here.route in self._whole or _is_running_text(box)):
            value = here.saying(text_of(box))
            value.is_prose = True
            return [value] if value.text else []
        is_wrapper = len(box.kids) == 1 and box.kids[0].size == box.size
        if box.size < 16 and not is_wrapper and (price := one_price(box.parts)):
            return [here.saying(price)]
        if box.tag == "time" and box.size:
            return [here.saying(" ".join(text_of(box).split()))]
        values: list[Value] = []
        parts = box.parts
        if len(stars := [part for part in box.elements if is_star(part)]) > 1:
            parts = [part for part in parts if not is_star(part)]
            values += [here.saying(lit, "Rating")] if (lit := stars_among(stars)) else []
        for run in _lines(parts):
            values += self._line(run, here)
        return labelled(values, here)

    def _line(self, run: Run, here: Value) -> list[Value]:
        boxes = [part for part in run if isinstance(part, Box)]
        if len(boxes) == 1 and all(part is boxes[0] or part == " " for part in run):
            return self._enter(boxes[0], here)
        bare = sum(len(part.strip(_SEPARATORS)) for part in run if isinstance(part, str))
        is_cut = any(isinstance(part, str) and _EDGE.search(part) for part in run)
        between = [text for part in run if isinstance(part, str) and (text := part.strip())]
        is_cut |= bool(between) and all(text[-1] == ":" or text in _SEPARATORS for text in between)
        is_cut |= (
            not here.in_heading and bare < 12 and len({b.classes for b in boxes if b.size}) > 2
        )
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
    own = meaning_of(box) or ("Author" if _follows_by(box) else "")
    is_all = box.size == outer.box.size
    if own in ("Name", "Title"):
        is_owned = outer.meaning in _OWNERS and (is_all or outer.box.pieces <= 3)
        return outer.meaning if is_owned and not box.is_heading else own
    if (outer.meaning, own) in (("Old price", "Price"), ("Salary", "Description")):
        return outer.meaning
    is_inherited = is_all or outer.meaning in ("Tags", "Price", "Old price", "Rating")
    return own or (outer.meaning if is_inherited else "")


def _follows_by(box: Box) -> bool:
    before = box.parent.parts[box.at - 1] if box.parent and box.at else ""
    return isinstance(before, str) and before.lower().split()[-1:] == ["by"]


def _words(run: Run, here: Value, *, is_leftover: bool) -> list[Value]:
    text = one_price(run) or text_of(*run)
    if is_leftover:
        text = text.strip(_SEPARATORS.replace("-", "")).removeprefix("- ").removesuffix(" -")
        if _FILLER.fullmatch(text):
            return []
    if len(values := _parted(text, here)) != 1:
        return values
    [value] = values
    links = (box.notes.link for box in run if isinstance(box, Box) and box.size > len(text) / 2)
    if link := next(links, ""):
        value.link, value.is_link = link, True
    return [value]


def _parted(text: str, here: Value) -> list[Value]:
    """Dots and bars part a line's values, but belong to a title."""
    is_title = here.in_heading or here.is_link or here.meaning in ("Name", "Title")
    pieces = [text] if is_title or len(text) >= _PROSE_SIZE else _BETWEEN.split(text)
    return [here.saying(piece) for piece in pieces if piece]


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
        return not bare or bool(rating_of(box))
    if box.notes.is_struck or _is_button(box) or any(kid.is_block for kid in box.kids):
        return True
    if box.tag == "mark" or (bare and not _HIGHLIGHTS.isdisjoint(words_of(box))):
        return False
    if box.size <= LONGEST_LABEL and text_of(box).endswith(":"):
        return True
    if bare > _PROSE_SIZE / 2 and not is_cut:
        return box.tag in ("a", "b", "strong") and box.at < 2 and _is_set_off(box)
    if is_cut or _meaning(box, here) not in ("", here.meaning) or _is_closing_price(box, here):
        return True
    if bare:
        return not here.in_heading and box.tag in ("a", "b", "strong") and _is_set_off(box)
    if not here.in_heading and here.meaning not in ("Name", "Title"):
        return True
    # A heading's words are often wrapped one by one.
    has_twin = sum(kid.shape.own == box.shape.own for kid in here.box.kids) > 1
    return not has_twin and (bool(box.classes) or box.tag in ("a", "small"))


def _is_closing_price(box: Box, here: Value) -> bool:
    is_price = box is here.box.kids[-1] and look_of(text_of(box)) == "Price"
    return is_price and look_of(text_of(here.box)) != "Price"


def _is_set_off(link: Box) -> bool:
    """A name after "by" or before a dash is a value, where one in a sentence is not."""
    texts = [part for part in link.parent.parts if isinstance(part, str)] if link.parent else []
    signs = "-–—:(," if link.tag == "a" else "-–—:"
    return all(_FILLER.fullmatch(text) or text.lstrip()[:1] in signs for text in texts)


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
    is_mostly_prose = len(prose) > max(len(texts) * 0.7, 1)
    return is_mostly_prose or (len(prose) > 2 and not any(map(look_of, texts)))


def _untruncated(box: Box) -> str:
    text = text_of(box)
    start = text.rstrip(". …")
    is_cut_short = text.endswith(("...", "…")) and box.notes.label.startswith(start)
    return box.notes.label if is_cut_short and start else text

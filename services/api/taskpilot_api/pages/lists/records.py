"""An item's values, tidied by what the list's items have in common."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from taskpilot_api.pages.lists.boxes import Box, word_set
from taskpilot_api.pages.lists.meanings import MONEY, is_field_name, is_sentence, look_of, words_of
from taskpilot_api.pages.lists.values import FORMER, Cutter, Value

LABELLED = re.compile(r"([^\W\d][^:\n.!?]{1,30}?) ?[:：]\s+(.+)", re.S)

_CALL_TO_ACTION = re.compile(
    r"\W*(add to \w+( \w+)?|(buy|shop|book|order|apply|enrol+|register|watch|listen)( (it )?now)?"
    r"|(read|learn|see|view|show|find out) (more|less|all|details?|\w+ details|product|job|profile)"
    r"|continue reading.*|more( info\w*| details)?|details|view|quick ?(view|shop|look|add)|compare"
    r"|(select|choose) options?|save|share|reply|quote|edit|delete|remove|hide|report|wishlist)\W*",
    re.I,
)
_ABOUT_PRICE = re.compile(r"pri[cx]|preis|pre[cçz]|cen[aą]|цена|価格|价格|^now$", re.I)
_NOT_A_PICTURE = re.compile(r"(loading|spinner|blank|spacer|pixel|icon)[^/]*$", re.I)
_USUAL = frozenset({"regular", "old", "original", "previous", "compare"})
# Links on these lead to something other than the item.
_ELSEWHERE = ("Tags", "Category", "Author", "Company", "Brand", "Location")
_ICONS = word_set("icon badge flag star stars rating emoji smilie spinner")


class Record(NamedTuple):
    values: list[Value]
    link: str
    image: str


class Reader:
    """Learns from a sample which parts are running text, labels, or repeats such as tags."""

    def __init__(self, sample: list[Box], skipped: Collection[Box] = ()) -> None:
        cut = [Cutter((), skipped).cut(item) for item in sample]
        prose = Counter(value.route for values in cut for value in values if value.is_prose)
        self._whole = {route for route, times in prose.items() if times >= len(sample) / 5}
        labels = Counter(
            found[1] for values in cut for value in values if (found := _written_label(value))
        )
        self._labels = {label for label, times in labels.items() if times > 1}
        # A picture that many items share is a badge or a decoration.
        shown = Counter(url for item in sample for url in set(_pictures(item.walk())))
        self._pictures = Counter({url: times for url, times in shown.items() if times > 1})
        self._repeats = _repeating_routes(cut)

    def read(self, item: Box, skipped: Collection[Box] = ()) -> Record:
        cut = Cutter(self._whole, skipped).cut(item)
        values = [value for value in cut if not _is_idle(value)]
        boxes = list(item.walk())
        link = _own_link(cut, boxes)
        for value in values:
            found = _written_label(value)
            if found and (found[1] in self._labels or is_field_name(found[1])):
                value.label, value.text = found[1], found[2]
        values = self._with_repeats_joined(values)
        mark_prices(values)
        return Record(
            values, link, min(_pictures(boxes), key=self._pictures.__getitem__, default="")
        )

    def _with_repeats_joined(self, values: list[Value]) -> list[Value]:
        kept: list[Value] = []
        for (route, label), alike in groupby(values, lambda value: (value.route, value.label)):
            first, *rest = alike
            if rest and (label or route in self._repeats or first.meaning in ("Tags", "Category")):
                texts = [value.text for value in (first, *rest)]
                first.text = ("\n" if any(map(is_sentence, texts)) else ", ").join(texts)
                rest = []
            if route in self._repeats and not first.meaning and len(first.text) < 80:
                first.meaning = "Tags"
            kept += [first, *rest]
        return kept


def _pictures(boxes: Iterable[Box]) -> list[str]:
    shown = (
        box.notes.image for box in boxes if box.notes.image and _ICONS.isdisjoint(words_of(box))
    )
    return [url for url in shown if not _NOT_A_PICTURE.search(url)]


def _own_link(values: list[Value], boxes: list[Box]) -> str:
    elsewhere = {value.link for value in values if value.is_link and value.meaning in _ELSEWHERE}
    links = [
        *(value.link for value in values if value.in_heading),
        *(box.notes.link for box in boxes if box.images),
        *(value.link for value in sorted(values, key=_unlikely_title)),
        *(box.notes.link for box in boxes),
    ]
    return min(
        (link for link in links if link.startswith("http")), key=elsewhere.__contains__, default=""
    )


def _unlikely_title(value: Value) -> tuple[bool, bool, int]:
    return value.meaning not in ("Name", "Title"), bool(value.meaning), -min(len(value.text), 15)


def _written_label(value: Value) -> re.Match[str] | None:
    is_title = value.in_heading or value.is_link or value.meaning in ("Name", "Title")
    return (
        None if is_title or value.label or ":" not in value.text else LABELLED.fullmatch(value.text)
    )


def _is_idle(value: Value) -> bool:
    if len(value.text) < 4 and not any(map(str.isalnum, value.text)):
        return value.text[0] not in "$€£★✓✔"
    is_control = value.in_button or value.link or value.is_link or value.box.tag == "label"
    if value.in_heading and " " not in value.text:
        return False
    return bool(is_control and _CALL_TO_ACTION.fullmatch(value.text))


def _repeating_routes(items: list[list[Value]]) -> set[str]:
    """Fields keep their places, where tags come in any number and order."""
    series: dict[str, list[list[str]]] = defaultdict(list)
    for values in items:
        for route, alike in groupby(values, lambda value: value.route):
            series[route].append([value.text for value in alike if not value.label])
    repeating = set()
    for route, lists in series.items():
        lengths = set(map(len, lists)) - {0}
        texts = [text for one in lists for text in one]
        if max(lengths, default=0) < 2 or not route:
            continue
        if sum(bool(look_of(text) or ":" in text) for text in texts) > len(texts) / 4:
            continue
        places = {(text, len(one), at) for one in lists for at, text in enumerate(one)}
        moves = len(places) > len({place[:2] for place in places})
        is_listed = "/li" in route and len(lengths) > 1
        if len(lengths) > 2 or moves or is_listed or all(map(is_sentence, texts)):
            repeating.add(route)
    return repeating


def mark_prices(values: list[Value]) -> None:
    """The price to pay goes in one column, however a sale changes the markup around it."""
    prices = [value for value in values if _is_price(value)]
    for value in prices:
        is_usual = not _USUAL.isdisjoint(words_of(value.box)) or "regular" in value.label.lower()
        is_former = value.meaning == "Old price" or FORMER.match(value.label or value.text)
        if value.is_struck or is_former or (is_usual and _is_undercut(value, prices)):
            value.label = "Old price"
    current = [value for value in prices if value.label != "Old price"]
    if best := max(current, key=lambda value: value.meaning == "Price", default=None):
        for value in current:
            value.label = "Price" if value is best else ""


def _is_undercut(value: Value, prices: list[Value]) -> bool:
    return any(other.text != value.text and not other.is_struck for other in prices)


def _is_price(value: Value) -> bool:
    is_priced = value.meaning in ("Price", "Old price") or value.label.count(" ") == 0
    is_current = _ABOUT_PRICE.search(value.label) and (is_priced or "sale" in value.label.lower())
    if value.label and not is_current and not FORMER.match(value.label):
        return False
    if value.meaning in ("Price", "Old price"):
        is_figure = MONEY.search(value.text) or look_of(value.text) == "Number"
        return look_of(value.text) not in ("Discount", "Shipping") and bool(
            is_figure or look_of(value.text) == "Price"
        )
    is_named = value.meaning in ("Salary", "Shipping", "Discount", "Unit price", "Name", "Title")
    return not is_named and look_of(value.text) == "Price"

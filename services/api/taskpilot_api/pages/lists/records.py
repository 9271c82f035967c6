"""An item's values, tidied by what the list's items have in common."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from taskpilot_api.pages.lists.boxes import Box, word_set
from taskpilot_api.pages.lists.cutting import Cutter
from taskpilot_api.pages.lists.labels import Labels
from taskpilot_api.pages.lists.meanings import is_sentence, kind_of, words_of
from taskpilot_api.pages.lists.naming import name_by_address
from taskpilot_api.pages.lists.prices import mark_prices, with_prices_parted
from taskpilot_api.pages.lists.values import Value

_CALL_TO_ACTION = re.compile(
    r"\W*(add to \w+( \w+)?|(buy|shop|book|order|apply|enrol+|register|watch|listen)( (it )?now)?"
    r"|(read|learn|see|view|show|find out) (more|less|all|details?|\w+ details|product|job|profile)"
    r"|continue reading.*|more( info\w*| details)?|details|view|quick ?(view|shop|look|add)|compare"
    r"|(select|choose) options?|save|share|reply|quote|edit|delete|remove|hide|report|wishlist)\W*",
    re.I,
)
_WRITE_TO = re.compile(r"(e-?mail|contact|write|send)\b[^@]*$", re.I)
_NOT_A_PICTURE = re.compile("loading|spinner|blank|spacer|pixel|icon")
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
        self._labels = Labels(cut)
        # A picture that many items share is a badge or a decoration.
        shown = Counter(url for item in sample for url in set(_pictures(item.walk())))
        self._shared = {url: times for url, times in shown.items() if times > 1}
        self._repeats = _repeating_routes([self._labels.applied(values) for values in cut])

    def read(self, item: Box, skipped: Collection[Box] = ()) -> Record:
        cut = Cutter(self._whole, skipped).cut(item)
        values = [value for value in cut if not _is_idle(value)]
        boxes = list(item.walk())
        link = _own_link(cut, boxes)
        for value in values:
            if value.link.startswith("mailto:") and _WRITE_TO.match(value.text):
                value.text = value.link.removeprefix("mailto:").partition("?")[0]
        values = self._with_repeats_joined(self._labels.applied([*with_prices_parted(values)]))
        mark_prices(values)
        pictures = (url for url in _pictures(boxes) if self.rank_of(url) >= 0)
        return Record(values, link, min(pictures, key=self.rank_of, default=""))

    def rank_of(self, picture: str) -> int:
        """The lowest is the item's own, but below zero it is no picture of anything."""
        name = picture.rpartition("/")[2].lower()
        return -1 if _NOT_A_PICTURE.search(name) else self._shared.get(picture, 0)

    def _with_repeats_joined(self, values: list[Value]) -> list[Value]:
        kept: list[Value] = []
        for (route, label), alike in groupby(values, lambda value: (value.route, value.label)):
            first, *rest = alike
            if rest and (label or route in self._repeats or first.meaning in ("Tags", "Category")):
                first.text = self._repeats.get(route, ", ").join(one.text for one in (first, *rest))
                rest = []
            if self._repeats.get(route) == ", " and not first.meaning:
                first.meaning = "Tags"
            kept += [first, *rest]
        return kept


def _pictures(boxes: Iterable[Box]) -> list[str]:
    return [
        box.notes.image for box in boxes if box.notes.image and _ICONS.isdisjoint(words_of(box))
    ]


def _own_link(values: list[Value], boxes: list[Box]) -> str:
    elsewhere = {value.link for value in values if _leads_elsewhere(value)}
    links = [
        *(value.link for value in values if value.in_heading),
        *(box.notes.link for box in boxes if box.images),
        *(value.link for value in sorted(values, key=_unlikely_title) if not value.label),
        *(box.notes.link for box in boxes),
    ]
    return min(
        (link for link in links if link.startswith("http")), key=elsewhere.__contains__, default=""
    )


def _leads_elsewhere(value: Value) -> bool:
    is_other = value.meaning in _ELSEWHERE or name_by_address(value) not in ("", "Author")
    return value.is_link and is_other


def _unlikely_title(value: Value) -> tuple[bool, bool, int]:
    return value.meaning not in ("Name", "Title"), bool(value.meaning), -min(len(value.text), 15)


def _is_idle(value: Value) -> bool:
    if len(value.text) < 4 and not any(map(str.isalnum, value.text)):
        return not value.text.startswith(tuple("$€£★✓✔"))
    is_control = value.in_button or value.link or value.is_link or value.box.tag == "label"
    if value.in_heading and " " not in value.text:
        return False
    return bool(is_control and _CALL_TO_ACTION.fullmatch(value.text))


def _repeating_routes(items: list[list[Value]]) -> dict[str, str]:
    """What joins the values on each. Fields keep their places, where tags come in any order."""
    series: dict[str, list[list[str]]] = defaultdict(list)
    for values in items:
        for route, alike in groupby(values, lambda value: value.route):
            series[route].append([value.text for value in alike if not value.label])
    openers = {values[0].route for values in items if values}
    repeating = {}
    for route, lists in series.items():
        lengths = set(map(len, lists)) - {0}
        texts = [text for one in lists for text in one]
        if max(lengths, default=0) < 2 or not route:
            continue
        places = {(text, len(one), at) for one in lists for at, text in enumerate(one)}
        moves = len(places) > len({place[:2] for place in places})
        are_words = sum(bool(kind_of(text)) for text in texts) <= len(texts) / 8
        are_tags = are_words and route not in openers and (moves or max(lengths) - min(lengths) > 1)
        if are_tags or all(map(is_sentence, texts)):
            repeating[route] = "\n" if any(map(is_sentence, texts)) else ", "
    return repeating

"""Words beside a value that say what it is, and so name its column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from taskpilot_api.pages.lists.boxes import Box
from taskpilot_api.pages.lists.meanings import (
    is_field_name,
    look_of,
    meaning_in,
    meaning_of,
    words_of,
)
from taskpilot_api.pages.lists.prices import FORMER
from taskpilot_api.pages.lists.values import Value

LONGEST_LABEL = 32

_NEAR = 20
_LABELLED = re.compile(r"([^\W\d][^:\n.!?]{1,30}?) ?[:：]\s+(.+)", re.S)
_CONNECTIVE = re.compile(r"([Pp]osted|[Ww]ritten|[Pp]ublished) (by|on|in)|[Bb]y|on|in|at|and")


class Labels:
    """The labels that show themselves only by recurring from item to item."""

    def __init__(self, sample: list[list[Value]]) -> None:
        written = Counter(
            found[1] for values in sample for value in values if (found := written_label(value))
        )
        self._written = {label for label, times in written.items() if times > 1}
        pairs = [pair for values in sample for pair in _pairs(values)]
        self._sides: dict[int, set[str]] = {}
        for side in (1, 0):
            times = Counter(pair[side].text for pair in pairs if _is_wordy(pair[side].text))
            constant = {text for text in times if times[text] > max(len(sample) * 0.6, 1)}
            if len(constant) > 1:
                self._sides = {side: constant}
        openings = [values[0].label for values in sample if values and values[0].label]
        self._open_with_names = len(set(openings)) > max(len(sample) * 0.7, 1)

    def applied(self, values: list[Value]) -> list[Value]:
        if self._open_with_names and values and values[0].label:
            values = [values[0].saying(values[0].label, "Name"), *values]
            values[0].route, values[1].label = "", ""
        for value in values:
            found = written_label(value)
            if found and (found[1] in self._written or is_field_name(found[1])):
                value.label, value.text = found[1], found[2]
        for side, labels in self._sides.items():
            for pair in _pairs(values):
                if pair[side].text in labels:
                    pair[1 - side].label, pair[side].text = pair[side].text, ""
        return [value for value in values if value.text and not _is_stranded(value)]


def _is_wordy(text: str) -> bool:
    return not look_of(text) and not any(map(str.isdigit, text))


def _is_stranded(value: Value) -> bool:
    """A label whose value this item lacks."""
    return (
        value.text.endswith((":", "："))
        and len(value.text) <= LONGEST_LABEL
        and not value.in_heading
    )


def _pairs(values: list[Value]) -> Iterator[tuple[Value, Value]]:
    for one, other in pairwise(values):
        holder = _holder(one.box)
        is_pair = holder.pieces == 2 and holder is _holder(other.box) and _has_twin(holder)
        if is_pair and not (one.label or other.label or one.in_heading or one.is_link):
            yield one, other


def _has_twin(box: Box) -> bool:
    kids = box.parent.kids[:_NEAR] if box.parent else []
    return sum(kid.shape.own == box.shape.own for kid in kids) > 1


def _holder(box: Box) -> Box:
    return next((outer for outer in box.outwards() if outer.pieces > 1), box)


def written_label(value: Value) -> re.Match[str] | None:
    is_title = value.in_heading or value.is_link or value.meaning in ("Name", "Title")
    return (
        None
        if is_title or value.label or ":" not in value.text
        else _LABELLED.fullmatch(value.text)
    )


def _is_label(value: Value, values: list[Value]) -> bool:
    if len(value.text) > LONGEST_LABEL or value.is_link:
        return False
    if FORMER.fullmatch(value.text):
        return True
    if value.text.endswith((":", "：")) or (
        value.box.tag in ("dt", "th") and value.route.count("/") > 1
    ):
        return True
    if len(values) != 2 or value is not values[0] or value.in_heading or value.meaning == "Tags":
        return False
    is_marked = not {"label", "key"}.isdisjoint(words_of(value.box))
    return (is_marked and "value" in words_of(values[1].box)) or is_field_name(value.text)


def labelled(values: list[Value], here: Value) -> list[Value]:
    """Give each label to the value after it. Join a number to its unit, or a day to its month."""
    if len(values) == 1 and not values[0].meaning:
        icons = (box for box in here.box.elements if not box.size and not box.images)
        hints = (meaning_of(icon) or meaning_in(icon.notes.label) for icon in icons)
        values[0].meaning = next(filter(None, hints), "")
    if 1 < len(values) < 4 and here.route and any(one.text[0].isdigit() for one in values):
        text = " ".join(value.text for value in values)
        is_count = values[1].text.islower() and look_of(text).startswith("#")
        is_leaf = all(len(one.text) < 10 and one.text.isalnum() for one in values)
        if is_count or (is_leaf and look_of(text) == "Date"):
            return [here.saying(text)]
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

"""Whatever was done to set a field becomes one `Fill` of the value that it came to hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from taskpilot.actions import Fill, Secret
from taskpilot.recordings import Changed, Clicked, Followed, Gesture, Pressed, TouchedField

_IN_POPUP = ("option", "calendar", "floating")
_BROWSING = ("ArrowDown", "ArrowUp")


class Filled(Struct, frozen=True):
    tab: int
    field: TouchedField
    step: Fill


def with_fields_filled(gestures: Sequence[Gesture]) -> Iterator[Gesture | Filled]:
    end = 0
    chosen: defaultdict[int, list[str]] = defaultdict(list)
    for _, group in groupby(gestures, _field_id):
        run = list(group)
        end += len(run)
        if field := _field_of(run[0]):
            after = gestures[end] if end < len(gestures) else None
            is_sent = isinstance(after, Followed) and after.by == "steering"
            yield from _Episode(field, chosen[field.id]).told(run, is_sent=is_sent)
        else:
            yield from run


def _field_of(gesture: Gesture) -> TouchedField | None:
    if isinstance(gesture, Clicked | Pressed):
        return gesture.touch.field if gesture.touch else None
    return gesture.field if isinstance(gesture, Changed) else None


def _field_id(gesture: Gesture) -> int | None:
    field = _field_of(gesture)
    return field.id if field else None


def _place(gesture: Gesture | None) -> str | None:
    return gesture.touch.place if isinstance(gesture, Clicked | Pressed) and gesture.touch else None


def _bare(text: str) -> str:
    return " ".join(text.casefold().split())


class _Episode:
    """The gestures that follow one another in one field and its popup."""

    def __init__(self, field: TouchedField, chosen: list[str]) -> None:
        self._field = field
        self._told: list[Gesture | Filled] = []
        self._unexplained: list[Clicked | Pressed] = []
        self._typed = ""
        self._chosen = chosen
        """In a list that takes several. It outlasts the episode."""
        self._picking_key: Pressed | None = None

    def told(self, run: list[Gesture], *, is_sent: bool) -> list[Gesture | Filled]:
        for gesture in run:
            if isinstance(gesture, Changed):
                self._changed(gesture)
            elif isinstance(gesture, Clicked | Pressed):
                self._touched(gesture)
        if is_sent and self._picking_key and not self._unexplained:
            self._told.append(self._picking_key)
        self._settle(is_set=False)
        return self._told

    def _touched(self, gesture: Clicked | Pressed) -> None:
        is_enter = isinstance(gesture, Pressed) and gesture.key == "Enter"
        key = self._picking_key
        if isinstance(gesture, Pressed) and is_enter and key and key.key in _BROWSING:
            self._picking_key = gesture
        else:
            self._unexplained.append(gesture)

    def _changed(self, change: Changed) -> None:
        cause = self._unexplained[-1] if self._unexplained and not change.is_typed else None
        if not (step := self._step(change, cause)):
            return
        if cause:
            self._unexplained.pop()
        self._settle(is_set=True, last=cause)
        is_key = isinstance(cause, Pressed) and cause.key in ("Enter", *_BROWSING)
        self._picking_key = cause if isinstance(cause, Pressed) and is_key else None
        self._told.append(Filled(change.tab, self._field, step))

    def _step(self, change: Changed, cause: Clicked | Pressed | None) -> Fill | None:
        """Nothing, if the page and not the user changed it, as in emptying a box that was sent."""
        target, kind, value = change.field.target, change.field.kind, change.value
        if change.secret:
            return Fill(Secret(change.secret), target) if change.is_typed else None
        if _place(cause) == "beside":
            return None
        if isinstance(value, list):
            return None if change.is_typed else Fill(", ".join(value), target, picks=True)
        if isinstance(value, bool) or kind in ("scale", "select"):
            return Fill(value, target, picks=kind == "select") if value != "" else None
        if change.is_typed or (kind == "lines" and _is_new_line(cause) and value.strip()):
            self._typed = value
            return Fill(value, target)
        if _place(cause) == "calendar":
            return Fill(value, target) if value else None
        picked = cause and self._picked(change, value, cause)
        return Fill(picked, target, picks=True) if picked else None

    def _picked(self, change: Changed, value: str, cause: Clicked | Pressed) -> str | None:
        is_new = bool(value) and value != self._typed
        if not (cause.touch and cause.touch.text):
            is_browsing = isinstance(cause, Pressed) and cause.key in _BROWSING
            return value if is_browsing and is_new else None
        option = cause.touch.text.partition("\n")[0]
        if cause.touch.takes_several:
            others = [one for one in self._chosen if one != option]
            self._chosen[:] = others if option in self._chosen else [*others, option]
            return ", ".join(self._chosen)
        if _bare(option) in map(_bare, (value, *change.shown)):
            return option
        if is_new and (cause.touch.place == "option" or _bare(value) in _bare(cause.touch.text)):
            return value
        is_shown = not value and any(_bare(option) in _bare(line) for line in change.shown)
        return option if is_shown else None

    def _settle(self, *, is_set: bool, last: Gesture | None = None) -> None:
        """Keep, of the gestures that no value explains, those that did something of their own."""
        gestures, self._unexplained = self._unexplained, []
        for gesture, following in zip(gestures, [*gestures[1:], last], strict=False):
            opens = _place(following) in _IN_POPUP
            if isinstance(gesture, Pressed):
                counts = self._key_counts(gesture)
            elif _place(gesture) == "beside":
                is_part = gesture.looks != "control" and self._field.kind == "list"
                counts = not (is_set and (opens or is_part))
            else:
                is_way_in = _place(last) in _IN_POPUP or _place(gesture) == "face"
                counts = not is_way_in if is_set else opens or _place(gesture) != "face"
            if counts:
                self._told.append(gesture)

    def _key_counts(self, key: Pressed) -> bool:
        kind = self._field.kind
        if key.key == "Escape":
            return kind in ("text", "lines") and not self._told
        is_opening = kind in ("list", "select") and not (self._typed or key.modifiers)
        return (key.key == "Enter" and not is_opening) or (len(key.key) == 1 and key.key != " ")


def _is_new_line(cause: Gesture | None) -> bool:
    return isinstance(cause, Pressed) and cause.key == "Enter" and {*cause.modifiers} <= {"Shift"}

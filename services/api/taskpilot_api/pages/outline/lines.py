"""A tab's frames as one list of lines, in the order in which a model is to read them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from msgspec import Struct

from taskpilot.facts import Frame
from taskpilot.outline import Area, AreaKind, Seen, Usable
from taskpilot_api.pages.outline.wording import FIELD_ROLES
from taskpilot_api.urls import origin_of

_AROUND_A_LABEL = " \t:*"
_MARGINS = ("header", "navigation", "sidebar", "footer")


@dataclass(eq=False)
class Place:
    """An area of a frame, with what it takes on from those around it."""

    frame: Frame
    origin: str
    kind: AreaKind = "page"
    margin: str = ""
    is_main: bool = False
    dialog: Area | None = None
    modal: int = 0
    """Which of the tab's modal dialogs it is in, counted from 1."""
    form: Area | None = None
    is_covered: bool = False


class Line(Struct, gc=False):
    place: Place
    level: int
    is_in_view: bool
    parts: list[str | Usable]
    continues: int = 0
    """How many lines back the block starts that this is a later piece of."""
    overflow_of: Usable | None = None
    """It holds options or text that this field has too much of, and is shown only on demand."""


@dataclass
class Tab:
    lines: list[Line] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    modals: int = 0


def read_tab(frames: list[Frame]) -> Tab:
    """A frame that the document around it does not show is left out."""
    tab = Tab()
    waiting: dict[str, list[Frame]] = {}
    for frame in frames[1:]:
        if frame.outline:
            waiting.setdefault(frame.outline.seat, []).append(frame)
    if frames and frames[0].outline:
        tab.lines = list(_lines_of(frames[0], Place(frames[0], ""), True, waiting, tab))
    _drop_labels(tab.lines)
    tab.lines = [line for line in tab.lines if line.parts]
    # Of several modal dialogs, the last is on top.
    if tab.modals and (top := max((line.place.modal for line in tab.lines), default=0)):
        for line in tab.lines:
            line.place.is_covered = line.place.modal != top
        tab.lines.sort(key=lambda line: line.place.is_covered)
    return tab


def _lines_of(
    frame: Frame, outer: Place, is_in_view: bool, waiting: dict[str, list[Frame]], tab: Tab
) -> Iterator[Line]:
    seen = frame.outline or Seen([], [])
    if seen.limit:
        tab.limits.append(seen.limit)
    origin = seen.inherited_origin or origin_of(frame.url) or "null"
    places = [replace(outer, frame=frame, origin=origin, kind="page")]
    for area in seen.areas[1:]:
        places.append(_within(places[area.outer], area, tab))
    for line in seen.lines:
        place = places[line.area]
        if place.kind != "frame":
            yield Line(place, line.level, is_in_view and line.is_in_view, line.parts)
        elif seated := waiting.get(seen.areas[line.area].name):
            yield from _lines_of(seated.pop(0), place, is_in_view and line.is_in_view, waiting, tab)


def _within(outer: Place, area: Area, tab: Tab) -> Place:
    place = replace(outer, kind=area.kind)
    if area.kind in _MARGINS:
        place.margin = area.kind
    elif area.kind == "main":
        place.margin, place.is_main = "", True
    elif area.kind == "form":
        place.form = area
    elif area.kind in ("dialog", "modal"):
        place.margin, place.dialog = "", area
        # A dialog in a frame covers no more than the frame.
        if area.kind == "modal" and not place.frame.frame_id:
            place.modal = tab.modals = tab.modals + 1
    return place


def _drop_labels(lines: list[Line]) -> None:
    """A field is printed with its name, so the text beside it that gave the name can go."""
    for number, line in enumerate(lines):
        parts = line.parts
        if line.place.kind == "table" and len(parts) > 2:
            continue
        for at in range(len(parts) - 1, -1, -1):
            part = parts[at] if at < len(parts) else ""
            if isinstance(part, str) or part.role not in FIELD_ROLES:
                continue
            name = part.name.strip(_AROUND_A_LABEL)
            beside = [(parts, at - 1), (parts, at + 1)]
            for other in lines[max(number - 1, 0) : number + 2]:
                if len(other.parts) == 1 and not other.level and other.place is line.place:
                    beside.append((other.parts, 0))  # noqa: PERF401
            for holder, index in beside:
                text = holder[index] if 0 <= index < len(holder) else None
                if name and isinstance(text, str) and text.strip(_AROUND_A_LABEL) == name:
                    del holder[index]
                    break

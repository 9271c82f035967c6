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
    is_raised: bool = False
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
    top: Frame
    lines: list[Line] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    modals: int = 0


def read_tab(frames: list[Frame]) -> Tab:
    """A frame that the document around it does not show is left out."""
    tab = Tab(frames[0] if frames else Frame(url="", language=""))
    waiting: dict[str, list[Frame]] = {}
    for frame in frames[1:]:
        if frame.outline:
            waiting.setdefault(frame.outline.seat, []).append(frame)
    tab.lines = _with_fields_apart(_lines_of(tab.top, Place(tab.top, ""), True, waiting, tab))
    # Of several modal dialogs, the last is on top.
    if tab.modals and (top := max((line.place.modal for line in tab.lines), default=0)):
        for line in tab.lines:
            line.place.is_covered = line.place.modal != top and not line.place.is_raised
        tab.lines.sort(key=lambda line: line.place.is_covered)
    return tab


def _lines_of(
    frame: Frame, outer: Place, is_in_view: bool, waiting: dict[str, list[Frame]], tab: Tab
) -> Iterator[Line]:
    seen = frame.outline or Seen([], [])
    if seen.limit:
        tab.limits.append(seen.limit)
    origin = seen.origin or origin_of(frame.url) or "null"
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
    elif area.kind == "raised":
        place.is_raised = True
    elif area.kind == "form":
        place.form = area
    elif area.kind in ("dialog", "modal"):
        place.margin, place.dialog = "", area
        # A dialog in a frame covers no more than the frame.
        if area.kind == "modal" and not place.frame.frame_id:
            place.is_raised = False
            place.modal = tab.modals = tab.modals + 1
    return place


def _with_fields_apart(lines: Iterator[Line]) -> list[Line]:
    """A field gets a line of its own, unless it is in a row, and the text that named it goes."""
    kept: list[Line] = []
    spent = ""
    for line in lines:
        parts = line.parts
        fields = [one for one in parts if not isinstance(one, str) and one.role in FIELD_ROLES]
        if not fields:
            if parts and not (spent and _is_label(line, spent)):
                kept.append(line)
            spent = ""
        elif line.place.kind == "table" and len(parts) > 2:
            kept.append(line)
        else:
            names = [one.name.strip(_AROUND_A_LABEL) for one in fields]
            labels = {*names, spent} - {""}
            line.parts = [
                one
                for one in parts
                if not isinstance(one, str) or one.strip(_AROUND_A_LABEL) not in labels
            ]
            spent = names[-1] if len(line.parts) == len(parts) else ""
            if spent and kept and _is_label(kept[-1], names[0]):
                kept.pop()
                spent = ""
            kept += _one_field_each(line) if len(line.parts) > 1 else [line]
    return kept


def _is_label(line: Line, name: str) -> bool:
    text = line.parts[0]
    is_alone = len(line.parts) == 1 and not line.level and line.place.kind != "alert"
    return is_alone and isinstance(text, str) and text.strip(_AROUND_A_LABEL) == name


def _one_field_each(line: Line) -> list[Line]:
    if any(isinstance(part, str) and "\t" in part for part in line.parts):
        return [line]
    lines: list[list[str | Usable]] = [[]]
    has_field = False
    for part in line.parts:
        if not isinstance(part, str) and part.role != "link":
            if has_field:
                last = lines[-1][-1]
                is_lead_in = isinstance(last, str) and last.rstrip().endswith(":")
                lines.append([lines[-1].pop()] if is_lead_in else [])
            has_field = part.role in FIELD_ROLES
        lines[-1].append(part)
    return [Line(line.place, line.level, line.is_in_view, parts) for parts in lines]

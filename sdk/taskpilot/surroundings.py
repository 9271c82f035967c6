"""What lies around a list, from which the server works out how it goes on."""

from msgspec import Struct


class ListPlace(Struct, frozen=True):
    """The element that holds a list's rows. The page knows a table's rows by itself."""

    frame_id: int
    ref: int
    first_row: int | None = None
    last_row: int | None = None


class Control(Struct, array_like=True):
    """Something briefly labelled that can be clicked."""

    ref: int
    text: str
    label: str
    """What it says to a screen reader, or in a tooltip."""
    url: str
    """Where it leads, if it is a link to another document."""
    marks: str
    """The classes, ids and `rel` of it, its icon and its wrapper."""
    is_disabled: bool
    distance: int
    """How many elements out from the list it lies."""
    is_before: bool
    is_doubtful: bool
    """Nothing shows that it can be clicked, or it lies beyond another table."""


class ControlGroup(Struct, array_like=True):
    """Controls that stand together."""

    controls: list[Control]
    text: str
    marks: str
    """The classes, ids and labels of the elements around them."""
    current: str
    """The text of the member that is marked as chosen."""


class Surroundings(Struct, kw_only=True):
    url: str
    groups: list[ControlGroup]
    captions: list[str] = []
    """Short texts near the list that hold numbers, the nearest first."""
    is_windowed: bool = False
    """It may draw only the rows that are in view."""
    may_grow: bool = False
    """Its end is out of view, or is followed by something that a script may be watching."""
    has_rows_below: bool = False
    """It says that it has rows after the last one drawn."""

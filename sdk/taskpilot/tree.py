"""A page's drawn elements, from which the server makes out lists and their fields."""

from msgspec import Struct


class Notes(Struct, frozen=True, omit_defaults=True):
    """What only some elements have."""

    id: str = ""
    role: str = ""
    field: str = ""
    """What the markup calls its content: `itemprop`, a test id, a slot or the like."""
    label: str = ""
    """Words about it that are not drawn: a label, a tooltip or text for screen readers."""
    link: str = ""
    image: str = ""
    is_struck: bool = False
    is_other_tab: bool = False
    """It is the panel of a tab that is not the one in view."""


NO_NOTES = Notes()


class TreeNode(Struct, array_like=True, gc=False):
    """A form's fields, and tables that are too long to be layout, come with nothing inside."""

    ref: int
    """Names the element for as long as its document lasts."""
    tag: str
    top: int
    """Pixels from the top of its frame's window."""
    left: int
    classes: str
    is_block: bool
    is_bold: bool
    font_size: int
    colour: int
    """The same for the same colour of text."""
    children: "list[TreeNode | str]"
    notes: Notes = NO_NOTES

"""A page's drawn elements, from which the server makes out lists and their fields."""

from msgspec import Struct


class TreeNode(Struct, array_like=True):
    ref: int
    """Names the element for as long as its document lasts."""
    tag: str
    top: int
    """Pixels from the top of its frame's window."""
    children: "list[TreeNode | str]"

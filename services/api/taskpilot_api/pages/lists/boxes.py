"""A page's tree, measured so that any two elements can be compared quickly."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from taskpilot.tree import Notes, TreeNode

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
FORMATTING = frozenset({"b", "strong", "i", "em", "mark", "u", "sup", "sub", "wbr", "code", "abbr"})

_HEADING_TAGS = HEADINGS | {"summary"}
_NEVER_BLOCKS = frozenset({"mark", "sup", "sub"})
_FIELDS = frozenset({"input", "select", "textarea"})
_SHAPE = attrgetter("shape")
_MAX_TRAITS = 120
_DIGITS = re.compile(r"\d+")
_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200e\u200f")


class Shape:
    """How an element is built. Elements that are built the same share one."""

    __slots__ = ("classes", "inner", "own", "tag", "traits")

    def __init__(self, tag: str, classes: tuple[str, ...], kids: "tuple[Shape, ...]") -> None:
        self.tag, self.classes = tag, frozenset(classes)
        self.own = f"{tag}.{classes[0]}" if classes else tag
        inner: set[str] = set()
        for kid in kids:
            if len(inner) < _MAX_TRAITS:
                inner |= kid.inner
            if kid.classes or kid.tag not in FORMATTING:
                inner |= {kid.tag, kid.own}
        self.inner: frozenset[str] = frozenset(inner)
        self.traits = self.inner | {f">{kid.tag}" for kid in kids if kid.tag not in FORMATTING}


class Box(Struct, eq=False):
    node: TreeNode
    parent: "Box | None"
    order: int
    at: int
    """Its place in its parent's `parts`."""
    tag: str
    classes: str
    notes: Notes
    is_block: bool
    is_heading: bool
    parts: "list[Box | str]"
    kids: "tuple[Box, ...]" = ()
    """The children that hold text or a picture."""
    shape: Shape = Shape("", (), ())
    size: int = 0
    """Characters of text."""
    linked: int = 0
    """How many of them are in links."""
    pieces: int = 0
    """How many runs they come in."""
    images: int = 0
    fields: int = 0

    @property
    def elements(self) -> "list[Box]":
        return [part for part in self.parts if isinstance(part, Box)]

    def outwards(self) -> "Iterator[Box]":
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def walk(self) -> "Iterator[Box]":
        waiting: list[Box | str] = [self]
        while waiting:
            if not isinstance(box := waiting.pop(), str):
                yield box
                waiting += reversed(box.parts)

    def measure(self) -> None:
        size = linked = pieces = marked = 0
        images, fields = 1 if self.notes.image else 0, 1 if self.tag in _FIELDS else 0
        has_own_text = False
        kids = []
        for part in self.parts:
            if isinstance(part, str):
                size += (length := len(text := part.strip()))
                has_own_text = has_own_text or length > 1 or text.isalnum()
                continue
            fields += part.fields
            if part.size or part.images:
                kids.append(part)
                size += part.size
                linked += part.linked
                images += part.images
                pieces += part.pieces
                if part.tag in FORMATTING:
                    marked += part.pieces
        self.kids, self.size, self.images, self.fields = tuple(kids), size, images, fields
        self.pieces = pieces + 1 - marked if has_own_text else pieces
        self.linked = size if self.notes.link else linked


Run = list[Box | str]


def measured(tree: TreeNode, *, with_other_tabs: bool = False) -> Box:
    shapes: dict[object, Shape] = {}
    order = 0

    def build(node: TreeNode, parent: Box | None, at: int) -> Box:
        nonlocal order
        order += 1
        tag, notes = node.tag, node.notes
        is_block = node.is_block and tag not in _NEVER_BLOCKS
        is_heading = tag in _HEADING_TAGS or notes.role == "heading"
        parts: list[Box | str] = []
        box = Box(node, parent, order, at, tag, node.classes, notes, is_block, is_heading, parts)
        for child in node.children:
            if isinstance(child, str):
                parts.append(child)
            elif with_other_tabs or not child.notes.is_other_tab:
                parts.append(build(child, box, len(parts)))
        box.measure()
        classes = _general(node.classes)
        if not (shape := shapes.get(key := (tag, classes, *map(_SHAPE, box.kids)))):
            kinds = (tag, classes, tuple(dict.fromkeys(map(_SHAPE, box.kids))))
            shape = shapes[key] = shapes.get(kinds) or shapes.setdefault(kinds, Shape(*kinds))
        box.shape = shape
        return box

    return build(tree, None, 0)


def joined(run: list[Box | str]) -> Box:
    """Siblings that make up one item, as if an element held them. The first is an element."""
    first = run[0]
    assert isinstance(first, Box)
    node = TreeNode(first.node.ref, "", first.node.top, first.node.left, "", True, False, 0, 0, [])
    box = Box(node, first.parent, first.order, first.at, "", "", node.notes, True, False, run)
    box.measure()
    return box


@lru_cache(4096)
def _general(classes: str) -> tuple[str, ...]:
    """Numbers in class names, as in `post-17`, tell one item from the next."""
    return tuple(_DIGITS.sub("", classes).split())


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    total = len(one) + len(other)
    return 2 * len(one & other) / total if total else 1


@lru_cache(4096)
def likeness(one: Shape, other: Shape) -> float:
    """From 0 to 1. Items of one list are at least half alike."""
    if one is other:
        return 1
    inside, outside = overlap(one.traits, other.traits), overlap(one.classes, other.classes)
    if one.tag != other.tag:
        return inside * outside * 0.8 if one.classes else 0
    if one.tag == "li" and max(len(one.traits), len(other.traits)) <= 4:
        return 0.5 + inside * outside / 2
    if one.tag == "tr":
        # All rows share their cells' tag, which so says little.
        inside **= 2
    if not one.classes and not other.classes:
        return 0.1 + inside * 0.9
    return inside * 0.7 + outside * 0.3


def text_of(*parts: Box | str) -> str:
    while len(parts) == 1 and isinstance(only := parts[0], Box):
        parts = tuple(only.parts)
    pieces: list[str] = []
    _write(parts, pieces)
    return tidied("".join(pieces))


def tidied(text: str) -> str:
    if text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    lines = text.translate(_INVISIBLE).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _write(parts: "tuple[Box | str, ...] | list[Box | str]", pieces: list[str]) -> None:
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif part.is_block or part.tag == "br":
            pieces.append("\n")
            _write(part.parts, pieces)
            pieces.append("\n")
        else:
            _write(part.parts, pieces)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())

"""A page's tree, measured so that any two elements can be compared quickly."""

import re
from collections.abc import Iterator
from functools import lru_cache

from taskpilot.tree import Notes, TreeNode

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
FORMATTING = frozenset({"b", "strong", "i", "em", "mark", "u", "sup", "sub", "wbr", "code", "abbr"})

_FIELDS = frozenset({"input", "select", "textarea"})
_MAX_TRAITS = 120
_DIGITS = re.compile(r"\d+")
_INVISIBLE = str.maketrans("", "", "\u00ad\u200b")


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


class Box:
    __slots__ = (
        "at", "classes", "fields", "images", "is_block", "is_heading", "kids", "linked", "node",
        "notes", "order", "parent", "parts", "pieces", "shape", "size", "tag",
    )  # fmt: skip

    def __init__(self, node: TreeNode, parent: "Box | None", order: int) -> None:
        self.node, self.parent, self.order = node, parent, order
        self.tag, self.classes = node.tag, node.classes
        self.notes: Notes = node.notes
        self.is_block = node.is_block and node.tag not in ("mark", "sup", "sub")
        self.is_heading = node.tag in HEADINGS or node.notes.role == "heading"
        self.parts: list[Box | str] = []
        self.kids: list[Box] = []
        """The children that hold text or a picture."""
        self.at = 0
        """Its place in its parent's `parts`."""
        self.size = self.linked = self.pieces = 0
        """Characters of text, how many of them are in links, and how many runs they come in."""
        self.images = int(bool(node.notes.image))
        self.fields = int(node.tag in _FIELDS)
        self.shape: Shape

    @property
    def elements(self) -> "list[Box]":
        return [part for part in self.parts if isinstance(part, Box)]

    def outwards(self) -> "Iterator[Box]":
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def walk(self) -> "Iterator[Box]":
        waiting = [self]
        while waiting:
            yield (box := waiting.pop())
            waiting += reversed(box.elements)

    def measure(self) -> None:
        has_own_text, marked = False, 0
        for part in self.parts:
            if isinstance(part, str):
                size = len(part.strip())
                self.size += size
                has_own_text |= size > 1 or part.strip().isalnum()
                continue
            self.fields += part.fields
            if part.size or part.images:
                self.kids.append(part)
                self.size += part.size
                self.linked += part.linked
                self.images += part.images
                self.pieces += part.pieces
                marked += part.pieces if part.tag in FORMATTING else 0
        if has_own_text:
            self.pieces += 1 - marked
        if self.notes.link:
            self.linked = self.size


Run = list[Box | str]


def measured(tree: TreeNode) -> Box:
    shapes: dict[object, Shape] = {}
    order = 0

    def build(node: TreeNode, parent: Box | None) -> Box:
        nonlocal order
        order += 1
        box = Box(node, parent, order)
        for at, child in enumerate(node.children):
            if isinstance(child, str):
                box.parts.append(child)
            else:
                box.parts.append(kid := build(child, box))
                kid.at = at
        box.measure()
        key = (node.tag, _general(node.classes), tuple(dict.fromkeys(k.shape for k in box.kids)))
        box.shape = shapes.get(key) or shapes.setdefault(key, Shape(*key))
        return box

    return build(tree, None)


def joined(run: list[Box | str]) -> Box:
    """Siblings that make up one item, as if an element held them. The first is an element."""
    first = run[0]
    assert isinstance(first, Box)
    node = TreeNode(first.node.ref, "", first.node.top, first.node.left, "", True, False, 0, [])
    box = Box(node, first.parent, first.order)
    box.parts, box.at, box.shape = run, first.at, Shape("", (), ())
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
    if len(parts) == 1:
        only = parts[0]
        if isinstance(only, Box) and len(only.parts) == 1:
            return text_of(only.parts[0])
        if isinstance(only, str) and only.isascii() and "\n" not in only:
            return " ".join(only.split())
    pieces: list[str] = []
    _write(parts, pieces)
    lines = "".join(pieces).translate(_INVISIBLE).split("\n")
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

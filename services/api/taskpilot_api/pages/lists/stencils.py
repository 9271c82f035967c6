"""Reading a long list by working out each build of item once, and copying that for the rest."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from taskpilot.tree import NO_NOTES
from taskpilot_api.pages.lists.boxes import Box, tidied
from taskpilot_api.pages.lists.columns import Column
from taskpilot_api.pages.lists.meanings import is_sentence, kind_of

WORKED_OUT = 60
"""So many items are always read in full, since the columns are named from them."""

_PARTING = re.compile(r"([:：·•|])")
_LONGEST_GAP = 3
# No look depends on which of these figures a text has, and so prices and counts are seen again.
_FIGURES = bytes.maketrans(b"46789", b"33333")


class Row(NamedTuple):
    cells: dict[Column, str]
    link: str
    image: str


class Imprint(NamedTuple):
    build: int
    """The same for items with the same markup, whose texts have the same gist."""
    texts: list[str]
    labels: list[str]
    addresses: list[str]


class Stencil(NamedTuple):
    cells: list[tuple[Column, int | str]]
    """Where each cell is among the texts and labels, or a format that joins several of them."""
    left_out: list[tuple[int, str]]
    """Texts in no cell, such as labels and calls to action, which must not differ."""
    link: int
    image: int

    def applied(self, imprint: Imprint) -> Row | None:
        texts = imprint.texts + imprint.labels
        for at, text in self.left_out:
            if texts[at] != text:
                return None
        cells = {
            column: texts[at] if isinstance(at, int) else at.format(*texts)
            for column, at in self.cells
        }
        return Row(cells, imprint.addresses[self.link], imprint.addresses[self.image])


def stencilled(
    items: list[Box],
    work_out: Callable[[list[Box]], list[Row]],
    is_certain: Callable[[Collection[Column]], bool],
    rank_of: Callable[[str], int],
) -> list[Row]:
    """A stencil is cut from one item, and used only if it also gives the next one's row."""
    if len(items) <= WORKED_OUT:
        return work_out(items)
    builds: dict[object, int] = {}
    imprints = [_imprint(item, rank_of, builds) for item in items]
    alike: dict[int, list[int]] = defaultdict(list)
    for at, imprint in enumerate(imprints):
        alike[imprint.build].append(at)
    models = sorted({*range(WORKED_OUT), *(at for places in alike.values() for at in places[:2])})
    rows = dict(zip(models, work_out([items[at] for at in models]), strict=True))
    for first, *others in alike.values():
        is_worthwhile = len(others) > 1 and is_certain(rows[first].cells)
        stencil = _cut(imprints[first], rows[first]) if is_worthwhile else None
        checks = [at for at in others if at in rows]
        if stencil and all(stencil.applied(imprints[at]) == rows[at] for at in checks):
            for at in others[len(checks) :]:
                if row := stencil.applied(imprints[at]):
                    rows[at] = row
                    for column in row.cells:
                        column.filled += 1
    rest = [at for at in range(len(items)) if at not in rows]
    rows.update(zip(rest, work_out([items[at] for at in rest]), strict=True))
    return [rows[at] for at in range(len(items))]


def _imprint(item: Box, rank_of: Callable[[str], int], builds: dict[object, int]) -> Imprint:
    build: list[object] = []
    texts: list[str] = []
    labels: list[str] = []
    addresses = [""]
    waiting: list[Box | str] = [item]
    while waiting:
        if isinstance(part := waiting.pop(), str):
            pieces, gist = _parted(part)
            texts += pieces
            build.append(gist)
            continue
        node, notes = part.node, part.notes
        build += part.shape, len(part.parts), part.is_block
        build += node.is_bold, node.font_size, node.colour
        waiting += part.parts[::-1]
        if notes is not NO_NOTES:
            labels.append(notes.label)
            addresses += notes.link, notes.image
            build += notes.role, notes.field, notes.is_struck, notes.link[:4]
            build += notes.image and rank_of(notes.image), not part.size and _gist(notes.label)
    return Imprint(builds.setdefault(tuple(build), len(builds)), texts, labels, addresses)


@lru_cache(1024)
def _parted(text: str) -> tuple[Sequence[str], object]:
    """A text's pieces, and all about them that could change how they are read."""
    if not _PARTING.search(text):
        return (whole := tidied(text),), (_gist(whole), text[:1] == " ", text[-1:] == " ")
    pieces = [tidied(piece) for piece in _PARTING.split(text)]
    return pieces, (*map(_gist, pieces), _gist(text.strip()))


def _gist(text: str) -> object:
    if len(text) < 3 and not text.isalnum():
        return text
    kind = is_sentence(text) or kind_of(text.encode().translate(_FIGURES).decode())
    return kind, len(text) > 90, text.endswith(("…", ".."))


def _cut(imprint: Imprint, row: Row) -> Stencil | None:
    unused = dict(enumerate(imprint.texts + imprint.labels))
    cells = []
    for column, text in row.cells.items():
        if (form := _form_of(text, unused)) is None:
            return None
        cells.append((column, form))
    left_out = [(at, text) for at, text in unused.items() if at < len(imprint.texts)]
    return Stencil(cells, left_out, *map(imprint.addresses.index, (row.link, row.image)))


def _form_of(cell: str, unused: dict[int, str]) -> int | str | None:
    """How the cell is made of texts, which are then used up."""
    if (whole := next((at for at, text in unused.items() if text == cell), None)) is not None:
        del unused[whole]
        return whole
    form = ""
    for at, text in list(unused.items()):
        gap, found, rest = cell.partition(text) if text else ("", "", cell)
        if found and len(gap) <= _LONGEST_GAP and not gap.strip(" ,.\n"):
            form, cell = f"{form}{gap}{{{at}}}", rest
            del unused[at]
    return None if cell else form

"""What was read from each part of a page, as one value."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from taskpilot_api.data.text import plain
from taskpilot_api.writing.source import Source

Path = tuple[str | int, ...]


@dataclass
class Conflict:
    """Parts gave different values where there is room for one."""

    values: list[Any]


def merged(earlier: Any, later: Any, seam: Source) -> Any:
    """`seam` is the text that both were shown."""
    if earlier is None or later is None:
        return later if earlier is None else earlier
    if isinstance(earlier, dict) and isinstance(later, dict):
        return {name: merged(earlier.get(name), later.get(name), seam) for name in earlier | later}
    if isinstance(earlier, list) and isinstance(later, list):
        shared = _overlap(earlier, later, seam)
        kept = len(earlier) - shared
        pairs = zip(earlier[kept:], later, strict=False)
        return [*earlier[:kept], *(merged(*pair, seam) for pair in pairs), *later[shared:]]
    values = earlier.values if isinstance(earlier, Conflict) else [earlier]
    return earlier if _gist(later) in map(_gist, values) else Conflict([*values, later])


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def _overlap(earlier: list[Any], later: list[Any], seam: Source) -> int:
    """How many items end one list and start the other because the seam shows them.

    Items that are merely alike, such as two equal payments, are both kept.
    """
    for size in range(min(len(earlier), len(later), len(seam.text.split())), 0, -1):
        marks: Counter[str | float] = Counter()
        for one, other in zip(earlier[-size:], later, strict=False):
            if (mark := _shared_mark(one, other, seam)) is None:
                break
            marks[mark] += 1
        else:
            if all(times == 1 or times <= seam.times(str(mark)) for mark, times in marks.items()):
                return size
    return 0


def _shared_mark(one: Any, other: Any, seam: Source) -> str | float | None:
    """If they agree wherever both have a value, one of those values that the seam shows."""
    mine, theirs = (
        {path: leaf for path, leaf in leaves(item) if all(isinstance(key, str) for key in path)}
        for item in (one, other)
    )
    shared = [path for path in mine if path in theirs]
    if isinstance(one, list) and one == other:
        mine = dict(leaves(one))
        shared = list(mine)
    elif any(_gist(mine[path]) != _gist(theirs[path]) for path in shared):
        return None
    values = (mine[path] for path in shared if type(mine[path]) in (str, int, float))
    return next(filter(seam.has, values), None)


def _gist(value: Any) -> Any:
    return plain(value) if isinstance(value, str) else value

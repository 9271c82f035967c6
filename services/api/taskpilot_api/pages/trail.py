"""Joining the overlapping views of one list, in which rows may really be identical."""

from collections import Counter
from collections.abc import Sequence

from taskpilot_api.errors import StepError

Row = list[str]

# Rows are placed to fractions of a pixel.
_SAME_PLACE = 2
_COMPARED_ROWS = 200


class GapError(StepError):
    def __init__(self) -> None:
        super().__init__("no_effect", "The list passed over some rows as it scrolled.")


class Trail:
    """The rows of one page so far. Those at each end are kept, and a hash of every one."""

    def __init__(self) -> None:
        self.size = 0
        self._start: list[Row] = []
        self._end: list[Row] = []
        self._hashes: Counter[int] = Counter()
        self._last_top: int | None = None

    @property
    def is_placed(self) -> bool:
        return self._last_top is not None

    def extend(self, rows: Sequence[Row], last_top: int | None = None) -> None:
        self.size += len(rows)
        self._hashes.update(map(hash_of, rows))
        self._start += rows[: _COMPARED_ROWS - len(self._start)]
        self._end = [*self._end, *rows[-_COMPARED_ROWS:]][-_COMPARED_ROWS:]
        self._last_top = last_top

    def begins(self, view: Sequence[Row]) -> bool:
        """The view starts with every row so far."""
        return len(view) >= self.size and all(map(_is_same, self._start, view))

    def additions(self, view: Sequence[Row]) -> Sequence[int] | None:
        """The places of the new rows, if the view shows all the others as well."""
        if self.begins(view):
            return range(self.size, len(view))
        left, new = self._hashes.copy(), []
        for at, key in enumerate(map(hash_of, view)):
            left[key] -= 1
            if left[key] < 0:
                new.append(at)
        return new if len(view) - len(new) == self.size else None

    def overlap(self, view: Sequence[Row]) -> int:
        """How many of the view's first rows are the last ones so far, going by what they say."""
        return max(self._joints(view), default=0)

    def overlap_by_place(self, view: Sequence[Row], tops: Sequence[int]) -> int:
        """As `overlap`. Places tell identical rows apart, and follow rows whose text is live."""
        last = self._last_top
        if not self.size or not view:
            return 0
        joints = self._joints(view)
        if last is None:
            if not joints:
                raise GapError
            return joints[-1]
        # Lists move their rows as they measure them, so the nearest place will do.
        if joints:
            return min(reversed(joints), key=lambda seen: abs(tops[seen - 1] - last))
        seen = sum(top <= last + _SAME_PLACE for top in tops)
        pitch = (tops[-1] - tops[0]) / max(len(set(tops)) - 1, 1)
        is_joined = (
            abs(tops[seen - 1] - last) <= _SAME_PLACE if seen else tops[0] - last <= 1.5 * pitch
        )
        if not is_joined and seen < len(view):
            raise GapError
        return seen

    def _joints(self, view: Sequence[Row]) -> list[int]:
        """Each number of first rows that could be the last ones so far."""
        return [
            seen
            for seen in range(1, len(view) + 1)
            if self._end
            and all(
                _is_same(view[seen - back], self._end[-back])
                for back in range(1, min(seen, len(self._end)) + 1)
            )
        ]


def _is_same(one: Row, other: Row) -> bool:
    """A later view may have more columns."""
    return all(map(str.__eq__, one, other))


def hash_of(row: Row) -> int:
    return hash(tuple(filter(None, row)))

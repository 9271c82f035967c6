"""Which of a file's rows an earlier series has dealt with. A row is known by its content."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from taskpilot.series import Resend
from taskpilot_api.series.record import RowRecord, SeriesRecord, State
from taskpilot_api.sheets.sheet import Line, heading_key

# What an interrupted series had read is not worth going on from after this long.
_FRESH = timedelta(hours=12)

Digest = Callable[[str], str]


class Earlier(NamedTuple):
    series: SeriesRecord
    row: RowRecord

    def stands(self, resend: Resend) -> bool:
        """Its outcome is reported again, in place of running the row."""
        state, row = self.series.state, self.row
        # Repeating an interrupted command goes on with it, even if it asked to send again.
        is_asked = resend in ("all", row.sent) and (state.has_reached_end or state.resend != resend)
        if row.sent != "no":
            return not is_asked
        is_fresh = datetime.now(UTC) - self.series.created_at < _FRESH
        return row.status == "succeeded" and is_fresh and not (state.has_reached_end or is_asked)


def match(
    state: State,
    lines: Sequence[Line],
    past: Sequence[tuple[SeriesRecord, list[RowRecord]]],
    digest: Digest,
) -> dict[int, Earlier]:
    """By row number. One earlier row accounts for one row here, so true twins are kept apart.

    The columns by which rows were known are added to those that `state` uses.
    """
    found: dict[int, Earlier] = {}
    pairings = [(series, rows, _compared(series.state, state)) for series, rows in past]
    for was_sent in (True, False):
        for series, rows, pairs in pairings:
            before = [series.state.columns.index(old) for old, _ in pairs]
            waiting: dict[tuple[str, ...], deque[RowRecord]] = defaultdict(deque)
            for row in rows:
                if (row.sent != "no") == was_sent:
                    waiting[tuple(row.cells[x] for x in before)].append(row)
            readers = [
                (state.columns.index(new), digest if old in series.state.secret else str)
                for old, new in pairs
            ]
            for number, cells in lines if pairs and waiting else ():
                twins = number not in found and waiting.get(tuple(f(cells[x]) for x, f in readers))
                if twins:
                    found[number] = Earlier(series, twins.popleft())
                    state.used.update(new for _, new in pairs)
    return found


def _compared(old: State, new: State) -> list[tuple[str, str]]:
    """Pairs of columns. A file may have had columns added, moved, dropped or renamed since."""
    then, now = ({heading_key(name): name for name in state.columns} for state in (old, new))
    used_then, used_now = ([n for n in state.columns if n in state.used] for state in (old, new))
    for used in (used_then, used_now):
        keys = list(map(heading_key, used))
        if keys and all(key in then and key in now for key in keys):
            return [(then[key], now[key]) for key in keys]
    kept = [(then[key], now[key]) for key in map(heading_key, used_then) if key in now]
    gone = [name for name in used_then if heading_key(name) not in now]
    come = [name for name in used_now if heading_key(name) not in then]
    return kept + list(zip(gone, come, strict=True)) if len(gone) == len(come) else []

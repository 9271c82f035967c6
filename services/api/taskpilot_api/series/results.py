"""What came of a series, in words and as a table."""

from collections import Counter
from collections.abc import Sequence

import sqlalchemy as sa

from taskpilot.series import RowOutcome
from taskpilot.values import Table, Text
from taskpilot_api.errors import ServiceError
from taskpilot_api.pages.grid import MAX_CELLS, unique_names
from taskpilot_api.runs import repository as runs
from taskpilot_api.series import repository
from taskpilot_api.series.record import RowRecord, SeriesRecord, State
from taskpilot_api.wording import count, listed

_LONGEST_LABEL = 60


def outcomes(state: State, rows: Sequence[RowRecord]) -> list[RowOutcome]:
    open_columns = [x for x, name in enumerate(state.columns) if name not in state.secret]
    shown = [x for x in open_columns if state.columns[x] in state.used][:3] or open_columns[:3]
    return [
        RowOutcome(
            number=row.number,
            label=" ".join(", ".join(filter(None, (row.cells[x] for x in shown))).split())[
                :_LONGEST_LABEL
            ],
            status=row.status,
            sent=row.sent,
            is_earlier=row.is_earlier,
            error=_error_of(row),
            run_id=row.run_id,
        )
        for row in rows
    ]


def _error_of(row: RowRecord) -> str | None:
    if row.sent == "unknown":
        return f"{row.error} Whether the site kept the row is unknown, so it is not sent again."
    if row.sent == "yes" and row.error:
        return f"{row.error} The row had been sent by then."
    return row.error


def _word_for(row: RowRecord) -> str:
    if row.sent == "unknown":
        return "unknown"
    return "not run" if row.status == "pending" else row.status


def summary_of(rows: Sequence[RowRecord]) -> str:
    if not rows:
        return "No row was run."
    if all(row.is_earlier and row.sent == "yes" for row in rows):
        return "Every row had been sent before, so nothing was sent again."
    tally = Counter(
        "done before" if row.is_earlier and not row.error else _word_for(row) for row in rows
    )
    kinds = [
        kind for kind in ("succeeded", "done before", "failed", "unknown", "not run") if tally[kind]
    ]
    return f"Of {count(len(rows), 'row')}, {listed(f'{tally[kind]:,} {kind}' for kind in kinds)}."


def table_of(db: sa.Connection, record: SeriesRecord) -> Table:
    """Each row's cells and outcome, repeated beside each line that it read."""
    state = record.state
    shown = [x for x, name in enumerate(state.columns) if name not in state.secret]
    read_columns: dict[str, None] = {}
    lines: list[tuple[list[str], dict[str, str]]] = []
    for row in repository.rows_of(db, record.id):
        own = [*(row.cells[x] for x in shown), _word_for(row), _error_of(row) or ""]
        value = runs.value(db, row.run_id) if row.run_id else None
        read = Table(["Result"], [[value.text]]) if isinstance(value, Text) else value
        if read and read.rows:
            read_columns |= dict.fromkeys(read.columns)
            lines += ((own, dict(zip(read.columns, cells, strict=True))) for cells in read.rows)
        else:
            lines.append((own, {}))
        if len(lines) * (len(own) + len(read_columns)) > MAX_CELLS:
            raise ServiceError(f"The results are over the limit of {MAX_CELLS:,} cells.")
    columns = [*(state.columns[x] for x in shown), "Row status", "Row error", *read_columns]
    rows = [own + [read.get(column, "") for column in read_columns] for own, read in lines]
    return Table(unique_names(columns), rows)

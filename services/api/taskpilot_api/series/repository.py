"""Series and their rows in the database."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from msgspec.structs import asdict

from taskpilot.runs import UNFINISHED, RunSummary
from taskpilot_api.errors import MissingError
from taskpilot_api.series.record import RowRecord, SeriesRecord
from taskpilot_api.storage.database import structs
from taskpilot_api.storage.schema import runs, series, series_rows

_UPDATE = series.update().where(series.c.id == sa.bindparam("which"))
_UPDATE_ROW = series_rows.update().where(
    series_rows.c.series_id == sa.bindparam("which"), series_rows.c.number == sa.bindparam("row")
)


def insert(db: sa.Connection, record: SeriesRecord) -> None:
    db.execute(series.insert(), asdict(record))


def save(db: sa.Connection, record: SeriesRecord) -> None:
    db.execute(_UPDATE, {"which": record.id, "status": record.status, "state": record.state})


def load(db: sa.Connection, owner_id: str, series_id: str) -> SeriesRecord:
    query = series.select().where(series.c.id == series_id, series.c.owner_id == owner_id)
    if found := structs(db.execute(query), SeriesRecord):
        return found[0]
    raise MissingError("There is no such series.")


def unfinished(db: sa.Connection) -> list[SeriesRecord]:
    return structs(db.execute(series.select().where(series.c.status.in_(UNFINISHED))), SeriesRecord)


def insert_rows(db: sa.Connection, owner_id: str, rows: Iterable[RowRecord]) -> None:
    db.execute(series_rows.insert(), [asdict(row) | {"owner_id": owner_id} for row in rows])


def save_rows(db: sa.Connection, rows: Iterable[RowRecord]) -> None:
    states = [asdict(row) for row in rows]
    for state in states:
        state |= {"which": state.pop("series_id"), "row": state.pop("number")}
    if states:
        db.execute(_UPDATE_ROW, states)


def rows_of(db: sa.Connection, series_id: str, *where: sa.ColumnElement[bool]) -> list[RowRecord]:
    query = series_rows.select().where(series_rows.c.series_id == series_id, *where)
    return structs(db.execute(query.order_by(series_rows.c.number)), RowRecord)


def past_of(db: sa.Connection, record: SeriesRecord) -> list[tuple[SeriesRecord, list[RowRecord]]]:
    """The other series of its errand, newest first, with the outcomes that they still hold."""
    query = series.select().where(
        series.c.owner_id == record.owner_id,
        series.c.errand == record.errand,
        series.c.id != record.id,
    )
    others = structs(db.execute(query.order_by(series.c.created_at.desc())), SeriesRecord)
    held = (series_rows.c.is_current, series_rows.c.status != "pending")
    return [(other, rows) for other in others if (rows := rows_of(db, other.id, *held))]


def activity(db: sa.Connection, owner_id: str, device_id: str, limit: int) -> list[RunSummary]:
    """Runs and series, newest first. A series stands for its rows, with its id as `series_id`."""

    def newest(table: sa.Table, query: sa.Select[Any]) -> sa.Result[Any]:
        own = query.where(table.c.owner_id == owner_id, table.c.device_id == device_id)
        return db.execute(own.order_by(table.c.created_at.desc()).limit(limit))

    tab_id = runs.c.tab["id"].as_integer().label("tab_id")
    columns = [runs.c.get(name, tab_id) for name in RunSummary.__struct_fields__]
    found = structs(newest(runs, sa.select(*columns).where(runs.c.series_id.is_(None))), RunSummary)
    found += map(_summary, structs(newest(series, series.select()), SeriesRecord))
    return sorted(found, key=lambda one: one.created_at, reverse=True)[:limit]


def _summary(record: SeriesRecord) -> RunSummary:
    return RunSummary(
        id=record.id,
        command=record.state.command,
        status=record.status,
        url=record.state.url,
        device_id=record.device_id,
        tab_id=None,
        planned_by=None,
        tokens=0,
        cost=0,
        duration_ms=0,
        error=record.state.error,
        created_at=record.created_at,
        series_id=record.id,
    )

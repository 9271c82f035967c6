"""Runs, step results and events in the database."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from taskpilot.events import ApprovalNeeded, Event, Planned, StepFinished, StepProgressed
from taskpilot.results import StepResult
from taskpilot.runs import UNFINISHED, RunStatus
from taskpilot.values import Table, Value
from taskpilot_api.errors import MissingError
from taskpilot_api.planning.labels import label
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.storage.database import structs
from taskpilot_api.storage.schema import gathered_rows, run_events, runs, step_results

_VALUES: msgspec.json.Decoder[Value] = msgspec.json.Decoder(Value)
_RESULT_COLUMNS = [step_results.c[name] for name in StepResult.__struct_fields__]
# Building a statement takes longer than running it, so those of every run are built once.
_THE_RUN = runs.c.id == sa.bindparam("run_id")
_UPDATE = runs.update().where(_THE_RUN, runs.c.status == sa.bindparam("was"))
_LOAD = runs.select().where(_THE_RUN, runs.c.owner_id == sa.bindparam("owner"))
_FORGET_GATHERED = gathered_rows.delete().where(gathered_rows.c.run_id == sa.bindparam("run"))
_GATHERED = (
    sa.select(gathered_rows.c.id, gathered_rows.c.size, gathered_rows.c.summary)
    .where(gathered_rows.c.run_id == sa.bindparam("run"))
    .order_by(gathered_rows.c.id)
)


class Gathered(NamedTuple):
    table: Table
    size: int
    summary: str


def insert(db: sa.Connection, run: RunRecord) -> None:
    db.execute(runs.insert(), msgspec.structs.asdict(run))
    if run.plan and run.planned_by:
        planned = Planned(run.planned_by, [label(step) for step in run.plan.steps])
        add_news(db, run, [(planned, None)])


def load(db: sa.Connection, owner_id: str, run_id: str) -> RunRecord:
    if found := structs(db.execute(_LOAD, {"run_id": run_id, "owner": owner_id}), RunRecord):
        return found[0]
    raise MissingError("There is no such run.")


def recent(
    db: sa.Connection, owner_id: str, limit: int, before: str | None, device_id: str | None
) -> list[RunRecord]:
    query = runs.select().where(runs.c.owner_id == owner_id)
    if device_id:
        query = query.where(runs.c.device_id == device_id)
    if before:
        last = load(db, owner_id, before)
        query = query.where(sa.tuple_(runs.c.created_at, runs.c.id) < (last.created_at, last.id))
    newest_first = query.order_by(runs.c.created_at.desc(), runs.c.id.desc())
    return structs(db.execute(newest_first.limit(limit)), RunRecord)


def unfinished(db: sa.Connection, device_id: str | None = None) -> list[RunRecord]:
    query = runs.select().where(runs.c.status.in_(UNFINISHED))
    if device_id:
        query = query.where(runs.c.device_id == device_id)
    return structs(db.execute(query), RunRecord)


def save(db: sa.Connection, run: RunRecord, was: RunStatus) -> bool:
    """Write the run, unless someone else has changed its status meanwhile."""
    state = msgspec.structs.asdict(run) | {"updated_at": datetime.now(UTC)}
    state |= {"run_id": state.pop("id"), "was": was}
    return bool(db.execute(_UPDATE, state).rowcount)


def add_news(db: sa.Connection, run: RunRecord, news: Sequence[tuple[Event, Value | None]]) -> None:
    db.execute(run_events.insert(), [_part_of(run) | {"body": event} for event, _ in news])
    results = [
        _part_of(run)
        | msgspec.structs.asdict(event.result)
        | {"value": value and msgspec.json.encode(value)}
        for event, value in news
        if isinstance(event, StepFinished)
    ]
    if results:
        db.execute(step_results.insert(), results)
    pieces = []
    for event, rows in news:
        if isinstance(event, StepProgressed) and isinstance(rows, Table):
            piece = {
                "size": len(rows.rows),
                "summary": event.summary,
                "value": msgspec.json.encode(rows),
            }
            pieces.append(_part_of(run) | piece)
        elif isinstance(event, StepFinished | ApprovalNeeded):
            pieces.clear()
    if any(isinstance(event, StepFinished | ApprovalNeeded) for event, _ in news):
        db.execute(_FORGET_GATHERED, {"run": run.id})
    if pieces:
        db.execute(gathered_rows.insert(), pieces)


def gathered(db: sa.Connection, run_id: str, enough: int | None = None) -> Gathered | None:
    """The rows of a step that has not finished: all of them, or at least `enough`."""
    pieces = db.execute(_GATHERED, {"run": run_id}).all()
    table = Table([], [])
    for piece in pieces:
        if enough is not None and len(table.rows) > enough:
            break
        stored = db.execute(sa.select(gathered_rows.c.value).where(gathered_rows.c.id == piece.id))
        table.extend(msgspec.json.decode(stored.scalar_one(), type=Table))
    return (
        Gathered(table, sum(piece.size for piece in pieces), pieces[-1].summary) if pieces else None
    )


def results(db: sa.Connection, run_id: str) -> list[StepResult]:
    query = sa.select(*_RESULT_COLUMNS).where(step_results.c.run_id == run_id)
    return structs(db.execute(query.order_by(step_results.c.id)), StepResult)


def value(db: sa.Connection, run_id: str, index: int | None = None) -> Value | None:
    """What the step at `index` produced, or without one the latest value of any step."""
    query = sa.select(step_results.c.value).where(
        step_results.c.run_id == run_id, step_results.c.value.is_not(None)
    )
    if index is not None:
        query = query.where(step_results.c.index == index)
    stored = db.scalar(query.order_by(step_results.c.id.desc()).limit(1))
    return None if stored is None else _VALUES.decode(stored)


def events_after(db: sa.Connection, run_id: str, after: int) -> list[tuple[int, Event]]:
    query = (
        sa.select(run_events.c.id, run_events.c.body)
        .where(run_events.c.run_id == run_id, run_events.c.id > after)
        .order_by(run_events.c.id)
    )
    return [(row.id, msgspec.convert(row.body, Event)) for row in db.execute(query)]


def replace_event(db: sa.Connection, number: int, event: Event) -> None:
    db.execute(run_events.update().where(run_events.c.id == number), {"body": event})


def _part_of(run: RunRecord) -> dict[str, object]:
    return {"owner_id": run.owner_id, "run_id": run.id}

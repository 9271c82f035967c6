"""What a site calls the thing that a user's sentence calls something else."""

import hashlib
from datetime import UTC, datetime

import msgspec
import sqlalchemy as sa

from taskpilot.actions import Action
from taskpilot.memory import StandIn
from taskpilot.targets import Target
from taskpilot_api.memory.parts import target_of
from taskpilot_api.planning.labels import described
from taskpilot_api.storage.database import new_id, structs
from taskpilot_api.storage.schema import stand_ins

MAX_STAND_INS = 5000


def _key(owner_id: str, agent: str, origin: str, step: Action) -> dict[str, str]:
    asked = msgspec.json.encode([step.action, target_of(step)]).decode().casefold()
    digest = hashlib.sha256(asked.encode()).hexdigest()
    return {"owner_id": owner_id, "agent": agent, "origin": origin, "digest": digest}


def target_for(
    db: sa.Connection, owner_id: str, agent: str, origin: str, step: Action
) -> Target | None:
    query = sa.select(stand_ins.c.target).filter_by(**_key(owner_id, agent, origin, step))
    found = db.scalar(query)
    return None if found is None else msgspec.convert(found, Target)


def keep(
    db: sa.Connection, owner_id: str, agent: str, origin: str, step: Action, target: Target
) -> None:
    if not (asked := target_of(step)):
        return
    key = _key(owner_id, agent, origin, step)
    db.execute(stand_ins.delete().filter_by(**key))
    row = {"asked": described(asked), "found": described(target), "target": target}
    db.execute(stand_ins.insert(), key | row | {"id": new_id(), "created_at": datetime.now(UTC)})
    own = sa.select(stand_ins.c.id).where(stand_ins.c.owner_id == owner_id)
    oldest = own.order_by(stand_ins.c.created_at.desc()).offset(MAX_STAND_INS)
    db.execute(stand_ins.delete().where(stand_ins.c.id.in_(oldest)))


def find(db: sa.Connection, owner_id: str, *where: sa.ColumnElement[bool]) -> list[StandIn]:
    query = stand_ins.select().where(stand_ins.c.owner_id == owner_id, *where)
    return structs(db.execute(query.order_by(stand_ins.c.created_at.desc())), StandIn)

"""Routines in the database."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa
from msgspec.structs import asdict

from taskpilot_api.errors import ConflictError
from taskpilot_api.memory.matching import read
from taskpilot_api.memory.recalling import Kept
from taskpilot_api.memory.sentences import Sentence
from taskpilot_api.memory.template import Slot, Template
from taskpilot_api.storage.database import structs
from taskpilot_api.storage.schema import routines

MAX_LEARNT = 10_000
MAX_RECORDINGS = 5_000
_VERB_LENGTH = 40


def _outline(pattern: Sequence[str | Slot]) -> str:
    """A pattern for LIKE that is free of its escapes. Of a sentence, the text to try it on."""
    parts = (
        "%" if not isinstance(key, str) else "".join(filter(str.isalnum, key)) for key in pattern
    )
    return "".join(parts)


def _verb(pattern: Sequence[str | Slot]) -> str:
    return _outline(pattern[:1])[:_VERB_LENGTH]


def candidates(
    db: sa.Connection, owner_id: str, agent: str, sentence: Sentence, place: str
) -> list[Kept]:
    """Those that have the sentence's words in order. A recording may be called from any page."""
    query = routines.select().where(
        routines.c.owner_id == owner_id,
        routines.c.agent == agent,
        routines.c.verb == _verb(sentence.keys),
        sa.literal(_outline(sentence.keys)).like(routines.c.outline),
        (routines.c.place == place) | (routines.c.source == "recording"),
    )
    return structs(db.execute(query), Kept)


def find(db: sa.Connection, owner_id: str, *where: sa.ColumnElement[bool]) -> list[Kept]:
    query = routines.select().where(routines.c.owner_id == owner_id, *where)
    return structs(db.execute(query.order_by(routines.c.created_at.desc())), Kept)


def keep(db: sa.Connection, owner_id: str, new: Kept, sentence: Sentence) -> None:
    """In place of those of its kind that the same sentence would call on the same page."""
    replaced = [
        old.id
        for old in candidates(db, owner_id, new.agent, sentence, new.place)
        if (old.source, old.place) == (new.source, new.place) and _gives_way(old, new, sentence)
    ]
    db.execute(routines.delete().where(routines.c.id.in_(replaced)))
    alike = (routines.c.owner_id == owner_id, routines.c.source == new.source)
    count = db.scalar(sa.select(sa.func.count()).where(*alike)) or 0
    if new.source == "recording" and count >= MAX_RECORDINGS:
        raise ConflictError(f"There are {MAX_RECORDINGS:,} recordings already; delete one first.")
    if new.source == "model" and count >= MAX_LEARNT:
        stalest = sa.select(routines.c.id).where(*alike).order_by(routines.c.used_at).limit(1)
        db.execute(routines.delete().where(routines.c.id.in_(stalest)))
    pattern = new.template.pattern
    outline = _outline(pattern) + "%" * (new.source == "recording")
    row = {"owner_id": owner_id, "verb": _verb(pattern), "outline": outline}
    db.execute(routines.insert(), asdict(new) | row | {"used_at": new.created_at})


def _gives_way(old: Kept, new: Kept, sentence: Sentence) -> bool:
    said = read(old.template, sentence)
    if old.source == "recording":
        # The user's own work goes only when they record under the very same name.
        examples = old.template.examples
        return said is not None and all(
            value.casefold() == examples[at].casefold() for at, value in said.items()
        )
    return said is not None or shape(old.template) == shape(new.template)


def shape(template: Template) -> list[str | None]:
    return [key if isinstance(key, str) else None for key in template.pattern]


def count_replay(db: sa.Connection, routine: Kept, template: Template, *, succeeded: bool) -> None:
    change = {
        "template": template,
        "uses": routine.uses + succeeded,
        "failures": 0 if succeeded else routine.failures + 1,
        "used_at": datetime.now(UTC),
    }
    db.execute(routines.update().where(routines.c.id == routine.id), change)

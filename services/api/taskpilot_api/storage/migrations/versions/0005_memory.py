"""Notes, routines and stand-ins."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _create(table: str, texts: list[str], **others: Any) -> None:
    kinds = dict.fromkeys(["agent", *texts], sa.Text) | {"created_at": sa.DateTime(timezone=True)}
    owner = sa.ForeignKey("users.id", name=f"fk_{table}_owner_id", ondelete="CASCADE")
    op.create_table(
        table,
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("owner_id", sa.Text, owner, nullable=False),
        *(sa.Column(name, kind, nullable=False) for name, kind in (kinds | others).items()),
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
    )


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def upgrade() -> None:
    _create("notes", ["text"])
    _index("notes", "owner_id", "agent")
    _create(
        "routines",
        ["source", "verb", "outline", "place", "url"],
        uses=sa.Integer,
        failures=sa.Integer,
        used_at=sa.DateTime(timezone=True),
        template=sa.JSON,
    )
    _index("routines", "owner_id", "agent", "verb")
    _index("routines", "owner_id", "source", "used_at")
    _create("stand_ins", ["origin", "digest", "asked", "found"], target=sa.JSON)
    _index("stand_ins", "owner_id", "digest")

"""The rows that a step has read so far."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "gathered_rows",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("value", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_gathered_rows"),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["users.id"], "fk_gathered_rows_owner_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], "fk_gathered_rows_run_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_gathered_rows_run_id", "gathered_rows", ["run_id"])

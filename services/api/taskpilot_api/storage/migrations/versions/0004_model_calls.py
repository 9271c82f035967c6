"""A run's calls to a model, their cost, and how far a model has planned it."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("runs", sa.Column("errand", sa.JSON))
    op.add_column("runs", sa.Column("calls", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("runs", sa.Column("cost", sa.Float, server_default="0"))

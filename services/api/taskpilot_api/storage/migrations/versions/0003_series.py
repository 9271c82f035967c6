"""Series, their rows, and the series that a run belongs to."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("runs", sa.Column("series_id", sa.Text))
    op.create_index(
        "ix_runs_device_id_series_id_created_at", "runs", ["device_id", "series_id", "created_at"]
    )
    op.create_table(
        "series",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("device_id", sa.Text, nullable=False),
        sa.Column("errand", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["users.id"], "fk_series_owner_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_series_owner_id_errand", "series", ["owner_id", "errand"])
    op.create_index("ix_series_device_id_created_at", "series", ["device_id", "created_at"])
    op.create_table(
        "series_rows",
        sa.Column("owner_id", sa.Text, nullable=False),
        sa.Column("series_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("cells", sa.JSON, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("sent", sa.Text, nullable=False),
        sa.Column("is_earlier", sa.Boolean, nullable=False),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("run_id", sa.Text),
        sa.PrimaryKeyConstraint("series_id", "number", name="pk_series_rows"),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["users.id"], "fk_series_rows_owner_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["series_id"], ["series.id"], "fk_series_rows_series_id", ondelete="CASCADE"
        ),
    )

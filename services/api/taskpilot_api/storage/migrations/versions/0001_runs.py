"""Users, devices, runs and their files."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_INSTANT = sa.DateTime(timezone=True)
_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _create(
    table: str,
    key: str,
    *constraints: sa.Constraint,
    required: dict[str, Any],
    optional: dict[str, Any],
) -> None:
    parents = {"owner_id": "users.id", "run_id": "runs.id"}
    op.create_table(
        table,
        *(sa.Column(name, kind, nullable=False) for name, kind in required.items()),
        *(sa.Column(name, kind) for name, kind in optional.items()),
        sa.PrimaryKeyConstraint(key, name=f"pk_{table}"),
        *(
            sa.ForeignKeyConstraint([name], [parent], f"fk_{table}_{name}", ondelete="CASCADE")
            for name, parent in parents.items()
            if name in required
        ),
        *constraints,
    )
    if "run_id" in required:
        op.create_index(f"ix_{table}_run_id", table, ["run_id"])


def upgrade() -> None:
    owned = {"id": sa.Text, "owner_id": sa.Text}
    of_run = {"id": _SERIAL, "owner_id": sa.Text, "run_id": sa.Text}
    dated = {"created_at": _INSTANT}
    costs = {"tokens": sa.Integer, "duration_ms": sa.Integer}

    _create("users", "id", required={"id": sa.Text, **dated}, optional={})
    device = {"name": sa.Text, "token_digest": sa.Text}
    one_token = sa.UniqueConstraint("token_digest", name="uq_devices_token_digest")
    _create("devices", "id", one_token, required={**owned, **device, **dated}, optional={})
    code = {"digest": sa.Text, "owner_id": sa.Text, "expires_at": _INSTANT}
    _create("pairing_codes", "digest", required=code, optional={})
    _create(
        "runs",
        "id",
        required={
            **owned,
            "device_id": sa.Text,
            "command": sa.Text,
            "url": sa.Text,
            "terms": sa.JSON,
            "status": sa.Text,
            "current_step": sa.Integer,
            "approved": sa.JSON,
            **costs,
            **dated,
            "updated_at": _INSTANT,
        },
        optional={
            "planned_by": sa.Text,
            "plan": sa.JSON,
            "tab": sa.JSON,
            "approval": sa.JSON,
            "error": sa.Text,
        },
    )
    op.create_index("ix_runs_owner_id_created_at", "runs", ["owner_id", "created_at"])
    op.create_index("ix_runs_status_device_id", "runs", ["status", "device_id"])
    _create(
        "step_results",
        "id",
        required={**of_run, "index": sa.Integer, "outcome": sa.Text, "summary": sa.Text, **costs},
        optional={"failure": sa.Text, "value": sa.LargeBinary},
    )
    _create("run_events", "id", required={**of_run, "body": sa.JSON, **dated}, optional={})
    file = {"run_id": sa.Text, "name": sa.Text, "media_type": sa.Text, "size": sa.BigInteger}
    _create("files", "id", required={**owned, **file, **dated}, optional={})

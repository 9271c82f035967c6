"""The tables as they stand after the last migration. Every user's row names its owner."""

from datetime import UTC, datetime

import sqlalchemy as sa

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class Instant(sa.TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so it is put back on reading."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value and not value.tzinfo else value


def _belongs_to(table: str, name: str) -> sa.Column[str]:
    return sa.Column(name, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False)


def _owner() -> sa.Column[str]:
    return _belongs_to("users", "owner_id")


def _serial() -> sa.Column[int]:
    return sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True)


def _created_at() -> sa.Column[datetime]:
    return sa.Column("created_at", Instant, nullable=False, default=lambda: datetime.now(UTC))


users = sa.Table("users", metadata, sa.Column("id", sa.Text, primary_key=True), _created_at())

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("token_digest", sa.Text, nullable=False, unique=True),
    _created_at(),
)

pairing_codes = sa.Table(
    "pairing_codes",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    _owner(),
    sa.Column("expires_at", Instant, nullable=False),
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    # Not a foreign key: a run's history outlives the pairing of its browser.
    sa.Column("device_id", sa.Text, nullable=False),
    sa.Column("command", sa.Text, nullable=False),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("terms", sa.JSON, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("planned_by", sa.Text),
    sa.Column("plan", sa.JSON),
    sa.Column("current_step", sa.Integer, nullable=False),
    sa.Column("tab", sa.JSON),
    sa.Column("approval", sa.JSON),
    sa.Column("approved", sa.JSON, nullable=False),
    sa.Column("tokens", sa.Integer, nullable=False),
    sa.Column("duration_ms", sa.Integer, nullable=False),
    sa.Column("error", sa.Text),
    _created_at(),
    sa.Column("updated_at", Instant, nullable=False),
    sa.Column("series_id", sa.Text),
    sa.Column("errand", sa.JSON),
    sa.Column("calls", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("cost", sa.Float, server_default="0"),
    sa.Index(None, "owner_id", "created_at"),
    sa.Index(None, "device_id", "series_id", "created_at"),
    sa.Index(None, "status", "device_id"),
)

step_results = sa.Table(
    "step_results",
    metadata,
    _serial(),
    _owner(),
    _belongs_to("runs", "run_id"),
    sa.Column("index", sa.Integer, nullable=False),
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("failure", sa.Text),
    sa.Column("tokens", sa.Integer, nullable=False),
    sa.Column("duration_ms", sa.Integer, nullable=False),
    sa.Column("value", sa.LargeBinary),
    sa.Index(None, "run_id"),
)

# The rows that a step has read so far. Its result replaces them, if it gets as far as one.
gathered_rows = sa.Table(
    "gathered_rows",
    metadata,
    _serial(),
    _owner(),
    _belongs_to("runs", "run_id"),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("value", sa.LargeBinary, nullable=False),
    sa.Index(None, "run_id"),
)

run_events = sa.Table(
    "run_events",
    metadata,
    _serial(),
    _owner(),
    _belongs_to("runs", "run_id"),
    sa.Column("body", sa.JSON, nullable=False),
    _created_at(),
    sa.Index(None, "run_id"),
)

files = sa.Table(
    "files",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    _belongs_to("runs", "run_id"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("media_type", sa.Text, nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
    _created_at(),
    sa.Index(None, "run_id"),
)

series = sa.Table(
    "series",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("device_id", sa.Text, nullable=False),
    sa.Column("errand", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    _created_at(),
    sa.Index(None, "owner_id", "errand"),
    sa.Index(None, "device_id", "created_at"),
)

series_rows = sa.Table(
    "series_rows",
    metadata,
    _owner(),
    _belongs_to("series", "series_id"),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("cells", sa.JSON, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("sent", sa.Text, nullable=False),
    sa.Column("is_earlier", sa.Boolean, nullable=False),
    sa.Column("is_current", sa.Boolean, nullable=False),
    sa.Column("error", sa.Text),
    sa.Column("run_id", sa.Text),
    sa.PrimaryKeyConstraint("series_id", "number"),
)

notes = sa.Table(
    "notes",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    _created_at(),
    sa.Index(None, "owner_id", "agent"),
)

routines = sa.Table(
    "routines",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    # The first word of its sentence, and a LIKE pattern of them all, by which it is looked up.
    sa.Column("verb", sa.Text, nullable=False),
    sa.Column("outline", sa.Text, nullable=False),
    sa.Column("place", sa.Text, nullable=False),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("uses", sa.Integer, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    _created_at(),
    sa.Column("used_at", Instant, nullable=False),
    sa.Column("template", sa.JSON, nullable=False),
    sa.Index(None, "owner_id", "agent", "verb"),
    sa.Index(None, "owner_id", "source", "used_at"),
)

stand_ins = sa.Table(
    "stand_ins",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("asked", sa.Text, nullable=False),
    sa.Column("found", sa.Text, nullable=False),
    sa.Column("target", sa.JSON, nullable=False),
    _created_at(),
    sa.Index(None, "owner_id", "digest"),
)

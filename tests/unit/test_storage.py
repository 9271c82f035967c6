import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from taskpilot import TaskPilotError
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.schema import metadata


def test_the_migrations_build_the_declared_schema(tmp_path):
    with closing(Database(tmp_path / "a?b%.db")) as database, database.engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_every_row_but_a_user_must_have_an_owner():
    owned = [table for table in metadata.tables.values() if table.name != "users"]
    assert all(not table.c.owner_id.nullable and table.c.owner_id.foreign_keys for table in owned)


def test_a_database_from_a_newer_version_is_left_alone(tmp_path):
    Database(tmp_path / "db").close()
    with closing(sqlite3.connect(tmp_path / "db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(TaskPilotError, match="newer TaskPilot"):
        Database(tmp_path / "db")

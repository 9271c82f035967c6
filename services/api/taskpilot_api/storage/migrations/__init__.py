"""Bring a database up to date. A revision's id is the number that starts its file's name."""

from pathlib import Path

import sqlalchemy as sa

from taskpilot.errors import TaskPilotError

_HERE = Path(__file__).parent


def migrate(db: sa.Connection) -> None:
    known = sorted(file.name.partition("_")[0] for file in _HERE.glob("versions/[0-9]*.py"))
    current = None
    if sa.inspect(db).has_table("alembic_version"):
        current = db.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if current == known[-1]:
        return
    if current and current not in known:
        raise TaskPilotError("The data folder was written by a newer TaskPilot; upgrade this one.")

    # Importing Alembic takes longer than most runs do.
    from alembic.command import upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    upgrade(config, "head")

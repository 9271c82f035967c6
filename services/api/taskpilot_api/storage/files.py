"""The files that runs produce."""

from pathlib import Path

import msgspec
import sqlalchemy as sa

from taskpilot.runs import RunFile
from taskpilot_api.errors import MissingError
from taskpilot_api.storage.database import Database, new_id, structs
from taskpilot_api.storage.home import write_private
from taskpilot_api.storage.schema import files


class FileStore:
    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self._folder = folder

    async def add(
        self, owner_id: str, run_id: str, name: str, media_type: str, content: bytes | Path
    ) -> RunFile:
        """Content that is already a file, on the same disk, is moved in."""

        def store(db: sa.Connection) -> RunFile:
            size = len(content) if isinstance(content, bytes) else content.stat().st_size
            file = RunFile(new_id(), name, media_type, size)
            row = {"owner_id": owner_id, "run_id": run_id, **msgspec.structs.asdict(file)}
            db.execute(files.insert(), row)
            if isinstance(content, bytes):
                write_private(self._folder / file.id, content)
            else:
                content.replace(self._folder / file.id)
            return file

        return await self._database.run(store)

    async def find(self, owner_id: str, file_id: str) -> tuple[RunFile, Path]:
        query = files.select().where(files.c.id == file_id, files.c.owner_id == owner_id)
        found = await self._database.run(lambda db: structs(db.execute(query), RunFile))
        if not found:
            raise MissingError("There is no such file.")
        return found[0], self._folder / found[0].id


def files_of(db: sa.Connection, run_id: str) -> list[RunFile]:
    query = files.select().where(files.c.run_id == run_id).order_by(files.c.created_at)
    return structs(db.execute(query), RunFile)

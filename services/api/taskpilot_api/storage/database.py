"""Transactions, kept off the event loop."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
import sqlalchemy as sa

from taskpilot.errors import TaskPilotError
from taskpilot_api.storage.migrations import migrate

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, file: Path) -> None:
        # SQLite gives its journal files the database's own permissions.
        file.touch(mode=0o600)
        self.engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(file)),
            json_serializer=lambda value: msgspec.json.encode(value).decode(),
            json_deserializer=msgspec.json.decode,
        )
        sa.event.listen(self.engine, "connect", _configure)
        sa.event.listen(self.engine, "begin", lambda db: db.exec_driver_sql("BEGIN"))
        try:
            with self.engine.begin() as db:
                migrate(db)
        except sa.exc.DatabaseError as error:
            raise TaskPilotError(f"{file} cannot be opened: {error.orig}.") from None
        # SQLite has one writer at a time, so one thread never has to wait for a lock.
        self._thread = ThreadPoolExecutor(1, "database")

    async def run(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do `work` in one transaction, which a cancelled caller cannot leave half done."""

        def transaction() -> T:
            with self.engine.begin() as db:
                return work(db, *args, **kwargs)

        return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)

    async def erase_overwritten(self) -> None:
        """Leave no earlier version of any row in the write-ahead log."""

        def empty_log() -> None:
            with closing(self.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.get_running_loop().run_in_executor(self._thread, empty_log)

    def close(self) -> None:
        self._thread.shutdown()
        self.engine.dispose()


def new_id() -> str:
    return secrets.token_hex(12)


def structs(result: sa.Result[Any], kind: type[T]) -> list[T]:
    names = list(map(str, result.keys()))
    return [
        msgspec.convert(dict(zip(names, row, strict=True)), kind, str_keys=True) for row in result
    ]


def _configure(connection: Any, _: Any) -> None:
    # Python's own BEGIN comes only before writes, which would leave migrations unprotected.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")

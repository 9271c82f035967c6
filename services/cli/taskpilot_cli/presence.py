"""Which server holds a data folder, and which commands are using it.

All of this is file locks, so a process that is killed leaves nothing wrong behind.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from taskpilot_api.storage.home import Home, write_private


class ServerNote(msgspec.Struct):
    url: str
    pid: int
    is_temporary: bool
    """It was started for a command, and stops when no command is using it."""


class Presence:
    def __init__(self, home: Home) -> None:
        home.create()
        self._folder = home.path / "locks"
        self._folder.mkdir(exist_ok=True)
        self._note = home.path / "server.json"
        self.server_lock = FileLock(self._folder / "server", thread_local=False)
        # Held to start, join or stop a server, so that none stops just as a command joins it.
        self.door = FileLock(self._folder / "door", thread_local=False)

    def server(self) -> ServerNote | None:
        if not _is_held(Path(self.server_lock.lock_file)):
            return None
        return msgspec.json.decode(self._note.read_bytes(), type=ServerNote)

    def announce(self, note: ServerNote) -> None:
        write_private(self._note, msgspec.json.encode(note))

    @contextmanager
    def as_client(self) -> Iterator[None]:
        with FileLock(self._folder / f"client-{os.getpid()}"):
            yield

    def has_clients(self) -> bool:
        for file in self._folder.glob("client-*"):
            if _is_held(file):
                return True
            file.unlink(missing_ok=True)
        return False

    def wait_until_free(self) -> None:
        with self.server_lock.acquire(poll_interval=0.005):
            return


def _is_held(file: Path) -> bool:
    try:
        with FileLock(file, blocking=False):
            return False
    except Timeout:
        return True

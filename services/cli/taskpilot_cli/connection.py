"""A client for the data folder's server, which is started if there is none."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from taskpilot.errors import TaskPilotError, UnreachableError
from taskpilot_api.storage.home import Home
from taskpilot_cli.presence import Presence, ServerNote

if TYPE_CHECKING:
    from taskpilot.client import TaskPilot

_EXIT_SECONDS = 10


def client_of(home: Home, server: ServerNote) -> "TaskPilot":
    # Imported late, so that it loads while a new server is starting.
    from taskpilot.client import TaskPilot

    return TaskPilot(server.url, home.token.read_text().strip())


@contextmanager
def connect(home: Home, *, show: bool) -> Iterator["TaskPilot"]:
    presence, started = Presence(home), None
    with ExitStack() as joined:
        with presence.door:
            if not presence.server():
                started = _start(home, show=show)
            server = presence.server()
            if not server:
                raise TaskPilotError(_last_words(home))
            joined.enter_context(presence.as_client())
        try:
            yield client_of(home, server)
        except UnreachableError:
            if not started:
                raise
            with suppress(subprocess.TimeoutExpired):
                started.wait(_EXIT_SECONDS)
            raise TaskPilotError(_last_words(home)) from None
        finally:
            joined.close()
            if server.is_temporary:
                _stop_if_last(presence, server)


def _start(home: Home, *, show: bool) -> subprocess.Popen[bytes]:
    # -P keeps the working folder, where downloads land, off the server's import path.
    command = [sys.executable, "-P", "-m", "taskpilot_cli.host", *(["--show"] if show else [])]
    with home.server_log.open("wb") as log:
        # In a session of its own, Ctrl+C here does not end other commands' runs.
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
            start_new_session=True,
        )
    assert process.stdout
    with process.stdout:
        process.stdout.readline()
    return process


def _stop_if_last(presence: Presence, server: ServerNote) -> None:
    with presence.door:
        if presence.server() == server and not presence.has_clients():
            os.kill(server.pid, signal.SIGTERM)
            presence.wait_until_free()


def _last_words(home: Home) -> str:
    said = home.server_log.read_text(errors="replace").strip().splitlines()
    return f"The server stopped: {said[-1]}" if said else "The server stopped unexpectedly."

"""The server's process. Run as a module, it serves for as long as a command needs it."""

import errno
import gc
import os
import secrets
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from taskpilot.errors import TaskPilotError
from taskpilot_api.errors import StepError
from taskpilot_api.storage.home import Home, write_private
from taskpilot_cli.browser import Browser
from taskpilot_cli.presence import Presence, ServerNote

_CLIENT_CHECK_SECONDS = 2


class Host(NamedTuple):
    home: Home
    url: str
    token: str
    listener: socket.socket
    browser: Browser


@contextmanager
def hosting(home: Home, presence: Presence, port: int, *, is_temporary: bool) -> Iterator[Host]:
    """Take the data folder and a port. The caller, or its parent, holds the door.

    Connections wait in the socket's backlog until the application has loaded, so the browser
    and the client can start at once, without polling.
    """
    if other := presence.server():
        purpose = "for another command" if other.is_temporary else f"at {other.url}"
        raise TaskPilotError(f"TaskPilot is already running on this data folder, {purpose}.")
    with presence.server_lock, _listen(port) as listener:
        if not home.token.exists():
            write_private(home.token, secrets.token_urlsafe(32).encode())
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        presence.announce(ServerNote(url, os.getpid(), is_temporary))
        browser = Browser(home.browser, url)
        try:
            yield Host(home, url, home.token.read_text().strip(), listener, browser)
        finally:
            browser.stop()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise TaskPilotError(f"Port {port} {cause}; choose another with --port.") from None
    # Connections inherit this. Without it, the second of two small writes waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _stop_when_abandoned(presence: Presence) -> None:
    """The last command stops the server itself, unless it was killed."""
    while True:
        time.sleep(_CLIENT_CHECK_SECONDS)
        # A data folder that has been deleted has no clients either.
        with suppress(FileNotFoundError):
            presence.door.acquire()
        if not presence.has_clients():
            os.kill(os.getpid(), signal.SIGTERM)
            return
        presence.door.release()


def _serve_for_commands() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    home = Home.from_environment()
    presence = Presence(home)
    with hosting(home, presence, 0, is_temporary=True) as host:
        print("ready", flush=True)
        # If it cannot start, the run that needs it says why.
        with suppress(StepError):
            host.browser.start(show="--show" in sys.argv)
        threading.Thread(target=_stop_when_abandoned, args=(presence,), daemon=True).start()
        from taskpilot_cli.serving import serve

        serve(host)


if __name__ == "__main__":
    # Start-up makes a great many objects and no garbage; `serve` turns collection back on.
    gc.disable()
    try:
        _serve_for_commands()
    except KeyboardInterrupt:
        pass
    except (TaskPilotError, OSError) as error:
        sys.exit(str(error))

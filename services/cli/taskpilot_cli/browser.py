"""TaskPilot's own browser: started when a run needs it, and closed when it has long been idle."""

import asyncio
import os
import secrets
import signal
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from taskpilot.devices import OWN_BROWSER
from taskpilot_api.errors import StepError
from taskpilot_cli.browser_launch import launch
from taskpilot_cli.browser_search import find_browser, has_screen, why_no_browser

IDLE_SECONDS = 300
_QUIT_SECONDS = 5


class Browser:
    def __init__(self, folder: Path, server: str) -> None:
        self.token = secrets.token_urlsafe(32)
        self._folder = folder
        self._server = server
        self._process: subprocess.Popen[bytes] | None = None
        self._is_shown = False
        self._users = 0
        self._turn = asyncio.Lock()
        self._idle_timer: asyncio.Task[None] | None = None

    def is_installed(self) -> bool:
        return find_browser() is not None

    def exit_reason(self) -> str | None:
        if self._process and self._process.poll() is None:
            return None
        log = self._folder / "browser.log"
        return f"The browser closed before it was ready; {log} has its own account."

    def start(self, *, show: bool, url: str = "about:blank") -> None:
        program = find_browser()
        if not program:
            raise StepError("unavailable", why_no_browser())
        if show and not has_screen():
            raise StepError("unavailable", "There is no screen to show the browser on.")
        pairing = {"server": self._server, "token": self.token, "device_id": OWN_BROWSER}
        self._process = launch(program, self._folder, pairing, show=show, url=url)
        self._is_shown = show

    def stop(self) -> None:
        if process := self._process:
            # On SIGTERM it leaves in a hurry, and can lose its newest cookies.
            process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            try:
                process.wait(_QUIT_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    @asynccontextmanager
    async def in_use(self, *, show: bool) -> AsyncIterator[None]:
        async with self._turn:
            # One profile has one browser, so a window means starting it again.
            if show and has_screen() and not self._is_shown and not self.exit_reason():
                if self._users:
                    message = "TaskPilot's browser is busy without a window; show it afterwards."
                    raise StepError("unavailable", message)
                await asyncio.to_thread(self.stop)
            if self.exit_reason() or (show and not self._is_shown):
                self.start(show=show)
            if self._idle_timer:
                self._idle_timer.cancel()
            self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            if not self._users and not self._is_shown:
                self._idle_timer = asyncio.create_task(self._stop_when_idle())

    async def _stop_when_idle(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        async with self._turn:
            if not self._users:
                await asyncio.to_thread(self.stop)

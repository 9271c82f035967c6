"""The real `taskpilot` command, on a data folder of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import urllib3

from taskpilot.client import TaskPilot

TASKPILOT = Path(sys.executable).with_name("taskpilot")
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# With the developer's own, a test would call a vendor.
MODEL_SETTINGS = ("ANTHROPIC_", "OPENAI_", "GROQ_", "TASKPILOT_MODEL")


def environment(home: Path, **extra: str) -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and not name.startswith(MODEL_SETTINGS)
    }
    own = {"TASKPILOT_HOME": str(home), "TASKPILOT_BROWSER_ARGS": f"'{LOOPBACK_ONLY}'"}
    return kept | own | extra


def eventually(check: Callable[[], Any], seconds: float = 20) -> Any:
    give_up_at = time.monotonic() + seconds
    while not (found := check()):
        if time.monotonic() > give_up_at:
            raise TimeoutError("It never happened.")
        time.sleep(0.02)
    return found


class Server:
    def __init__(
        self, home: Path, port: int = 0, program: Sequence[Any] = (TASKPILOT,), **extra: str
    ) -> None:
        self.home = home
        self.process = subprocess.Popen(
            [*program, "up", "--port", str(port)],
            env=environment(home, **extra),
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if line.startswith("API token"):
                break
        self.url = next(word for word in self.greeting.split() if word.startswith("http://"))
        self.port = int(self.url.rpartition(":")[2])
        self.token = (home / "token").read_text()
        self.client = TaskPilot(self.url, self.token)

    def http(
        self, method: str, path: str, json: Any = None, **headers: str
    ) -> urllib3.BaseHTTPResponse:
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        return urllib3.request(method, self.url + path, json=json, headers=headers, retries=False)

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate(timeout=20)

"""A client for the HTTP API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import msgspec
import urllib3

from taskpilot.consent import ApprovalAnswer
from taskpilot.devices import Device, PairingLink
from taskpilot.errors import Problem, RefusedError, UnreachableError
from taskpilot.events import Event
from taskpilot.memory import Memories, NewNote, Note, Routine
from taskpilot.runs import Run, RunFile, RunRequest, RunSummary
from taskpilot.series import Series, SeriesRequest
from taskpilot.values import Table

T = TypeVar("T")

_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


class TaskPilot:
    def __init__(self, server: str, token: str) -> None:
        self.server = server.rstrip("/")
        self._http = urllib3.PoolManager(
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
            retries=False,
            # A run's own budget bounds how long an answer can take.
            timeout=urllib3.Timeout(connect=10, read=None),
        )

    def run(self, request: RunRequest, *, wait: bool = True) -> Run:
        """Start a run. With `wait`, return once it has ended or needs approval."""
        return self._call(Run, "POST", f"runs?wait={wait}", request)

    def get(self, run_id: str, *, wait: bool = False) -> Run:
        return self._call(Run, "GET", f"runs/{quote(run_id)}?wait={wait}")

    def recent(self, limit: int = 20) -> list[RunSummary]:
        return self._call(list[RunSummary], "GET", f"runs?limit={limit}")

    def approve(self, run_id: str, approval_id: str, answer: str = "", *, wait: bool = True) -> Run:
        """`answer` is the reply, if the approval is a model's question."""
        path = f"runs/{quote(run_id)}/approve?wait={wait}"
        return self._call(Run, "POST", path, ApprovalAnswer(approval_id, answer))

    def cancel(self, run_id: str) -> Run:
        return self._call(Run, "POST", f"runs/{quote(run_id)}/cancel")

    def events(self, run_id: str) -> Iterator[Event]:
        """Yield the run's events from the first, live, until it has finished."""
        with self._open("GET", f"runs/{quote(run_id)}/events") as response:
            for line in response:
                if line.startswith(b"data:"):
                    yield _EVENTS.decode(line.removeprefix(b"data:"))

    def download(self, file: RunFile) -> bytes:
        with self._open("GET", f"files/{quote(file.id)}") as response:
            return response.read()

    def start_series(self, request: SeriesRequest) -> Series:
        """Start one run for each row of a spreadsheet. Follow it with `series`."""
        return self._call(Series, "POST", "series", request)

    def series(self, series_id: str, *, after: int = 0, wait: float = 0) -> Series:
        """Without its first `after` rows. It waits up to `wait` seconds for news beyond those."""
        return self._call(Series, "GET", f"series/{quote(series_id)}?after={after}&patience={wait}")

    def await_series(self, series_id: str) -> Series:
        """Return once it has ended or needs approval."""
        seen = 0
        while (news := self.series(series_id, after=seen, wait=60)).status == "running":
            seen += len(news.rows)
        return self.series(series_id)

    def approve_series(self, series_id: str, approval_id: str) -> Series:
        path = f"series/{quote(series_id)}/approve"
        return self._call(Series, "POST", path, ApprovalAnswer(approval_id))

    def cancel_series(self, series_id: str) -> Series:
        return self._call(Series, "POST", f"series/{quote(series_id)}/cancel")

    def series_results(self, series_id: str) -> Table:
        return self._call(Table, "GET", f"series/{quote(series_id)}/results")

    def memory(self, agent: str | None = None) -> Memories:
        """All of it, or one agent's. The user's own is that of the agent ""."""
        return self._call(Memories, "GET", f"memory?{_query(agent=agent)}")

    def routines(self, url: str, agent: str = "") -> list[Routine]:
        """Those that can be used on that page, newest first."""
        return self._call(list[Routine], "GET", f"routines?{_query(url=url, agent=agent)}")

    def remember(self, text: str, agent: str = "") -> Note:
        return self._call(Note, "POST", "memory/notes", NewNote(text, agent))

    def forget(self, memory_id: str) -> None:
        """Delete a note, a routine or a stand-in."""
        self._delete(f"memory/{quote(memory_id, safe='')}")

    def forget_all(self, agent: str | None = None) -> None:
        self._delete(f"memory?{_query(all='true', agent=agent)}")

    def devices(self) -> list[Device]:
        return self._call(list[Device], "GET", "devices")

    def pairing_link(self) -> PairingLink:
        return self._call(PairingLink, "POST", "pairing-links")

    def _call(self, answer: type[T], method: str, path: str, body: Any = None) -> T:
        with self._open(method, path, body) as response:
            return msgspec.json.decode(response.read(), type=answer)

    def _delete(self, path: str) -> None:
        with self._open("DELETE", path) as response:
            response.read()

    @contextmanager
    def _open(self, method: str, path: str, body: Any = None) -> Iterator[urllib3.BaseHTTPResponse]:
        try:
            with self._http.request(
                method,
                f"{self.server}/v1/{path}",
                body=None if body is None else msgspec.json.encode(body),
                preload_content=False,
            ) as response:
                if response.status >= 400:
                    raise RefusedError(response.status, self._problem(response))
                yield response
        except urllib3.exceptions.HTTPError as error:
            raise UnreachableError(f"TaskPilot at {self.server} is not answering.") from error

    def _problem(self, response: urllib3.BaseHTTPResponse) -> Problem:
        try:
            return msgspec.json.decode(response.read(), type=Problem)
        except msgspec.DecodeError:
            return Problem("http_error", f"{self.server} answered with HTTP {response.status}.")


def _query(**parts: str | None) -> str:
    return urlencode({name: value for name, value in parts.items() if value is not None})

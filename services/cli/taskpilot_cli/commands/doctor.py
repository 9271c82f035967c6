"""`taskpilot doctor`."""

import socket
from argparse import Namespace
from collections.abc import Iterator
from typing import Literal

from taskpilot import ActionPlan, RunRequest, TaskPilotError
from taskpilot.actions import ExtractRows
from taskpilot.devices import OWN_BROWSER
from taskpilot_api.storage.home import Home
from taskpilot_api.wording import count
from taskpilot_cli.browser_launch import EXTENSION
from taskpilot_cli.browser_search import find_browser, has_screen, why_no_browser
from taskpilot_cli.connection import client_of, connect
from taskpilot_cli.main import DEFAULT_PORT
from taskpilot_cli.presence import Presence
from taskpilot_cli.terminal import out, plain

Verdict = Literal["ok", "note", "missing"]
Finding = tuple[Verdict, str, str]

_MARKS = {"ok": ("✓", "green"), "note": ("–", "yellow"), "missing": ("✗", "red")}


def main(_: Namespace) -> int:
    is_sound = True
    for verdict, subject, words in _findings(Home.from_environment()):
        out.print(plain(*_MARKS[verdict]), plain(f"{subject:<12}", "bold"), plain(words))
        is_sound &= verdict != "missing"
    return 0 if is_sound else 1


def _findings(home: Home) -> Iterator[Finding]:
    is_built, browser = (EXTENSION / "manifest.json").exists(), find_browser()
    if is_built:
        yield "ok", "Extension", str(EXTENSION)
    else:
        yield "missing", "Extension", "It is not built; run ./scripts/start, or install again."
    yield ("ok", "Browser", browser) if browser else ("missing", "Browser", why_no_browser())
    if not has_screen():
        yield "note", "Screen", "There is none, so “up” only serves and “run --show” cannot work."
    try:
        presence = Presence(home)
    except OSError as error:
        advice = "set TASKPILOT_HOME to a folder that you can write to"
        yield "missing", "Data folder", f"{home.path}: {error.strerror}; {advice}."
        return
    yield "ok", "Data folder", str(home.path)
    try:
        yield from _server(home, presence)
        if is_built and browser:
            yield _trial_run(home)
    except TaskPilotError as error:
        yield "missing", "Server", str(error)


def _server(home: Home, presence: Presence) -> Iterator[Finding]:
    with presence.door:
        server = presence.server()
    if not server or server.is_temporary:
        with socket.socket() as probe:
            is_taken = probe.connect_ex(("127.0.0.1", DEFAULT_PORT)) == 0
        start = f"up --port N”, as {DEFAULT_PORT} is in use" if is_taken else "up”"
        yield "note", "Server", f"Not running; the popup needs “taskpilot {start}."
        return
    yield "ok", "Server", server.url
    paired = [device for device in client_of(home, server).devices() if device.id != OWN_BROWSER]
    for device in paired:
        state = "connected" if device.online else "not connected; open it"
        yield "ok" if device.online else "note", "Paired", f"{device.name} ({state})"
    if not paired:
        yield "note", "Paired", "None of your own browsers; “taskpilot pair” says how."


def _trial_run(home: Home) -> Finding:
    with connect(home, show=False) as client:
        run = client.run(RunRequest(plan=ActionPlan((ExtractRows(),)), url=f"{client.server}/demo"))
    if run.error:
        return "missing", "Trial run", run.error
    return "ok", "Trial run", f"Read {count(run.result_size, 'row')} from the demo page."

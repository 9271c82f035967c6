"""`taskpilot doctor`."""

import asyncio
import socket
from argparse import Namespace
from collections.abc import Iterator
from typing import Literal

import urllib3

from taskpilot import ActionPlan, RunRequest, TaskPilotError
from taskpilot.actions import ExtractRows
from taskpilot.devices import OWN_BROWSER
from taskpilot_api.llm import transport
from taskpilot_api.llm.faults import RequestError
from taskpilot_api.llm.providers import Model, NoModelError, NoneWantedError, choices, choose
from taskpilot_api.runs.consulting import why_no_model
from taskpilot_api.storage.home import Home
from taskpilot_api.wording import count, listed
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
    yield from _models()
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


def _models() -> Iterator[Finding]:
    try:
        model = choose(None)
    except NoModelError as error:
        verdict: Verdict = "note" if isinstance(error, NoneWantedError) else "missing"
        yield verdict, "Model", f"Errands and writing need a model, and {error}."
    else:
        if model.provider.name == "compatible":
            yield _served(model)
        else:
            yield "ok", "Model", f"{model}, by {model.provider.kind.key_setting} (not tried)."
    if others := [choice for choice in choices()[1:] if choice != "none"]:
        yield "ok", "Model", f"--model can also choose {listed(others, 'or')}."


def _served(model: Model) -> Finding:
    """Asking a server what it has costs nothing."""
    try:
        names = asyncio.run(transport.names_served(model))
        model = model if model.name else transport.only_one(model, names)
    except RequestError as error:
        return "missing", "Model", str(error)
    if {model.name, f"{model.name}:latest"}.isdisjoint(names):
        words = f"{model.provider.label} does not list {model.name}; check TASKPILOT_MODEL."
        return "note", "Model", words
    return "ok", "Model", f"{model.name}, at {model.provider.url}"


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
    has_model = urllib3.request("GET", f"{server.url}/health").json()["features"]["model"]
    if not has_model and not why_no_model(None):
        yield "missing", "Server", "It was started without the model's settings; start it again."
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

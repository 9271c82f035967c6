"""Filling a form and clicking, through each interface."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from playwright.sync_api import Page

from benchmarks import peer
from benchmarks.bench import Bench
from benchmarks.harness import Race
from taskpilot import RunRequest
from tests.support.program import TASKPILOT, environment
from tests.support.site import form

# Timed inside the popup's page, as the exports are. It allows the run the moment that it asks.
_SAY_AND_ALLOW = """() => new Promise((resolve) => {
    let allowed;
    new MutationObserver((_, observer) => {
        const allow = document.querySelector(".approval .primary");
        if (allow && allow !== allowed) (allowed = allow).click();
        const ending = document.querySelector("b.succeeded, b.failed");
        if (!ending) return;
        observer.disconnect();
        resolve(ending.className);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    document.querySelector("form").requestSubmit();
})"""


_TYPE_AND_CLICK = """(details) => {
    for (const box of document.querySelectorAll("input")) {
        box.focus();
        document.execCommand("insertText", false, details[box.name]);
    }
    document.querySelector("button").click();
}"""


FORM = form("".join(f"<p><label>{name} <input name='{name}'></label>" for name in peer.DETAILS))


class Errand(NamedTuple):
    name: str
    sentence: str
    body: str
    script: Callable[[Page], None]
    posts: list[dict[str, str]]


def _errands() -> Iterator[Errand]:

    entries = ", ".join(f'{name} with "{value}"' for name, value in peer.DETAILS.items())
    sentence = f"fill in {entries} and click Save"
    yield Errand("10-field form", sentence, FORM, peer.fill_form, [peer.DETAILS])
    button = "<button onclick='note.hidden = false'>Details</button><p id=note hidden>In stock"
    yield Errand("One click", "click Details", button, peer.click, [])


class Contest:
    """One errand, done by each side through each interface."""

    def __init__(self, bench: Bench, errand: Errand) -> None:
        self.bench, self.errand, self.url = bench, errand, bench.site.page(errand.body)

    def races(self) -> Iterator[Race]:
        expected = ("succeeded", self.errand.posts)
        for interface, ours, theirs, before in (
            ("SDK, new tab", self.by_sdk, self.in_new_tab, self.tidy),
            ("CLI, browser running", self.by_cli, self.as_program, self.tidy),
            ("popup, open tab", self.by_popup, self.in_open_tab, self.open_tabs),
            ("bare script, open tab", self.by_bare_script, self.in_open_tab, self.open_tabs),
        ):
            yield Race(f"{self.errand.name}: {interface}", ours, theirs, expected, before)

    def by_sdk(self) -> object:
        request = RunRequest(command=self.errand.sentence, url=self.url, approve_all=True)
        return self.bench.server.client.run(request).status, self.bench.site.posts

    def in_new_tab(self) -> object:
        page = self.bench.peer.new_page()
        page.goto(self.url)
        self.errand.script(page)
        return "succeeded", self.bench.site.posts

    def by_cli(self) -> object:
        command = [
            str(TASKPILOT),
            "run",
            self.errand.sentence,
            "--url",
            self.url,
            "--yes",
            "--json",
        ]
        line = subprocess.check_output(command, env=environment(self.bench.server.home))
        return json.loads(line)["status"], self.bench.site.posts

    def as_program(self) -> object:
        job = [self.bench.peer_endpoint, self.url, self.errand.script.__name__]
        subprocess.run([sys.executable, peer.__file__, *job], check=True)
        return "succeeded", self.bench.site.posts

    def by_popup(self) -> object:
        status = self.bench.user.popup.evaluate(_SAY_AND_ALLOW)
        return status, self.bench.site.posts

    def by_bare_script(self) -> object:
        """The least that anything in the page could take: no search, approval or check."""
        self.bench.user.tab.evaluate(_TYPE_AND_CLICK, peer.DETAILS)
        self.bench.user.tab.wait_for_selector("h1, #note")
        return "succeeded", self.bench.site.posts

    def in_open_tab(self) -> object:
        self.errand.script(self.bench.peer.pages[0])
        return "succeeded", self.bench.site.posts

    def tidy(self) -> None:
        self.bench.site.posts.clear()
        for page in self.bench.peer.pages[1:]:
            page.close()

    def open_tabs(self) -> None:
        self.tidy()
        self.bench.peer.pages[0].goto(self.url)
        popup = self.bench.user.open_popup(self.url)
        popup.get_by_text("For this page").wait_for()
        popup.get_by_role("textbox", name="Command").fill(self.errand.sentence)


def races(bench: Bench) -> Iterator[Race]:
    for errand in _errands():
        yield from Contest(bench, errand).races()

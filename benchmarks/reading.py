"""Starting up and exporting a table, through each interface."""

import csv
import io
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peer
from benchmarks.bench import Bench
from benchmarks.harness import Race
from taskpilot import RunRequest
from taskpilot_cli.browser_search import find_browser
from tests.support.program import TASKPILOT, environment
from tests.support.site import Site, table

EXPORT = "export the table to CSV"

# Timed inside the popup's page, so that driving it from outside is not counted against it.
_SAY_AND_WAIT = """(sentence) => new Promise((resolve, reject) => {
    chrome.downloads.onChanged.addListener(async function onChanged({ id, state }) {
        if (state?.current !== "complete") return;
        chrome.downloads.onChanged.removeListener(onChanged);
        resolve((await chrome.downloads.search({ id }))[0].filename);
    });
    setTimeout(reject, 120_000, "No file arrived.");
    document.querySelector("textarea").value = sentence;
    document.querySelector("form").requestSubmit();
})"""


def stock_rows(size: int) -> list[list[str]]:
    """With headings first."""
    pick = random.Random(size)
    words = ["oak", "brass", "linen", "stool", "lamp", "café", "12, long", "blue"]
    return [["Item", "Name", "Bin", "Price", "Count", "Date"]] + [
        [
            f"SKU{number:06}",
            " ".join(pick.sample(words, 3)),
            pick.choice("ABCD"),
            f"${pick.uniform(1, 900):.2f}",
            str(pick.randrange(500)),
            f"2030-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}",
        ]
        for number in range(size)
    ]


def stock_table(site: Site, size: int) -> tuple[str, bytes]:
    rows, file = stock_rows(size), io.StringIO()
    csv.writer(file).writerows(rows)
    return site.page(table(*rows[1:], head=rows[0])), file.getvalue().encode()


def cold_start(bench: Bench, *, is_first_run: bool) -> Race:
    url, _ = stock_table(bench.site, 20)

    def ours() -> str:
        home = Path(tempfile.mkdtemp(dir=bench.folder)) if is_first_run else bench.folder / "cold"
        command = [str(TASKPILOT), "run", "get the page title", "--url", url, "--json"]
        report = json.loads(subprocess.check_output(command, env=environment(home)))
        return str(report["result"]["rows"][0][1])

    def theirs() -> str:
        command = [sys.executable, peer.__file__, str(find_browser()), url]
        return subprocess.check_output(command, text=True).strip()

    return Race(
        f"Cold CLI, {'new' if is_first_run else 'used'} data folder", ours, theirs, "Prices"
    )


def through_the_sdk(bench: Bench, size: int) -> Race:
    url, expected = stock_table(bench.site, size)
    client = bench.server.client

    def ours() -> bytes:
        return client.download(client.run(RunRequest(command=EXPORT, url=url)).files[0])

    def theirs() -> bytes:
        with bench.peer.new_page() as page:
            page.goto(url)
            return peer.table_to_csv(page)

    return Race(f"{size:,} rows to CSV: SDK, new tab", ours, theirs, expected)


def through_the_cli(bench: Bench, size: int) -> Race:
    url, expected = stock_table(bench.site, size)

    def ours() -> bytes:
        command = [str(TASKPILOT), "run", EXPORT, "--url", url, "--json"]
        line = subprocess.check_output(
            command, env=environment(bench.server.home), cwd=bench.folder
        )
        return Path(json.loads(line)["files"][0]).read_bytes()

    def theirs() -> bytes:
        file = bench.folder / "peer.csv"
        subprocess.run([sys.executable, peer.__file__, bench.peer_endpoint, url, file], check=True)
        return file.read_bytes()

    return Race(f"{size:,} rows to CSV: CLI, browser running", ours, theirs, expected)


def through_the_popup(bench: Bench, size: int) -> Race:
    url, expected = stock_table(bench.site, size)
    popup, page = bench.user.open_popup(url), bench.peer.pages[0]
    page.goto(url)

    def ours() -> bytes:
        return Path(popup.evaluate(_SAY_AND_WAIT, EXPORT)).read_bytes()

    def theirs() -> bytes:
        file = bench.folder / "peer.csv"
        file.write_bytes(peer.table_to_csv(page))
        return file.read_bytes()

    def until_idle() -> None:
        popup.get_by_role("textbox", name="Command").wait_for()
        popup.locator("b.running").wait_for(state="hidden")

    return Race(f"{size:,} rows to CSV: popup, open tab", ours, theirs, expected, until_idle)


def races(bench: Bench, sizes: list[int]) -> Iterator[Race]:
    yield cold_start(bench, is_first_run=False)
    yield cold_start(bench, is_first_run=True)
    for interface in (through_the_sdk, through_the_cli, through_the_popup):
        for size in sizes:
            yield interface(bench, size)

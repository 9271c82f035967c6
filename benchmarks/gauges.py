"""Figures that have no peer to race against."""

import re
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.bench import Bench
from taskpilot import RunRequest
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.rules import plan_by_rules
from tests.support.program import Server

_DOCS = Path(__file__).parents[1] / "docs"
_TIME_RESOLVING = """async (query) => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true });
    const inPage = async (script) =>
        (await chrome.scripting.executeScript({ target: { tabId }, ...script }))[0].result;
    await inPage({ files: ["page.js"] });
    const [port, times] = [chrome.tabs.connect(tabId), []];
    for (let round = 0; round < 16; round++) {
        const began = performance.now();
        port.postMessage({ page: "survey", args: [query, null] });
        const [, answer] = await new Promise((resolve) => port.onMessage.addListener(resolve));
        const ours = performance.now() - began;
        if (JSON.parse(answer).value?.count !== 1) throw new Error(answer);
        const walk = () => {
            const began = performance.now();
            const walker = document.createTreeWalker(document, NodeFilter.SHOW_ALL);
            while (walker.nextNode());
            return performance.now() - began;
        };
        times.push([ours, await inPage({ func: walk })]);
    }
    return times;
}"""


def planning() -> str:
    """Each example in the manual, and each again with words that make rules decline it."""
    manual = "".join((_DOCS / page).read_text("utf-8") for page in ("commands.md", "acting.md"))
    examples = re.findall(r"^\| `([^`]+)` \|", manual, re.MULTILINE)
    sentences = examples + [f"{example} unless it is out of date" for example in examples]
    times = []
    for sentence in sentences * 30:
        began = time.perf_counter()
        with suppress(PlanError):
            plan_by_rules(sentence)
        times.append((time.perf_counter() - began) * 1000)
    cuts = quantiles(times, n=100)
    return f"Rule planning: median {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms"


def resolving(bench: Bench) -> str:
    """From the worker's call to its answer, by turns with a bare TreeWalker pass in the page."""
    rows = (
        f"<tr><td>Item {n}<td><a href=#{n}>View</a><td><button>Edit</button><td><b>{n}</b><td>"
        for n in range(5556)
    )
    fields = "<label>Coupon <input></label><button>Apply now</button>"
    bench.user.close_popup()
    bench.user.tab.goto(bench.site.page(f"<table>{''.join(rows)}</table>{fields}"))
    queries = {
        "a button": {"purpose": "click", "target": {"name": "Apply now"}},
        "a field": {"purpose": "field", "target": {"name": "Coupon"}},
        "a row's button": {
            "purpose": "click",
            "target": {"name": "Edit", "within": {"kind": "row", "name": "Item 4321"}},
        },
    }
    parts = []
    for name, query in queries.items():
        times = bench.user.worker.evaluate(_TIME_RESOLVING, query)[1:]
        ours, bare = (median(side) for side in zip(*times, strict=True))
        parts.append(f"{name} {ours:.1f} ms ({ours / bare:.1f}x the pass's {bare:.1f} ms)")
    return f"Resolving among 50,000 elements: {', '.join(parts)}"


def load_libraries(server: Server) -> None:
    """Libraries load when they are first needed, and then count towards the idle size."""
    for command in ("save this as Markdown", "export the phone numbers to Excel"):
        if error := server.client.run(RunRequest(command=command, url=f"{server.url}/demo")).error:
            raise SystemExit(error)


def memory(server: Server) -> str:
    return f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:.0f} MB"

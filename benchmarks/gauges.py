"""Figures that have no peer to race against."""

import re
import time
from contextlib import suppress
from pathlib import Path
from statistics import quantiles

import psutil

from taskpilot import RunRequest
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.rules import plan_by_rules
from tests.support.program import Server

_MANUAL = Path(__file__).parents[1] / "docs/commands.md"


def planning() -> str:
    """Each example in the manual, and each again with words that make rules decline it."""
    examples = re.findall(r"^\| `([^`]+)` \|", _MANUAL.read_text("utf-8"), re.MULTILINE)
    sentences = examples + [f"{example} unless it is out of date" for example in examples]
    times = []
    for sentence in sentences * 30:
        began = time.perf_counter()
        with suppress(PlanError):
            plan_by_rules(sentence)
        times.append((time.perf_counter() - began) * 1000)
    cuts = quantiles(times, n=100)
    return f"Rule planning: median {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms"


def use_every_feature(server: Server) -> None:
    """Libraries load when they are first needed, and then count towards the idle size."""
    for command in ("save this as Markdown", "export the phone numbers to Excel"):
        if error := server.client.run(RunRequest(command=command, url=f"{server.url}/demo")).error:
            raise SystemExit(error)


def memory(server: Server) -> str:
    return f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:.0f} MB"

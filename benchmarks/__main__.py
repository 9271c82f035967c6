"""Run every race in one interleaved session, and print a Markdown table."""

import argparse
import os
import tempfile
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import acting, errands, gauges, outline, outline_tasks, paging, reading, series
from benchmarks.bench import Bench
from benchmarks.harness import hold
from taskpilot_cli.browser_search import find_browser
from tests.support.models import ScriptedModel
from tests.support.program import TASKPILOT, Server
from tests.support.site import Site
from tests.support.user_browser import UserBrowser


def _set_up(held: ExitStack) -> Bench:
    folder = Path(held.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
    site, model = Site(), ScriptedModel()
    server = Server(folder / "home", 0, (TASKPILOT,), **model.environment)
    held.callback(model.close)
    held.callback(site.close)
    held.callback(server.stop)
    chromium = held.enter_context(sync_playwright()).chromium
    user = UserBrowser(chromium, folder / "user")
    held.callback(user.close)
    user.pair(server)
    peer = chromium.launch_persistent_context(
        folder / "peer", executable_path=find_browser(), args=["--remote-debugging-port=0"]
    )
    held.callback(peer.close)
    port = (folder / "peer/DevToolsActivePort").read_text().split()[0]
    return Bench(folder, site, model, server, user, peer, f"http://127.0.0.1:{port}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="default %(default)s, at least 2")
    parser.add_argument("--rows", type=int, nargs="+", default=[20, 5000], help="table sizes")
    parser.add_argument("--only", default="", help="run the races whose name holds this")
    arguments = parser.parse_args()

    print(f"{os.cpu_count()} cores. {gauges.planning()}\n")
    print("| Job | TaskPilot, ms | Playwright, ms | Speed | Middle half |")
    print("|---|--:|--:|--:|--:|")
    with ExitStack() as held:
        bench = _set_up(held)
        at_start = gauges.memory(bench.server)
        for race in chain(
            acting.races(bench),
            errands.races(bench),
            reading.races(bench, arguments.rows),
            paging.races(bench),
            [series.each_row(bench, 20)],
            outline.races(bench),
        ):
            if arguments.only in race.name:
                print(f"| {' | '.join(hold(race, arguments.rounds).row())} |", flush=True)
        print(f"\n{errands.cost(bench)}\n{gauges.resolving(bench)}")
        print(outline_tasks.found_at_once(bench))
        gauges.load_libraries(bench.server)
        print(f"Idle server: {at_start} at the start, {gauges.memory(bench.server)} at the end")


main()

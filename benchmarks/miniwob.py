"""Give each MiniWoB++ task's instruction to TaskPilot as its sentence, with no model."""

import argparse
import mimetypes
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal

from playwright.sync_api import Page, sync_playwright

from taskpilot import Run, RunRequest
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_cli.browser_search import find_browser
from tests.support.program import LOOPBACK_ONLY, Server
from tests.support.site import Site

Outcome = Literal["solved", "declined", "wrong"]

# Starts the episode that the address names, and tells the site how it ended.
_REFEREE = b"""<script>
function begin(seed) {
    Math.seedrandom(seed);
    core.EPISODE_MAX_TIME = 600000;
    core.startEpisodeReal();
    const said = core.getUtterance();
    return said.utterance ?? said;
}
if (location.search) addEventListener("load", () => setTimeout(() => {
    const end = core.endEpisode;
    core.endEpisode = (...given) => {
        end(...given);
        const request = new XMLHttpRequest();
        request.open("GET", `/reward/${WOB_RAW_REWARD_GLOBAL}`, false);
        request.send();
    };
    begin(location.search.slice(1));
}));
</script>"""


def serve(site: Site, folder: Path) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):
        content = file.read_bytes() + (_REFEREE if file.suffix == ".html" else b"")
        kind = f"{mimetypes.guess_type(file)[0]}; charset=utf-8"
        site.put(f"/{file.relative_to(folder).as_posix()}", content, {"Content-Type": kind})


def instructions(page: Page, url: str, seeds: range) -> Iterator[tuple[int, str]]:
    for seed in seeds:
        page.goto(url)
        yield seed, page.evaluate("(seed) => begin(seed)", str(seed))


def play(server: Server, site: Site, url: str, sentence: str) -> tuple[Outcome, str]:
    """Wrong is an episode that was lost, or a success reported for one that was not won."""
    try:
        plan_by_rules(sentence)
    except PlanError:
        return "declined", ""
    site.requests.clear()
    run = server.client.run(RunRequest(command=sentence, url=url, approve_all=True))
    rewards = [float(seen.rpartition("/")[2]) for seen in site.requests if "/reward/" in seen]
    if rewards[:1] == [1]:
        return "solved", run.error or ""
    return "wrong" if rewards or not run.error else "declined", run.error or _account(run, rewards)


def _account(run: Run, rewards: list[float]) -> str:
    return f"reward {rewards} after {[step.results[-1].summary for step in run.steps]}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./scripts/miniwob", description=__doc__)
    parser.add_argument("folder", type=Path, help="the package's html folder")
    parser.add_argument("tasks", nargs="*", help="default: all")
    parser.add_argument("--episodes", type=int, default=10, help="default %(default)s")
    parser.add_argument("--first-seed", type=int, default=1000, help="default %(default)s")
    parser.add_argument("--verbose", action="store_true", help="print each run that went amiss")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.episodes)
    tasks = given.tasks or sorted(file.stem for file in given.folder.glob("miniwob/*.html"))

    total: Counter[Outcome] = Counter()
    mastered = 0
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Site()) as site,
        sync_playwright() as driver,
    ):
        serve(site, given.folder)
        browser = driver.chromium.launch(executable_path=find_browser(), args=[LOOPBACK_ONLY])
        page, server = browser.new_page(), Server(Path(home))
        try:
            for task in tasks:
                url, tally = f"{site.origin}/miniwob/{task}.html", Counter[Outcome]()
                for seed, sentence in list(instructions(page, url, seeds)):
                    outcome, remark = play(server, site, f"{url}?{seed}", sentence)
                    tally[outcome] += 1
                    if given.verbose and remark:
                        print(f"  {outcome} {task} {seed}: {sentence} -> {remark}")
                total += tally
                mastered += tally["solved"] >= 0.9 * len(seeds)
                if tally["declined"] < len(seeds):
                    print(f"{task}: {dict(tally)}", flush=True)
        finally:
            server.stop()
    shares = ", ".join(f"{name} {n} ({n / total.total():.1%})" for name, n in total.most_common())
    print(f"{len(tasks)} tasks: {shares}. {mastered} tasks are solved nine times in ten.")


if __name__ == "__main__":
    main()

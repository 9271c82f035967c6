"""Pins elements on a page, redesigns it, and counts what the targets then find."""

import subprocess
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random

from playwright.sync_api import Page

from tests.support.redesigns import BUTTONS, FIELDS, Design, content

ROOT = Path(__file__).parents[2]
_SHOW = "document.documentElement.lang = language; document.body.innerHTML = html;"
_PIN = f"""([html, language, isSaid]) => {{ {_SHOW}
    return [...document.querySelectorAll("[data-truth]")].map((one) => [
        one.dataset.truth,
        lib.pin(one.firstElementChild ?? one, isSaid ? one.dataset.truth.replace("/", " ") : "")]);
}}"""
_FIND = f"""async ([html, language, targets]) => {{ {_SHOW}
    const found = [];
    for (const target of targets) {{
        const element = await lib.find(target);
        found.push(element && (element.dataset.truth ?? "other"));
    }}
    return found;
}}"""


def bundled() -> str:
    options = ["--bundle", "--global-name=lib", "--log-level=error"]
    command = [ROOT / "node_modules/.bin/esbuild", ROOT / "tests/browser/pinning.js", *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _can_turn(truth: str, pins: dict) -> bool:
    """Not into what stands beside it: it would then rightly be taken for that."""
    place, key = truth.split("/")
    ways = FIELDS | BUTTONS
    beside = {ways[one][0] for one in ways if f"{place}/{one}" in pins}
    return key not in ("yes", "no") and (key not in ways or ways[key][3] not in beside)


def outcomes(page: Page, seeds: Iterable[int]) -> tuple[Counter, list]:
    """Counts of (change, outcome), and each case that was not as it should be."""
    counts, faults = Counter(), []
    for seed in seeds:
        random = Random(seed)
        things = content(random)
        first = Design(things, random).html()
        pins = dict(page.evaluate(_PIN, [first, "en", random.random() < 0.5]))
        some = set(random.sample(list(pins), len(pins) // 3))
        rows = {f"row {name}" for name, *_ in things.rows if random.random() < 0.4}
        turned = {truth for truth in some if _can_turn(truth, pins)}
        locked = {f"row {name}/{key}" for name, *_ in things.rows[1:] for key in things.actions}
        changes = {
            "unchanged": None,
            "redesigned": Design(things, random),
            "reworded": Design(things, random, wording=1),
            "translated": Design(things, random, wording=2),
            "removed": Design(things, random, random.choice([0, 0, 1, 2]), gone=some | rows),
            "locked": Design(things, random, gone=locked),
            "turned": Design(things, random, turned=turned),
        }
        for change, design in changes.items():
            html, language = (design.html(), design.language) if design else (first, "en")
            found = page.evaluate(_FIND, [html, language, list(pins.values())])
            for (truth, target), got in zip(pins.items(), found, strict=True):
                is_there = f'data-truth="{truth}"' in html
                if change in ("removed", "locked", "turned") and is_there and got in (None, truth):
                    continue
                outcome = "stopped" if got is None else "found" if got == truth else "wrong"
                counts[change, outcome] += 1
                if outcome != ("found" if is_there else "stopped"):
                    faults.append((outcome, change, seed, truth, got, target, html))
    return counts, faults

"""Interleaved timing, in which every result is checked."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any

# A browser goes on working after it has answered, which must not slow the other side.
_REST_SECONDS = 0.4


@dataclass
class Race:
    name: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    expected: Any
    """What both sides must produce."""
    before: Callable[[], Any] = lambda: None
    """Untimed set-up, before every attempt."""


@dataclass
class Standing:
    name: str
    ours_ms: float
    theirs_ms: float
    ratios: list[float]
    """The peer's time over ours, for each round. Above 1, TaskPilot is faster."""

    def row(self) -> list[str]:
        low, middle, high = quantiles(self.ratios, n=4, method="inclusive")
        times = [f"{self.ours_ms:,.0f}", f"{self.theirs_ms:,.0f}"]
        return [self.name, *times, f"{middle:.2f}x", f"{low:.2f} to {high:.2f}"]


def hold(race: Race, rounds: int) -> Standing:
    """The sides take turns to go first, after one round that only warms them up."""
    times: tuple[list[float], list[float]] = ([], [])
    for number in range(rounds + 1):
        sides = list(zip((race.ours, race.theirs), times, strict=True))
        for attempt, taken in sides[:: -1 if number % 2 else 1]:
            race.before()
            time.sleep(_REST_SECONDS)
            began = time.perf_counter()
            result = attempt()
            taken.append((time.perf_counter() - began) * 1000)
            if result != race.expected:
                raise SystemExit(f"{race.name}: {attempt.__name__} gave {result!r:.200}")
    ours, theirs = (taken[1:] for taken in times)
    ratios = [their / our for our, their in zip(ours, theirs, strict=True)]
    return Standing(race.name, median(ours), median(theirs), ratios)

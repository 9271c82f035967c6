"""What the one approval covers: the plan's own targets and addresses, on the origins shown."""

from collections.abc import Collection, Iterator, Sequence

from taskpilot.actions import Action, DownloadFile, Fill, Navigate, OpenTab
from taskpilot.consent import Approval, Gate
from taskpilot_api.planning.labels import label
from taskpilot_api.series.commits import Gesture
from taskpilot_api.urls import origin_of


def gates_of(steps: Sequence[Action], origins: Collection[str | None]) -> Iterator[Gate]:
    """Every gate that the steps could meet, since any click or choice may prove to send a form."""
    for at, step in enumerate(steps):
        if isinstance(step, Navigate | OpenTab):
            yield Gate(label(step), {"url": step.url}, at)
        elif isinstance(step, Gesture | Fill | DownloadFile):
            target = getattr(step, "target", None)
            yield from (Gate(label(step), {}, at, origin, target) for origin in origins)


def uncovered(approval: Approval, origins: Collection[str]) -> str | None:
    """Why a row may not have what it now asks for."""
    for gate in approval.gates:
        origin = gate.origin or origin_of(gate.values.get("url", ""))
        if origin not in origins:
            site = origin or "another site"
            return f"{gate.label}: that would be on {site}, which was not approved."
    return None

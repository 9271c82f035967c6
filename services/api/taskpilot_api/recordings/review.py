"""A recording in words, and the steps that the user keeps of it."""

from taskpilot import actions
from taskpilot.actions import Action
from taskpilot.plan import MAX_PLAN_STEPS
from taskpilot.recordings import Keeping, Line, Missed, Obstacle, Recording
from taskpilot.runs import MASK
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.labels import label
from taskpilot_api.recordings.steps import Entry, entries_of
from taskpilot_api.wording import count, quoted

_OBSTACLES: dict[Obstacle, str] = {
    "drag": "Dragging {name} cannot be replayed",
    "canvas": "What you did on a canvas cannot be replayed",
    "keys": "Letters typed outside a field are not recorded",
    "other_tab": "Whatever you did in another tab was not recorded",
    "chooser": "This page’s way to choose a file cannot be replayed",
    "closing": "This window closed itself, and a replay stops there",
    "secret_prompt": "The answer to a prompt for a secret is not recorded",
    "unreadable": "Something that you did here could not be recorded",
}


def review(recording: Recording) -> list[Line]:
    return [_line(entry) for entry in entries_of(recording)]


def kept_steps(keeping: Keeping) -> list[Action]:
    steps = [
        entry
        for place, entry in enumerate(entries_of(keeping.recording))
        if place not in keeping.dropped and not isinstance(entry, Missed)
    ]
    if not steps:
        raise PlanError("There are no steps to save.")
    if (over := len(steps) - MAX_PLAN_STEPS) > 0:
        raise PlanError(f"A routine has at most {MAX_PLAN_STEPS} steps; drop {over} more.")
    if masked := [label(step) for step in steps if _holds_mask(step)]:
        raise PlanError(f"{count(len(masked), 'step')} held a secret; drop {quoted(masked[0])}.")
    return steps


def _holds_mask(step: Action) -> bool:
    return any(MASK in str(getattr(step, part, "")) for part in ("url", "value", "reply"))


def _line(entry: Entry) -> Line:
    if isinstance(entry, Missed):
        name = quoted(entry.name, 40) if entry.name else "and dropping"
        return Line(_OBSTACLES[entry.what].format(name=name), is_step=False)
    words = label(entry)
    match entry:
        case _ if _holds_mask(entry):
            return Line(words, advice="It held a secret, which was not recorded. Drop this step.")
        case actions.Fill(value=actions.Secret(name), target=target):
            site = f" for {target.marks.origin}" if target and target.marks else ""
            advice = f"Not recorded. In settings, save a secret named {quoted(name)}{site}."
            return Line(words, value=MASK, advice=advice, needs_secret=True)
        case actions.Fill(value=str(text)) | actions.Click(reply=str(text)):
            return Line(words, value=text)
        case actions.Click(dialog="accept" | "dismiss" as answer):
            return Line(f"{words}, and answer {'OK' if answer == 'accept' else 'Cancel'}")
        case actions.UploadFile(file=file):
            which = f"a file named {quoted(file)}" if file else "the file"
            return Line(words, advice=f"Attach {which} when you run this.")
    return Line(words)

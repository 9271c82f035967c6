"""What the user must approve. An approval covers exactly the values that were shown."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from taskpilot import actions
from taskpilot.actions import Action
from taskpilot.consent import Approval, Gate
from taskpilot.results import Failure
from taskpilot.runs import MASK
from taskpilot.values import Text
from taskpilot_api.errors import StepError
from taskpilot_api.planning.consent import gate_label
from taskpilot_api.planning.labels import described, label
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import origin_of

_GOES_TO_AN_ADDRESS = (actions.Navigate, actions.OpenTab)


def approval_needed(run: RunRecord, pad: Scratchpad, supplies: Supplies) -> Approval | None:
    """Every unopened gate ahead whose values are known by now, so that the user is asked once."""
    if run.terms.approve_all:
        return None
    gates = [_whole_run(run)] if run.terms.is_proposal else []
    gates += _gates_ahead(run, pad, supplies)
    closed = [gate for gate in gates if not _is_open(gate, run.approved)]
    return Approval(new_id(), closed) if closed else None


def approval_asked_for(
    run: RunRecord, step: Action, refusal: Failure, pad: Scratchpad, supplies: Supplies
) -> Approval:
    """The extension has met something that commits, and that no approval covers."""
    origin = origin_of(run.page_url)
    gate = _gate(run, run.current_step, step, refusal.message, origin, pad, supplies)
    gate = replace(gate, element=refusal.element) if "url" not in gate.values else gate
    if gate in run.approved or run.terms.approve_all:
        raise StepError("unavailable", "The browser has no record of that approval; try again.")
    return Approval(new_id(), [gate])


def _is_open(gate: Gate, approved: list[Gate]) -> bool:
    """A step's values are settled once it is asked about. The extension checks its origin."""
    if gate.step is None:
        return gate in approved
    url = gate.values.get("url")
    return any(other.step == gate.step and other.values.get("url") == url for other in approved)


def _gates_ahead(run: RunRecord, pad: Scratchpad, supplies: Supplies) -> Iterator[Gate]:
    origin = origin_of(run.page_url)
    for index, planned in enumerate(run.steps[run.current_step :], run.current_step):
        fills_the_page = isinstance(planned, actions.FillForm | actions.GenerateReply)
        if (fills_the_page and index > run.current_step) or not pad.can_fill(planned):
            step = None
        else:
            step = _filled(planned, pad)
        if step and (words := _words_for(run, index, step)):
            yield _gate(run, index, step, words, origin, pad, supplies)
        if fills_the_page:
            # What follows is approved with what this has filled in on show.
            return
        if isinstance(step, _GOES_TO_AN_ADDRESS):
            origin = origin_of(step.url)


def _filled(step: Action, pad: Scratchpad) -> Action | None:
    """A placeholder that cannot be filled fails its step, before anything is done."""
    try:
        return pad.filled(step)
    except StepError:
        return None


def _receiver(run: RunRecord, step: Action) -> str | None:
    if not run.errand:
        return None
    from taskpilot_api.runs.errands.bounds import crossing

    return crossing(step, run)


def _words_for(run: RunRecord, index: int, step: Action) -> str | None:
    # Nothing else checks that a model has found what was meant, however harmless the step.
    if run.errand and index in run.errand.mended and index in run.errand.replaced:
        return f"{label(step)}, in place of {described(run.errand.replaced[index])}"
    is_the_models = run.planned_by in ("model", "memory")
    if _receiver(run, step) or (is_the_models and isinstance(step, actions.FillForm)):
        return label(step)
    return gate_label(step, is_own_sentence=run.planned_by == "rules")


def _gate(
    run: RunRecord,
    index: int,
    step: Action,
    words: str,
    origin: str | None,
    pad: Scratchpad,
    supplies: Supplies,
) -> Gate:
    if isinstance(step, _GOES_TO_AN_ADDRESS):
        return Gate(words, {"url": step.url}, index)
    values = {"site": origin or run.page_url}
    if (receiver := _receiver(run, step)) and receiver != origin:
        values["goes to"] = receiver
    if isinstance(step, actions.UploadFile):
        values["file"] = step.file or ", ".join(file.name for file in supplies.attachments)
    elif isinstance(step, actions.DownloadFile):
        values["what"] = label(step).removeprefix("Download ")
    elif isinstance(step, actions.Fill):
        values["with"] = _shown(step)
    elif isinstance(step, actions.FillForm):
        values |= _entered([step])
    else:
        values |= _entered(run.steps[:index])
        reads = [one for one in run.steps[:index] if one.traits.produces_value]
        if reads and isinstance(reads[-1], actions.GenerateReply) and isinstance(pad.latest, Text):
            values["reply"] = pad.latest.text
    return Gate(words, values, index, origin, getattr(step, "target", None))


def _entered(earlier: Sequence[Action]) -> dict[str, str]:
    values: dict[str, str] = {}
    for step in earlier:
        if isinstance(step, actions.Submit | actions.Navigate):
            values.clear()
        elif isinstance(step, actions.FillForm):
            values["the form"] = "details from your profile"
        elif isinstance(step, actions.Fill):
            # A pinned target always has its kind, which says nothing here.
            target = step.target
            target = (
                replace(target, role=None) if target and target.marks and target.name else target
            )
            field = described(target) if target else f"choice {len(values) + 1}"
            values[field] = _shown(step)
    return values


def _shown(step: actions.Fill) -> str:
    match step.value:
        case bool(is_on):
            return "ticked" if is_on else "not ticked"
        case str(text):
            return text
        case actions.Secret(name):
            return f"the secret {name}"
        case actions.Detail(name):
            return f"your {name}"
    return MASK


def _whole_run(run: RunRecord) -> Gate:
    if run.planned_by == "model":
        what = {"errand for a model": run.command}
    else:
        fills = [step for step in run.steps if isinstance(step, actions.Fill)]
        what = {"steps": "\n".join(map(label, run.steps))} | _entered(fills)
    words = "Let a program use this browser, with your logins, and see the results"
    return Gate(words, {"url": run.url} | what)

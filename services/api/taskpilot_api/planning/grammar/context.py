"""Clauses that add no step of their own, or whose step depends on what came before."""

from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from taskpilot import actions
from taskpilot.capabilities import Capability
from taskpilot.targets import Scope, Target
from taskpilot_api.errors import DeclinedError, PlanError
from taskpilot_api.planning.grammar.formats import Save
from taskpilot_api.planning.grammar.pronouns import with_referents
from taskpilot_api.wording import quoted

_ACTING = (Capability.ACT, Capability.PROFILE, Capability.UPLOAD)
_SENDING = ("submit", "send")
_LEAVING = (actions.Navigate, actions.OpenTab, actions.SwitchTab, actions.CloseTab, actions.GoBack)


class Setting(NamedTuple):
    """A leading "In X, ...", read both ways: as a part of the page and as a field."""

    scope: Scope | None
    field: Target | None


class Commit(NamedTuple):
    """A closing verb, as in "and save". Unless the page was acted on, it means `otherwise`."""

    step: actions.Click | actions.Submit
    otherwise: Save | None = None
    may_be_first: bool = False


class Answer(NamedTuple):
    dialog: Literal["accept", "dismiss"]
    reply: str | None = None


class Forbidden(NamedTuple):
    """What is not to be clicked. The empty name is anything."""

    name: str


def resolved(parts: list[Any]) -> list[Any]:
    """Apply such clauses to the steps that they are about, and leave them out."""
    steps: list[Any] = []
    for part in with_referents(parts):
        if isinstance(part, Commit):
            steps.append(_committed(part, steps))
        elif isinstance(part, Answer):
            if not steps or not isinstance(steps[-1], actions.Click) or steps[-1].dialog:
                raise DeclinedError("Say which click opens the dialog, as in “click Delete and …”.")
            steps[-1] = replace(steps[-1], dialog=part.dialog, reply=part.reply)
        elif not isinstance(part, Forbidden):
            steps.append(part)
    steps = _with_settings(steps)
    for part in parts:
        if isinstance(part, Forbidden):
            _check_allowed(steps, part.name.casefold())
    if not steps:
        raise PlanError("That leaves nothing to do; say what TaskPilot should do.")
    return steps


def _committed(commit: Commit, earlier: list[Any]) -> Any:
    match earlier[-2:]:
        case [actions.Fill(target=Target(role="searchbox", name=None)), actions.Press()]:
            raise DeclinedError("Say which result to go on with, as in “open the first result”.")
    for step in reversed(earlier):
        if isinstance(step, actions.Scroll | actions.WaitFor | Setting):
            continue
        is_acting = isinstance(step, actions.Step) and step.traits.capability in _ACTING
        # After a draft, "and save it" is still an export.
        if is_acting or (isinstance(step, actions.GenerateReply) and not commit.otherwise):
            return commit.step
        break
    if commit.may_be_first and not earlier:
        return commit.step
    if commit.otherwise is None:
        raise DeclinedError("Say what to click or fill in first, as in “click Continue”.")
    return commit.otherwise


def _with_settings(parts: list[Any]) -> list[Any]:
    steps = []
    scope: Scope | None = None
    pending: Setting | None = None
    for part in parts:
        if isinstance(part, Setting) and not pending:
            pending = part
            continue
        is_loose = isinstance(part, actions.Fill) and not part.target
        if pending and pending.field and is_loose and not _is_region(pending):
            part, pending = replace(part, target=pending.field), None
        scope = pending.scope if pending else None if isinstance(part, _LEAVING) else scope
        step = within(part, scope) if scope else part
        if pending and step is part:
            raise DeclinedError("TaskPilot cannot tell what the words before the verb apply to.")
        pending = None
        steps.append(step)
    return steps


def _is_region(setting: Setting) -> bool:
    """In "For Size, choose Large" the name is all there is, so it is the field's."""
    return bool(setting.scope and setting.field and setting.scope.name != setting.field.name)


def within(step: Any, scope: Scope) -> Any:
    """Confine a step to `scope`, unless it has one of its own."""
    if isinstance(step, actions.Submit | actions.FillForm):
        return step if step.within else replace(step, within=scope)
    target = getattr(step, "target", None)
    if not target and isinstance(step, actions.Fill | actions.UploadFile):
        target = Target()
    # What a step waits for often appears elsewhere, once the form or row has gone.
    if not target or target.within or isinstance(step, actions.WaitFor):
        return step
    return replace(step, target=replace(target, within=scope))


def _check_allowed(steps: list[Any], name: str) -> None:
    banned = _SENDING if name in _SENDING else (name,)
    for step in steps:
        match step:
            case actions.Click(target=target):
                said = [text.casefold() for text in (target.name, target.literal) if text]
                said += [text.split()[0] for text in said if name in _SENDING]
                is_banned = not name or any(text in banned for text in said)
            case actions.Press(key="Enter"):
                is_banned = name in (*_SENDING, "enter", "search", "")
            case Save():
                is_banned = name == "save"
            case _:
                is_banned = isinstance(step, actions.Submit)
        if is_banned:
            what = quoted(name) if name else "clicking"
            raise PlanError(f"The command rules out {what}, yet asks for a step that may do it.")

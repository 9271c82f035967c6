"""From a model's moves to steps. Whatever is not plainly one of them is sent back."""

import re
from typing import NamedTuple

from ada_url import join_url
from msgspec.structs import replace

from taskpilot import actions
from taskpilot.actions import Action
from taskpilot.addresses import with_scheme
from taskpilot.runs import MAX_COMMAND_LENGTH
from taskpilot.targets import Marks, Target
from taskpilot_api.errors import PlanError, StepError
from taskpilot_api.llm.prompt import UnusableReplyError
from taskpilot_api.pages.outline.view import Element, Outline
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_api.runs.errands.sites import users_words
from taskpilot_api.runs.errands.vocabulary import KEYS, Move
from taskpilot_api.runs.passwords import sounds_secret
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.urls import web_url
from taskpilot_api.wording import listed, quoted

# Longer each time that the page has stayed the same.
_WAIT_SECONDS = (2, 8, 30)
_ASKS_TO_COPY = re.compile(r"copy|clipboard", re.IGNORECASE)
_COMMANDS_THAT_ACT = (actions.Export, actions.Screenshot, actions.NextPage, actions.FillForm)
_WITHOUT_OPERANDS: dict[str, Action] = {
    "back": actions.GoBack(),
    "close_tab": actions.CloseTab(),
    "scroll": actions.Scroll(direction="bottom"),
}


class Draft(NamedTuple):
    """A step whose target, if it has one, is yet to be pinned to its element."""

    step: Action
    element: Element | None = None


def drafts_of(move: Move, outline: Outline, run: RunRecord) -> list[Draft]:
    if move.do in _WITHOUT_OPERANDS:
        return [Draft(_WITHOUT_OPERANDS[move.do])]
    match move.do:
        case "wait":
            stalls = run.errand.stalls if run.errand else 0
            return [Draft(actions.WaitFor(seconds=_WAIT_SECONDS[stalls]))]
        case "command":
            return [Draft(step) for step in _commanded(text_of(move), run)]
        case "go":
            return [Draft(actions.Navigate(url=_address(text_of(move), run)))]
        case "open_tab":
            return [Draft(actions.OpenTab(url=_address(text_of(move), run)))]
        case "switch_tab":
            return [Draft(actions.SwitchTab(named=move.text or None))]
    element = element_at(move.element, outline)
    target = Target(name=element.name[:200] or None, marks=Marks(origin=element.origin))
    return [Draft(_upon(move, element, target), element)]


def text_of(move: Move) -> str:
    if not move.text or not move.text.strip():
        raise UnusableReplyError(f"`{move.do}` needs `text`.")
    return move.text.strip()


def element_at(number: int | None, outline: Outline) -> Element:
    if number is None or number not in outline.elements:
        raise UnusableReplyError(f"The outline has no element numbered {number}.")
    return outline.elements[number]


def _upon(move: Move, element: Element, target: Target) -> Action:
    match move.do:
        case "click":
            return actions.Click(target=target)
        case "hover":
            return actions.Hover(target=target)
        case "upload":
            return actions.UploadFile(target=target, file=move.text or None)
        case "download":
            return actions.DownloadFile(target=target)
        case "press":
            if move.text not in KEYS:
                raise UnusableReplyError(f"The only keys are {listed(KEYS)}.")
            return actions.Press(key=move.text, target=target)
    if not element.is_field:
        raise UnusableReplyError(f"Element {move.element} is not a field; it can be clicked.")
    return actions.Fill(target=target, value=_value(move, element))


def _value(move: Move, element: Element) -> str | bool | actions.Secret:
    if move.do in ("tick", "untick"):
        return move.do == "tick"
    if move.do == "secret":
        if not (element.is_password or sounds_secret(element.name)):
            raise UnusableReplyError(f"Element {move.element} is not a field for a secret.")
        return actions.Secret(text_of(move))
    if element.is_password or "••" in (move.text or ""):
        raise UnusableReplyError("A password is typed only with `secret`, by its name.")
    if move.text is None:
        raise UnusableReplyError("`fill` needs `text`.")
    return move.text


def _address(text: str, run: RunRecord) -> str:
    # A placeholder would be filled in after the address had been judged.
    if "{" in text:
        raise UnusableReplyError("An address cannot hold a placeholder.")
    try:
        return web_url(join_url(run.page_url, text) if text[0] in "/?#" else with_scheme(text)).href
    except (StepError, ValueError) as error:
        raise UnusableReplyError(str(error)) from None


def _commanded(sentence: str, run: RunRecord) -> tuple[Action, ...]:
    try:
        steps = plan_by_rules(sentence).steps
    except PlanError as error:
        raise UnusableReplyError(f"That `command` is not known. {error}") from None
    for step in steps:
        if isinstance(step, actions.CopyToClipboard) and _ASKS_TO_COPY.search(run.command):
            continue
        if not (step.traits.produces_value or isinstance(step, _COMMANDS_THAT_ACT)):
            raise UnusableReplyError(f"A `command` only reads or saves; {quoted(sentence)} acts.")

    # The model's own words for a reply would end up in the page, having passed no gate.
    wishes = users_words(run)[-MAX_COMMAND_LENGTH:]
    return tuple(
        replace(step, instructions=wishes) if isinstance(step, actions.GenerateReply) else step
        for step in steps
    )

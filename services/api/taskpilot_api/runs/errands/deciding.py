"""What a planning model's reply comes to, once it has passed every check."""

from collections.abc import Sequence
from typing import NamedTuple

from taskpilot import actions
from taskpilot.actions import Action, Finish
from taskpilot.capabilities import Capability
from taskpilot.plan import ActionPlan
from taskpilot.results import StepResult
from taskpilot_api.errors import PlanError
from taskpilot_api.llm.prompt import UnusableReplyError
from taskpilot_api.pages.outline.view import Outline
from taskpilot_api.planning.validation import check_capabilities, validated
from taskpilot_api.runs.errands.evidence import asks_something, objection_to
from taskpilot_api.runs.errands.moves import Draft, drafts_of, text_of
from taskpilot_api.runs.errands.vocabulary import Move, Reply
from taskpilot_api.runs.reasoner import REFUSALS
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.secrecy.prose import asks_for_a_secret

_COME_ALONE = ("look", "ask", "done", "gone", "answer", "give_up")
# They have no pinned target, so only the page that the model saw may be given them.
_ACT_ON_ANY_PAGE = (actions.FillForm, actions.GenerateReply)


class Decision(NamedTuple):
    reply: Reply
    drafts: list[Draft]
    aside: Move | None = None
    """What the model wants in place of steps: to look, to ask, or to give up."""
    ends: bool = False


def decide(
    reply: Reply,
    outline: Outline,
    run: RunRecord,
    results: Sequence[StepResult],
    sights: Sequence[str],
) -> Decision:
    if not reply.steps:
        raise UnusableReplyError("`steps` is empty. End with `done`, `answer` or `give_up`.")
    first = reply.steps[0]
    if first.do in ("look", "ask", "give_up"):
        if asks_for_a_secret(text_of(first)) and first.do == "ask":
            raise UnusableReplyError("The user cannot be asked for a password or any other secret.")
        return Decision(reply, [], first)
    if first.do in _COME_ALONE:
        decision = Decision(reply, _ending(first, reply, run, results, sights), ends=True)
    else:
        decision = _batch(reply, outline, run)
    check_plan([*run.steps, *(draft.step for draft in decision.drafts)], run)
    return decision


def check_plan(steps: Sequence[Action], run: RunRecord) -> None:
    try:
        check_capabilities(validated(ActionPlan(tuple(steps))), run.terms.capabilities)
    except PlanError as error:
        raise UnusableReplyError(str(error)) from None


def _batch(reply: Reply, outline: Outline, run: RunRecord) -> Decision:
    """What a model says of a page that it has not yet seen is left for its next turn."""
    drafts: list[Draft] = []
    for move in reply.steps:
        if move.do in _COME_ALONE:
            return Decision(reply, drafts, ends=move.do == "done" and _is_a_result(drafts[-1].step))
        more = drafts_of(move, outline, run)
        stays = all(isinstance(draft.step, actions.Fill) for draft in drafts)
        if not stays and any(isinstance(draft.step, _ACT_ON_ANY_PAGE) for draft in more):
            break
        if any(isinstance(draft.step, _ACT_ON_ANY_PAGE) for draft in more[1:]):
            raise UnusableReplyError("Filling a form or drafting a reply is a `command` by itself.")
        drafts += more
    return Decision(reply, drafts)


def _is_a_result(step: Action) -> bool:
    """Data read from the page, or a file that has arrived, is its own evidence."""
    handed_over = (Capability.SAVE_FILES, Capability.CLIPBOARD, Capability.SCREENSHOT)
    return step.traits.produces_value or step.traits.capability in handed_over


def _ending(
    move: Move, reply: Reply, run: RunRecord, results: Sequence[StepResult], sights: Sequence[str]
) -> list[Draft]:
    steps, is_answer = run.steps, move.do == "answer"
    is_asked = is_answer and asks_something(run.command)
    last = results[-1] if results else None
    if last and last.outcome == "skipped" and (not is_asked or last.failure in REFUSALS):
        raise UnusableReplyError("The last step failed, so the errand is not done.")
    if not steps and not is_asked:
        raise UnusableReplyError(
            "No step has been taken. If none is needed, say why with `give_up`; "
            'if the errand is a question, use the `command` "ask: QUESTION".'
        )
    if move.do == "done" and _is_a_result(steps[-1]):
        return []
    finish = Finish(
        evidence=(reply.evidence or (not is_answer and move.text) or "").strip(),
        gone=move.do == "gone",
        answer=text_of(move) if is_answer else None,
    )
    if objection := objection_to(finish, sights, steps, is_asked=is_asked):
        raise UnusableReplyError(objection)
    return [Draft(finish)]

"""Mending the one step that the page no longer fits: from memory if possible, else by a model."""

from msgspec.structs import replace

from taskpilot import actions
from taskpilot.actions import Action, Finish
from taskpilot.results import FailureCode
from taskpilot.targets import Target
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.pages.outline.view import Element, Outline
from taskpilot_api.planning.consent import sounds_committing
from taskpilot_api.planning.labels import described, label
from taskpilot_api.runs.errands import bounds
from taskpilot_api.runs.errands.commits import may_commit
from taskpilot_api.runs.errands.evidence import folded, objection_to
from taskpilot_api.runs.errands.moves import element_at
from taskpilot_api.runs.errands.record import Errand
from taskpilot_api.runs.errands.sight import look, pinned
from taskpilot_api.runs.errands.vocabulary import CHECKING, REPAIRING, Counterpart, Verdict
from taskpilot_api.runs.passwords import mentions_a_secret
from taskpilot_api.runs.steps.base import Context
from taskpilot_api.urls import origin_of
from taskpilot_api.wording import quoted

_REPLY_TOKENS = 300


class MisreadError(Exception):
    """The plan is not one for this errand, as when rules take "put Ada on the list" for typing."""


def may_start_over(context: Context) -> bool:
    """Nothing has been sent, and the sentence says the whole errand, with no password in it."""
    run = context.run
    if run.errand:
        is_learnt = run.errand.routine_id and not run.errand.is_recorded
        return bool(is_learnt) and not any(map(_may_have_changed, run.steps[: run.current_step]))
    return not (run.current_step or context.supplies.passwords or mentions_a_secret(run.command))


def _may_have_changed(step: Action) -> bool:
    is_a_link = isinstance(step, actions.Click) and step.target.role == "link"
    return may_commit(step) or not (step.traits.repeatable or is_a_link)


async def repair(context: Context, failure: FailureCode) -> str | None:
    """Put another step in place of the one in hand, and say so; or None, if there is none."""
    run = context.run
    index, step = run.current_step, run.steps[run.current_step]
    errand = run.errand or Errand()
    if index in errand.mended:
        return None
    mended: Action
    target: Target | None = getattr(step, "target", None)
    if isinstance(step, Finish) and (finish := await _other_evidence(step, context)):
        mended, news = finish, f"It shows {quoted(finish.evidence)} instead."
        errand.mended.add(index)
    elif target and _could_be_renamed(step, target, failure):
        other = await _remembered(step, errand, context) or await _chosen(step, errand, context)
        if not other:
            return None
        mended, news = replace(step, target=other), f"Using {described(other)} instead."
        errand.replaced.setdefault(index, target)
    else:
        return None
    run.errand = errand
    run.revise(index, [mended, *run.steps[index + 1 :]])
    return news


def _could_be_renamed(step: Action, target: Target, failure: FailureCode) -> bool:
    """A selector, a place in a list or a value of the user's is either there or not."""
    if isinstance(step, actions.WaitFor) or getattr(step, "every", False):
        return False
    if not target.marks:
        return failure == "not_found" and not (target.selector or target.position)
    return bool(target.within or target.marks.tag)


async def _remembered(step: Action, errand: Errand, context: Context) -> Target | None:
    run = context.run
    if run.planned_by != "rules" or run.current_step in errand.replaced:
        return None
    origin = origin_of(run.page_url) or ""
    return await context.memory.stand_in(run.owner_id, run.terms.agent, origin, step)


async def _chosen(step: Action, errand: Errand, context: Context) -> Target | None:
    run = context.run
    if not context.model.is_available:
        return None
    errand.mended.add(run.current_step)

    around = [label(one) for one in run.steps[max(run.current_step - 3, 0) : run.current_step + 4]]
    outline = (await look(context, label(step))).outline
    content = f"Planned: {'; '.join(around)}\nStep: {label(step)}\nPage (data):\n{outline.text}"
    if may_start_over(context):
        content = f"The user's sentence: {run.command}\n{content}"
    element, is_misread = await context.model.ask(
        Prompt("Repairing a step", REPAIRING, content, _REPLY_TOKENS),
        Counterpart,
        lambda reply: (_counterpart(reply, step, outline), reply.misread),
    )
    if is_misread and may_start_over(context):
        raise MisreadError
    if not element:
        return None
    [target] = await pinned(context, [element])
    if not target or not _may_stand_in(target, step, run.steps):
        return None
    bounds.check_unattended(replace(step, target=target), outline, run)
    return target


def _counterpart(reply: Counterpart, step: Action, outline: Outline) -> Element | None:
    if reply.element is None:
        return None
    element = element_at(reply.element, outline)
    if isinstance(step, actions.Fill):
        is_secret = isinstance(step.value, actions.Secret | actions.Concealed)
        if not element.is_field or element.is_password != is_secret:
            raise UnusableReplyError(f"Element {reply.element} is not a field of that kind.")
    elif isinstance(step, actions.Click) and element.role == "textbox":
        raise UnusableReplyError(f"Element {reply.element} is a field, and no button or link.")
    return element


def _may_stand_in(target: Target, step: Action, steps: tuple[Action, ...]) -> bool:
    """Whatever the model thinks, it is in the same row, commits no more, and is no other step's."""
    missing: Target = getattr(step, "target")  # noqa: B009
    row = missing.within.name if missing.within and missing.within.kind == "row" else None
    if row and folded(row) not in folded((target.within and target.within.name) or ""):
        return False
    if isinstance(step, actions.Fill):
        others = (one.target for one in steps if isinstance(one, actions.Fill) and one is not step)
        name = folded(target.name or "")
        return not any(one and one.name and folded(one.name) == name for one in others)
    return sounds_committing(missing.name or "") or not sounds_committing(target.name or "")


async def _other_evidence(step: Finish, context: Context) -> Finish | None:
    if step.gone or not context.model.is_available:
        return None
    run = context.run
    sight = await look(context, f"{run.command} {step.evidence}")

    def take(verdict: Verdict) -> Finish | None:
        finish = Finish(evidence=verdict.evidence[:500]) if verdict.evidence else None
        if finish and (
            objection := objection_to(finish, [*context.supplies.sights, sight.words], run.steps)
        ):
            raise UnusableReplyError(objection)
        return finish

    content = (
        f"Errand: {run.command}\nLast time: {quoted(step.evidence, 500)}\n"
        f"Page (data):\n{sight.outline.text}"
    )
    prompt = Prompt("Checking the result", CHECKING, content, _REPLY_TOKENS)
    return await context.model.ask(prompt, Verdict, take)

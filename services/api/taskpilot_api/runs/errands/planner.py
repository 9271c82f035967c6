"""One turn of a model's planning: look at the page, ask, and add what it says to the plan."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from taskpilot.actions import Fill
from taskpilot.consent import Approval, Gate
from taskpilot.results import StepResult
from taskpilot_api.errors import ServiceError, StepError
from taskpilot_api.llm.prompt import Prompt
from taskpilot_api.planning.labels import label
from taskpilot_api.runs import pauses
from taskpilot_api.runs.errands import bounds, commits
from taskpilot_api.runs.errands.briefing import briefing
from taskpilot_api.runs.errands.deciding import Decision, decide
from taskpilot_api.runs.errands.sight import Sight, look, pinned
from taskpilot_api.runs.errands.sites import MEMORY, users_words
from taskpilot_api.runs.errands.vocabulary import PLANNING, Move, Reply
from taskpilot_api.runs.steps.base import Context
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import origin_of
from taskpilot_api.wording import quoted

MAX_STALLS = 3
MAX_QUESTIONS = 5
_NOTES_CHARACTERS = 2000
_CHOICES = ("checkbox", "radio", "dropdown")


class Planner:
    def __init__(self, context: Context, results: Sequence[StepResult]) -> None:
        assert context.run.errand, "a model plans only an errand"
        self._context = context
        self._run = context.run
        self._errand = context.run.errand
        self._results = results
        self._wanted: str | None = None
        self._objection = ""

    async def plan_on(self) -> None:
        """It adds steps, closes the errand, leaves a question, or only prepares its next turn."""
        run, errand, context = self._run, self._errand, self._context
        sight = await look(context, f"{users_words(run)}\n{errand.notes}", self._wanted)
        self._require_progress(sight)
        notes = await context.memory.notes_for(run.owner_id, run.terms.agent, run.command)
        errand.home = errand.home or origin_of(run.page_url)
        errand.sources |= sight.outline.origins | ({MEMORY} if notes else set())
        content = briefing(context, errand, self._results, notes, sight.outline.text)
        if self._objection:
            content += f"\n\nYour last steps were not carried out. {self._objection}"
        self._wanted, self._objection = None, ""

        take = partial(
            decide,
            outline=sight.outline,
            run=run,
            results=self._results,
            sights=context.supplies.sights,
        )
        decision = await context.model.ask(Prompt("Planning", PLANNING, content), Reply, take)
        if decision.reply.notes:
            errand.notes = f"{errand.notes} {quoted(decision.reply.notes, 1000)}".strip()
            errand.notes = errand.notes[-_NOTES_CHARACTERS:]
        if decision.aside:
            await self._attend_to(decision.aside)
        else:
            await self._adopt(decision, sight)

    def _require_progress(self, sight: Sight) -> None:
        """Progress is a page, a part of one, a reading or a reply that the run has not had yet."""
        run, errand, supplies = self._run, self._errand, self._context.supplies
        reads = frozenset(label(step) for step in run.steps if step.traits.produces_value)
        state = hash((run.page_url, sight.words, self._wanted, reads, len(errand.answers)))
        has_failed = self._results and self._results[-1].outcome == "skipped" and not self._wanted
        is_stalled = state in supplies.states or has_failed or self._objection
        errand.stalls = errand.stalls + 1 if is_stalled else 0
        supplies.states.add(state)
        supplies.sights.append(sight.words)
        if errand.stalls >= MAX_STALLS:
            cause = self._objection or (self._results[-1].summary if has_failed else "")
            raise ServiceError(f"{MAX_STALLS} steps in a row made no progress. {cause}".strip())

    async def _attend_to(self, move: Move) -> None:
        run, text = self._run, move.text or ""
        if move.do == "look":
            self._wanted = text
        elif move.do == "ask":
            if len(self._errand.answers) >= MAX_QUESTIONS:
                raise ServiceError(f"The model had more than {MAX_QUESTIONS} questions.")
            where = {"asked by": f"the model, on {origin_of(run.page_url)}"}
            run.approval = Approval(new_id(), [Gate(text[:500], where)], "question")
        else:
            error = StepError("not_found", f"The model gave up: {quoted(text, 400)}.")
            run.approval = await pauses.takeover(self._context, error)
            if not run.approval:
                raise error

    async def _adopt(self, decision: Decision, sight: Sight) -> None:
        run, errand, drafts = self._run, self._errand, decision.drafts

        targets = iter(await pinned(self._context, [one.element for one in drafts if one.element]))
        first, steps = len(run.steps), list(run.steps)
        for step, element in drafts:
            target = element and next(targets)
            if element and not target:
                self._objection = f"The {element.role} {quoted(element.name)} has left the page."
                return
            steps.append(replace(step, target=target) if target else step)
            bounds.check_unattended(steps[-1], sight.outline, run)
        if again := commits.repeated(steps, first, self._results):
            self._objection = f"{quoted(label(again))} has been done, and is not to be done twice."
            return
        run.revise(first, steps[first:])

        if any(isinstance(draft.step, Fill) for draft in drafts):
            choices = (one for one in sight.outline.elements.values() if one.role in _CHOICES)
            errand.choices |= {one.name for one in choices}
        errand.choices_made |= {one.element.name for one in drafts if one.element}
        errand.is_open = not decision.ends
        errand.is_repeatable &= decision.reply.repeatable

"""A run's dealings with memory: a routine to start from, and what is kept when it ends."""

from collections.abc import Sequence

from msgspec.structs import replace

from taskpilot.actions import Navigate
from taskpilot.plan import ActionPlan
from taskpilot.results import StepResult
from taskpilot_api.memory.service import Memory, Recalled
from taskpilot_api.planning.validation import validated
from taskpilot_api.runs.errands.record import Errand
from taskpilot_api.runs.reasoner import UNTOUCHED
from taskpilot_api.runs.record import RunRecord


def replay(run: RunRecord, recalled: Recalled) -> None:

    lead_in = run.steps[: run.current_step] + (
        (Navigate(url=recalled.url),) if recalled.url else ()
    )
    steps = validated(ActionPlan((*lead_in, *recalled.plan.steps))).steps
    run.revise(run.current_step, steps[run.current_step :])
    run.planned_by = "memory"
    run.errand = Errand(
        routine_id=recalled.routine_id,
        is_recorded=recalled.source == "recording",
        lead_in=len(lead_in),
    )


async def learn_from(run: RunRecord, results: Sequence[StepResult], memory: Memory) -> None:
    errand, succeeded = run.errand or Errand(), not run.error
    if errand.routine_id:
        mended = {index - errand.lead_in: run.steps[index] for index in errand.mended if succeeded}
        await memory.replayed(run, succeeded=succeeded, mended=mended)
    elif succeeded and run.planned_by == "model":
        steps = [run.steps[result.index] for result in results if result.outcome == "succeeded"]
        # What a failed or unknown step did to the page, the later ones may have depended on.
        left_out = (result for result in results if result.outcome in ("skipped", "unknown"))
        is_clean = all(result.failure in UNTOUCHED for result in left_out)
        kept = await memory.learn(
            run,
            steps,
            is_repeatable=errand.is_repeatable and is_clean,
            untouched=sorted(errand.choices - errand.choices_made),
        )
        errand.memory_note = (
            f"This was not kept as a routine: {kept}."
            if isinstance(kept, str)
            else f"Kept as the routine “{kept.sentence}”."
        )
    # A stand-in has no evidence behind it, only the approval of someone who saw it.
    elif succeeded and not run.terms.approve_all:
        for index in errand.mended:
            step = run.steps[index]
            target = getattr(step, "target", None)
            if target and target.marks:
                as_said = replace(step, target=errand.replaced[index])
                await memory.keep_stand_in(
                    run.owner_id, run.terms.agent, target.marks.origin, as_said, target
                )

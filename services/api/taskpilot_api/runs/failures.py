"""What follows a failed step: another try, a question, a repair, another way, or the end."""

from collections.abc import Sequence

from taskpilot.actions import Action
from taskpilot_api.errors import ServiceError, StepError
from taskpilot_api.runs import gates, pauses, reasoner
from taskpilot_api.runs.steps import Context, Success
from taskpilot_api.runs.tally import Tally


async def attend_to(
    error: StepError, in_flight: Sequence[Action], context: Context, tally: Tally
) -> None:
    """Returns if the run can go on, or must wait for the user. Raises if it ends here."""
    run = context.run
    if error.failure.code == "needs_approval":
        run.approval = gates.approval_asked_for(
            run, in_flight[0], error.failure, context.scratchpad, context.supplies
        )
        return
    outcome = reasoner.judge(in_flight, error.failure.code, tally.earlier_failures)
    if outcome == "failed":
        try:
            run.approval = await pauses.takeover(context, error)
            if run.approval or await _is_got_round(error, context, tally):
                return
        except StepError as cause:
            error = cause
    message = str(error)
    if outcome == "unknown":
        message += " The step may have happened, so it was not repeated."
    tally.finish_step(outcome, Success(message), error.failure.code)
    if outcome == "unknown":
        run.approval = pauses.question_of_outcome(run, in_flight[0], message)
    if outcome in ("failed", "unknown") and not run.approval:
        raise ServiceError(message)


async def _is_got_round(error: StepError, context: Context, tally: Tally) -> bool:
    run, code = context.run, error.failure.code
    if run.errand and run.planned_by == "model":
        if code not in reasoner.SETBACKS:
            return False
        tally.finish_step("skipped", Success(str(error)), code)
        run.revise(run.current_step, ())
        run.errand.is_open = True

    elif not await _is_mended(error, context, tally):
        return False
    tally.replanned()
    return True


async def _is_mended(error: StepError, context: Context, tally: Tally) -> bool:
    run, code = context.run, error.failure.code
    # A program's plan is its own, and a series was approved for the very steps that it has.
    if code not in reasoner.IN_DOUBT or run.planned_by == "agent" or run.series_id:
        return False
    from taskpilot_api.runs.errands import opening, remembering, repair

    try:
        if (
            not run.errand
            and repair.may_start_over(context)
            and (recalled := await opening.routine_for(run.command, run, context.memory, {}))
        ):
            tally.finish_step("skipped", Success(str(error)), code)
            remembering.replay(run, recalled)
        elif news := await repair.repair(context, code):
            tally.finish_step("retried", Success(f"{error} {news}"), code)
        else:
            return False
    except repair.MisreadError:
        tally.finish_step("skipped", Success(str(error)), code)
        opening.leave_to_a_model(run)
    except ServiceError as cause:
        raise StepError(code, f"{error} It could not be repaired. {cause}") from None
    return True

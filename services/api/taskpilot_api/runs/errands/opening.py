"""Taking on a sentence that rules have declined."""

from taskpilot.protocol import BoundSecret
from taskpilot.runs import RunRequest
from taskpilot_api.errors import PlanError
from taskpilot_api.memory.service import Memory, Recalled
from taskpilot_api.planning.rules import FOLLOW_EXAMPLE
from taskpilot_api.planning.validation import check_capabilities
from taskpilot_api.runs.consulting import why_no_model
from taskpilot_api.runs.errands.record import Errand
from taskpilot_api.runs.errands.remembering import replay
from taskpilot_api.runs.errands.sites import written_origins
from taskpilot_api.runs.hints import hint
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.runs.supplies import Supplies
from taskpilot_api.runs.typed_secrets import lift_secrets
from taskpilot_api.urls import origin_of


async def open_errand(
    run: RunRecord, supplies: Supplies, request: RunRequest, memory: Memory, reason: str
) -> None:
    """Give the run a routine's plan, or leave it to a model. Raises if there is neither."""
    sentence = without_secrets(run.command, run, supplies)
    no_model = why_no_model(run.terms.model)
    if not request.fresh and (recalled := await routine_for(sentence, run, memory, request.values)):
        run.command = sentence
        replay(run, recalled)
    elif request.values:
        raise PlanError("Values are for a routine, and none by that sentence suits this page.")
    elif no_model:
        nearest = hint(run.command)
        reason = reason.replace(f"; {FOLLOW_EXAMPLE}", "") if nearest else reason
        raise PlanError(f"{reason}{nearest} Anything else needs a model, and {no_model}.")
    else:
        run.command = sentence
        leave_to_a_model(run)


async def routine_for(
    sentence: str, run: RunRecord, memory: Memory, values: dict[str, str]
) -> Recalled | None:
    """One that a model made and that keeps failing is passed over, if a model can make another."""
    recalled = await memory.recall(run.owner_id, run.terms.agent, sentence, run.url, values)
    if recalled:
        check_capabilities(recalled.plan, run.terms.capabilities)
    is_stale = recalled and recalled.source == "model" and recalled.is_doubtful and not values
    return None if is_stale and not why_no_model(run.terms.model) else recalled


def leave_to_a_model(run: RunRecord) -> None:
    run.revise(run.current_step, ())
    run.planned_by, run.errand = "model", Errand(is_open=True)


def without_secrets(words: str, run: RunRecord, supplies: Supplies) -> str:
    """They become the run's own, for the sites that the words name, or else for this one."""
    masked, secrets = lift_secrets(words, frozenset(secret.name for secret in supplies.secrets))
    origins = written_origins(masked) or [origin_of(run.page_url) or ""]
    supplies.secrets[:0] = [
        BoundSecret(name, value, origin) for name, value in secrets.items() for origin in origins
    ]
    return masked

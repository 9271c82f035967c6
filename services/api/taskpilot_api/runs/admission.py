"""From a request to a new run, or the reason that there cannot be one."""

from datetime import UTC, datetime
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from taskpilot.actions import Action, ExtractData, ExtractRows, ReadPage, Remember, UploadFile
from taskpilot.devices import OWN_BROWSER
from taskpilot.plan import ActionPlan
from taskpilot.runs import MASK, UNFINISHED, RunRequest
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import (
    ConflictError,
    DeclinedError,
    ForbiddenError,
    PlanError,
    ServiceError,
)
from taskpilot_api.memory import notes
from taskpilot_api.memory.service import Memory
from taskpilot_api.planning.command import check_command
from taskpilot_api.planning.labels import label
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_api.planning.validation import check_capabilities, validated
from taskpilot_api.runs.consulting import warm_up, why_no_model
from taskpilot_api.runs.hints import hint
from taskpilot_api.runs.passwords import conceal_known, reason_without_secrets
from taskpilot_api.runs.record import RunRecord, Terms
from taskpilot_api.runs.supplies import NOTHING_ATTACHED, Supplies
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import web_url
from taskpilot_api.wording import quoted


def admit(caller: Caller, request: RunRequest) -> tuple[RunRecord, Supplies]:
    """With the caller's plan, or one that rules have made."""
    run, supplies = _receive(caller, request)
    try:
        _plan(run, supplies, request.schema)
    except PlanError as error:
        run.error = reason_without_secrets(run, error)
    conceal_known(run, supplies)
    return run, supplies


async def admit_any(
    caller: Caller, request: RunRequest, memory: Memory
) -> tuple[RunRecord, Supplies]:
    """Rules, then memory, then a model."""
    run, supplies = _receive(caller, request)
    try:
        if request.values or request.fresh:
            raise DeclinedError("Rules were not to plan this.")
        _plan(run, supplies, request.schema)
    except DeclinedError as declined:
        from taskpilot_api.runs.errands.opening import open_errand

        try:
            await open_errand(run, supplies, request, memory, reason_without_secrets(run, declined))
            _require_means(run, supplies)
        except PlanError as error:
            run.error = str(error)
    except PlanError as error:
        run.error = reason_without_secrets(run, error)
    conceal_known(run, supplies)
    if not run.error and (not run.plan or any(step.traits.needs_model for step in run.steps)):
        warm_up(run.terms.model)
    return run, supplies


def _receive(caller: Caller, request: RunRequest) -> tuple[RunRecord, Supplies]:
    if request.plan and request.command:
        raise ServiceError("Give a command or a plan, not both.")
    ways = (request.plan, request.schema is not None, request.values, request.fresh)
    if sum(map(bool, ways)) > 1:
        raise ServiceError("Give only one of `plan`, `schema`, `values` and `fresh`.")
    if not request.plan:
        check_command(request.command)

    device_id = request.device_id or caller.device_id or OWN_BROWSER
    from_extension = caller.device_id == device_id
    if caller.device_id and not from_extension:
        raise ForbiddenError("The extension can start runs only in its own browser.")
    if request.approve_all and device_id != OWN_BROWSER:
        raise ForbiddenError("A run in a paired browser is approved in that browser.")
    if request.secrets and device_id != OWN_BROWSER:
        raise ForbiddenError("A paired browser keeps its own secrets; save them in the extension.")

    if request.url is not None and not request.tab:
        url = web_url(request.url).href
    elif request.tab and request.url is None and from_extension:
        url = request.tab.url
    else:
        raise ServiceError("Give a url to open; only the extension may name an open tab instead.")

    terms = Terms(
        budget=request.budget,
        capabilities=request.capabilities,
        approve_all=request.approve_all,
        show=request.show,
        from_extension=from_extension,
        is_proposal=not from_extension and device_id != OWN_BROWSER,
        model=request.model,
        agent=request.agent,
    )
    now = datetime.now(UTC)
    run = RunRecord(
        id=new_id(),
        owner_id=caller.user_id,
        device_id=device_id,
        command=request.command.strip(),
        url=url,
        terms=terms,
        plan=request.plan and validated(request.plan),
        planned_by="agent" if request.plan else None,
        tab=request.tab,
        created_at=now,
        updated_at=now,
    )
    return run, Supplies.of(request, url)


def _plan(run: RunRecord, supplies: Supplies, schema: dict[str, Any] | None) -> None:
    if schema is not None:
        step = ExtractData(schema=schema, instructions=run.command)
        run.plan, run.planned_by = validated(ActionPlan((step,))), "rules"
    elif not run.plan:
        run.plan, run.planned_by = plan_by_rules(run.command), "rules"
    if any(isinstance(step, Remember) and notes.is_secret(step.text) for step in run.steps):
        # History would otherwise keep what memory refuses.
        run.command, run.plan, run.planned_by = f"remember {MASK}", None, None
        raise PlanError(notes.NO_SECRETS)
    _require_means(run, supplies)


def _require_means(run: RunRecord, supplies: Supplies) -> None:
    # A model reads the page before it has planned anything.
    check_capabilities(run.plan or ActionPlan((ReadPage(),)), run.terms.capabilities)
    needy = [step for step in run.steps if step.traits.needs_model]
    if needy and (reason := why_no_model(run.terms.model)):
        raise PlanError(
            f"{quoted(label(needy[0]))} needs a model, and {reason}.{hint(run.command)}"
        )
    if not supplies.attachments and any(isinstance(step, UploadFile) for step in run.steps):
        raise PlanError(NOTHING_ATTACHED)


def sequel(earlier: RunRecord, position: int) -> RunRecord:
    """The rest of a run, from the step at which the user has now said which was meant."""
    is_the_users = earlier.terms.from_extension and not earlier.series_id
    steps = (
        _narrowed(earlier, position) if is_the_users and earlier.status not in UNFINISHED else ()
    )
    if not steps:
        raise ConflictError("That run has no element, table or list to choose.")
    now = datetime.now(UTC)
    return replace(
        earlier,
        id=new_id(),
        url=earlier.page_url,
        plan=validated(ActionPlan(steps)),
        status="running",
        current_step=0,
        approved=[],
        errand=None,
        calls=[],
        tokens=0,
        cost=0,
        duration_ms=0,
        error=None,
        created_at=now,
        updated_at=now,
    )


def _narrowed(earlier: RunRecord, position: int) -> tuple[Action, ...]:
    steps, at = earlier.steps, earlier.current_step
    if earlier.status == "failed" and steps[at:] and (target := getattr(steps[at], "target", None)):
        return replace(steps[at], target=replace(target, position=position)), *steps[at + 1 :]
    for index, step in reversed(list(enumerate(steps[: at + 1]))):
        if isinstance(step, ExtractRows):
            # What was done to the page afterwards is not done again.
            after = takewhile(lambda later: later.traits.runs_in == "server", steps[index + 1 :])
            return replace(step, position=position, named=None, shape=None, items=None), *after
    return ()

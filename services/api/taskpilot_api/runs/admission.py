"""From a request to a new run, or the reason that there cannot be one."""

from datetime import UTC, datetime

from taskpilot.devices import OWN_BROWSER
from taskpilot.runs import RunRequest
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import ForbiddenError, ServiceError
from taskpilot_api.planning.command import check_command
from taskpilot_api.planning.validation import validated
from taskpilot_api.runs.record import RunRecord, Terms
from taskpilot_api.storage.database import new_id
from taskpilot_api.urls import web_url


def admit(caller: Caller, request: RunRequest) -> RunRecord:
    if request.plan and request.command:
        raise ServiceError("Give a command or a plan, not both.")
    if not request.plan:
        check_command(request.command)

    device_id = request.device_id or caller.device_id or OWN_BROWSER
    from_extension = caller.device_id == device_id
    if caller.device_id and not from_extension:
        raise ForbiddenError("The extension can start runs only in its own browser.")
    if request.approve_all and device_id != OWN_BROWSER:
        raise ForbiddenError("A run in a paired browser is approved in that browser.")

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
    )
    now = datetime.now(UTC)
    return RunRecord(
        id=new_id(),
        owner_id=caller.user_id,
        device_id=device_id,
        command=request.command.strip(),
        url=url,
        terms=terms,
        plan=request.plan and validated(request.plan),
        tab=request.tab,
        created_at=now,
        updated_at=now,
    )

"""Paired browsers."""

from typing import Any

from litestar import Request, delete, get, post
from litestar.params import FromPath

from taskpilot.devices import Device, Pairing, PairingLink, PairingRequest
from taskpilot_api.errors import ForbiddenError
from taskpilot_api.services import App, Who


@get("/devices", operation_id="listDevices", tags=["Browsers"], summary="List browsers")
async def list_devices(services: App, caller: Who) -> list[Device]:
    return await services.accounts.devices(caller.user_id, services.hub.online)


@delete("/devices/{device_id:str}", operation_id="unpair", tags=["Browsers"], summary="Unpair")
async def unpair(services: App, caller: Who, device_id: FromPath[str]) -> None:
    await services.accounts.unpair(caller.user_id, device_id)
    await services.runs.cancel_on(device_id)
    services.hub.drop(device_id)


@post("/pairing-links", operation_id="invite", tags=["Browsers"], summary="Make a pairing link")
async def invite(services: App, caller: Who, request: Request[Any, Any, Any]) -> PairingLink:
    if caller.device_id:
        raise ForbiddenError("One browser cannot pair another; run “taskpilot pair”.")
    return await services.accounts.pairing_link(caller.user_id, str(request.base_url))


@post("/v1/pairings", operation_id="pair", tags=["Browsers"], summary="Redeem a pairing link")
async def pair(services: App, data: PairingRequest) -> Pairing:
    return await services.accounts.pair(data)

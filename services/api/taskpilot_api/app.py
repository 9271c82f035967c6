"""The Litestar application."""

import logging
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import ResponseHeader
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.plugins import PluginProtocol
from litestar.plugins.core import MsgspecDIPlugin

from taskpilot import __version__
from taskpilot.errors import Problem
from taskpilot_api.accounts import endpoints as accounts
from taskpilot_api.accounts.loopback import requires_loopback
from taskpilot_api.accounts.service import Caller
from taskpilot_api.errors import ServiceError
from taskpilot_api.health import health
from taskpilot_api.llm.endpoints import list_models
from taskpilot_api.memory.endpoints import MemoryController
from taskpilot_api.recordings.endpoints import RecordingController
from taskpilot_api.runs.endpoints import RunController, download_file, suggestions
from taskpilot_api.runs.socket import device_socket
from taskpilot_api.series.endpoints import SeriesController, activity
from taskpilot_api.services import Services
from taskpilot_api.web import pages

MAX_REQUEST_BYTES = 2**20

_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
_CODES = {404: "not_found", 405: "wrong_method", 413: "too_large"}

log = logging.getLogger(__name__)


class _App(Litestar):
    """The models' SDKs bring pydantic, which Litestar would otherwise import at every start."""

    @staticmethod
    def _get_default_plugins(plugins: list[PluginProtocol]) -> list[PluginProtocol]:
        return [*plugins, MsgspecDIPlugin()]


def create_app(services: Services) -> Litestar:
    async def provide_services() -> Services:
        return services

    async def identify(request: Request[Any, Any, Any]) -> Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        return await services.accounts.identify(token if scheme.lower() == "bearer" else "")

    signed_in = Router(
        "/v1",
        route_handlers=[
            MemoryController,
            RunController,
            SeriesController,
            RecordingController,
            activity,
            download_file,
            suggestions,
            list_models,
            accounts.list_devices,
            accounts.unpair,
            accounts.invite,
        ],
        dependencies={"caller": Provide(identify)},
        security=[{"token": []}],
    )
    return _App(
        [health, signed_in, accounts.pair, device_socket, pages.router],
        dependencies={"services": Provide(provide_services)},
        guards=[requires_loopback],
        exception_handlers={Exception: _answer_with_problem},
        request_max_body_size=MAX_REQUEST_BYTES,
        response_headers=[
            ResponseHeader(name="Content-Security-Policy", value=_POLICY),
            ResponseHeader(name="X-Content-Type-Options", value="nosniff"),
        ],
        openapi_config=OpenAPIConfig(
            "TaskPilot",
            __version__,
            description="An error answers with `code` and `message`, a sentence for the user.",
            path="/schema",
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
            components=Components(
                security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}
            ),
        ),
        logging_config=None,
    )


def _answer_with_problem(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, ServiceError):
        status, problem = error.status, Problem(error.code, str(error))
    elif isinstance(error, HTTPException) and error.status_code < 500:
        faults = error.extra if isinstance(error.extra, list) else []
        reasons = [_reason(fault.get("key", "body"), fault["message"]) for fault in faults]
        status = error.status_code
        problem = Problem(_CODES.get(status, "invalid"), f"{'; '.join(reasons) or error.detail}.")
    elif isinstance(error, RecursionError):
        status, problem = 400, Problem("invalid", "The request is nested too deeply.")
    else:
        log.error("A request failed", exc_info=error)
        status, problem = 500, Problem("internal", "TaskPilot hit an error; its log says more.")
    return Response(problem, status_code=status, media_type="application/json")


def _reason(key: str, message: str) -> str:
    # Litestar reports an empty body as a lookup of its handler's argument.
    return "The request needs a JSON body" if message == "'data'" else f"{key}: {message}"

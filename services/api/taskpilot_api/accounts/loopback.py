"""Keeps web pages away from the local server, even ones whose name resolves to this machine."""

import re
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from taskpilot_api.errors import ForbiddenError

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_EXTENSION_ORIGIN = re.compile(r"chrome-extension://[a-p]{32}")


async def requires_loopback(
    connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler
) -> None:
    host = connection.headers.get("host", "")
    if not _LOOPBACK_HOST.fullmatch(host):
        raise ForbiddenError("TaskPilot answers only to 127.0.0.1 and localhost.")
    origin = connection.headers.get("origin", f"http://{host}")
    if origin != f"http://{host}" and not _EXTENSION_ORIGIN.fullmatch(origin):
        raise ForbiddenError("TaskPilot does not answer other sites' pages.")

"""What this server can do right now."""

from litestar import get
from msgspec import Struct

from taskpilot import __version__
from taskpilot_api.runs.consulting import why_no_model
from taskpilot_api.services import App


class Health(Struct):
    status: str
    version: str
    features: dict[str, bool]


@get("/health", operation_id="health", tags=["Server"], summary="Say what is live")
async def health(services: App) -> Health:
    features = {
        "rules": True,
        "own_browser": services.own_browser.is_installed(),
        "model": why_no_model(None) is None,
    }
    return Health("ok", __version__, features)

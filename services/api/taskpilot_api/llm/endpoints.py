"""The models that a run may choose from."""

from litestar import get

from taskpilot_api.llm.providers import choices
from taskpilot_api.services import Who


@get("/models", operation_id="listModels", tags=["Server"], summary="List the models set up")
async def list_models(caller: Who) -> list[str]:
    """Values for a run's `model`: one for each provider, and `none`. The first is the default."""
    return choices()

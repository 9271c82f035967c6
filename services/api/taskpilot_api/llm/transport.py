"""The providers' clients, made when first needed and then kept, with their connections."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from importlib import import_module
from typing import Any

from taskpilot_api.llm import faults
from taskpilot_api.llm.exchange import Reply, Request
from taskpilot_api.llm.providers import Model, Provider
from taskpilot_api.wording import count, listed, quoted

CONNECT_SECONDS = 10

_LISTING_SECONDS = 10
_NAMES_SHOWN = 5
_making = threading.Lock()


async def send(model: Model, request: Request, seconds: float) -> Reply:
    client = await client_for(model.provider)
    async with _within(model, seconds):
        reply: Reply = await client.send(model, request)
    return reply


async def names_served(model: Model) -> list[str]:
    """What a compatible server lists, less the models that cannot chat."""
    client = await client_for(model.provider)
    async with _within(model, _LISTING_SECONDS):
        return [name for name in await client.names(model) if "embed" not in name.lower()]


def only_one(model: Model, names: list[str]) -> Model:
    if len(names) == 1:
        return model._replace(name=names[0])
    has = f"{model.provider.label} lists {count(len(names), 'model')}"
    some = f", such as {listed(map(quoted, names[:_NAMES_SHOWN]), 'or')}" if names else ""
    raise faults.RequestError(f"{has}; name one in TASKPILOT_MODEL or with --model{some}.")


def client_for(provider: Provider) -> asyncio.Future[Any]:
    """Importing an SDK takes about a second, so a thread does it, and starts without an await."""
    loop = asyncio.get_running_loop()

    def make() -> Any:
        with _making:
            return _client(provider, loop)

    return loop.run_in_executor(None, make)


def http_options(provider: Provider) -> dict[str, Any]:
    """Neither a redirect nor a proxy may take what was meant for one address to another."""
    return {"follow_redirects": False, "trust_env": not provider.is_loopback}


@lru_cache(maxsize=8)
def _client(provider: Provider, _: asyncio.AbstractEventLoop) -> Any:
    """A connection belongs to the loop that opened it."""
    sdk, wire = ("anthropic", "claude") if provider.name == "anthropic" else ("openai", "chat")
    module = import_module(f"{__package__}.{wire}")
    # With OPENAI_LOG or ANTHROPIC_LOG set for another program, it would log every prompt.
    logging.getLogger(sdk).setLevel(logging.WARNING)
    return module.Client(provider)


@asynccontextmanager
async def _within(model: Model, seconds: float) -> AsyncIterator[None]:
    """The SDKs' own limits are for each read, so a trickle would never meet them."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise faults.too_slow(model, seconds) from None

"""Anthropic's Messages API."""

from typing import Any

import anthropic
import msgspec
from msgspec import Struct

from taskpilot_api.llm import faults
from taskpilot_api.llm.exchange import Ending, Reply, Request, Usage
from taskpilot_api.llm.providers import Model, Provider
from taskpilot_api.llm.transport import CONNECT_SECONDS, http_options

_ENDINGS: dict[str | None, Ending] = {
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
    "schema_enforcement_failed": "malformed",
}


class _Block(Struct):
    type: str
    text: str = ""


class _Usage(Struct):
    input_tokens: int
    """Without those read from the cache or written to it."""
    output_tokens: int
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None


class _Message(Struct):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _Usage | None = None


class Client:
    def __init__(self, provider: Provider) -> None:
        self._messages = anthropic.AsyncAnthropic(
            api_key=provider.key,
            base_url=provider.url,
            max_retries=0,
            timeout=anthropic.Timeout(None, connect=CONNECT_SECONDS),
            open_telemetry=False,
            http_client=anthropic.DefaultAsyncHttpxClient(**http_options(provider)),
        ).messages.with_raw_response

    async def send(self, model: Model, request: Request) -> Reply:
        parts = _optional_parts(model, request)
        system = request.system(with_schema="schema" not in parts)
        config: Any = {name: value for part in parts.values() for name, value in part.items()}
        turns: list[Any] = [turn._asdict() for turn in request.turns]
        with faults.explained(anthropic, model, parts):
            raw = await self._messages.create(
                model=model.name,
                max_tokens=request.max_tokens,
                system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                messages=turns,
                output_config=config or anthropic.omit,
            )
            return _reply(msgspec.json.decode(await raw.read(), type=_Message))


def _optional_parts(model: Model, request: Request) -> dict[str, dict[str, Any]]:
    parts: dict[str, dict[str, Any]] = {"effort": {"effort": "low"}} if model.thinks else {}
    if request.form.closed:
        parts["schema"] = {"format": {"type": "json_schema", "schema": request.form.closed}}
    return {name: part for name, part in parts.items() if name not in request.without}


def _reply(message: _Message) -> Reply:
    usage = None
    if counted := message.usage:
        read = counted.cache_read_input_tokens or 0
        written = counted.cache_creation_input_tokens or 0
        usage = Usage(counted.input_tokens + read + written, counted.output_tokens, read, written)
    return Reply(
        "".join(block.text for block in message.content if block.type == "text"),
        _ENDINGS.get(message.stop_reason, "complete"),
        usage,
        any(block.type.endswith("thinking") for block in message.content),
    )

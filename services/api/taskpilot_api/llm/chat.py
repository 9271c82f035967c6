"""Chat Completions, which OpenAI, Groq and every compatible server speak."""

import re
from typing import Any

import msgspec
import openai
from msgspec import Struct

from taskpilot_api.llm import faults
from taskpilot_api.llm.exchange import Ending, Reply, Request, Usage
from taskpilot_api.llm.providers import Model, Provider, setting
from taskpilot_api.llm.transport import CONNECT_SECONDS, http_options

_ENDINGS: dict[str | None, Ending] = {"length": "cut_off", "content_filter": "refused"}


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Details(Struct):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None


class _Completion(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class _Listed(Struct):
    id: str


class _Listing(Struct):
    data: list[_Listed] | None


class Client:
    def __init__(self, provider: Provider) -> None:
        is_groq = provider.name == "groq"
        self._sdk = openai.AsyncOpenAI(
            # The SDK insists on a key, and left to itself would take OpenAI's.
            api_key=provider.key or "none",
            base_url=f"{provider.url}/openai/v1" if is_groq else provider.url,
            max_retries=0,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),
            default_headers=_without_openai_headers(provider) if is_groq else None,
            http_client=openai.DefaultAsyncHttpxClient(**http_options(provider)),
        )
        self._completions = self._sdk.chat.completions.with_raw_response

    async def send(self, model: Model, request: Request) -> Reply:
        parts = _optional_parts(model, request)
        # Vendors show the model the schema. Other servers may only hold it to its grammar.
        is_unseen = request.form.is_users and model.provider.name == "compatible"
        system = request.system(with_schema=is_unseen or "schema" not in parts)
        options = {name: value for part in parts.values() for name, value in part.items()}
        if "max_tokens" not in parts:
            options["max_completion_tokens"] = request.max_tokens
        messages: list[Any] = [{"role": "system", "content": system}]
        messages += [turn._asdict() for turn in request.turns]
        with faults.explained(openai, model, parts):
            try:
                raw = await self._completions.create(model=model.name, messages=messages, **options)
            except openai.BadRequestError as error:
                # Groq checks a reply against the schema afterwards, and reports a misfit so.
                if error.code != "json_validate_failed":
                    raise
                return Reply("", "malformed", None)
            return _reply(msgspec.json.decode(raw.content, type=_Completion))

    async def names(self, model: Model) -> list[str]:
        with faults.explained(openai, model):
            raw = await self._sdk.models.with_raw_response.list()
            return [one.id for one in msgspec.json.decode(raw.content, type=_Listing).data or ()]


def _without_openai_headers(provider: Provider) -> dict[str, Any]:
    """The SDK adds these from the environment, whatever the address."""
    custom = re.findall(r"(?m)^\s*([^:\s]+)\s*:", setting("OPENAI_CUSTOM_HEADERS"))
    names = [name for name in custom if name.lower() != "authorization"]
    omitted = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *names], openai.omit)
    return omitted | {"Authorization": f"Bearer {provider.key}"}


def _optional_parts(model: Model, request: Request) -> dict[str, dict[str, Any]]:
    form = request.form
    is_strict = bool(form.closed) and not form.has_optional
    schema = {"name": "reply", "strict": is_strict, "schema": form.closed or form.schema}
    parts: dict[str, dict[str, Any]] = {"store": {"store": False}}
    if model.thinks:
        parts["effort"] = {"reasoning_effort": "low"}
    elif model.is_local:
        # The usual 0.8 makes a small model careless, and at 0 it repeats itself.
        parts["temperature"] = {"temperature": 0.2}
    if not model.vendor:
        # OpenAI has renamed it, and some servers silently ignore the new name.
        parts["max_tokens"] = {"max_tokens": request.max_tokens}
    if "schema" in request.without:
        parts["json_mode"] = {"response_format": {"type": "json_object"}}
    else:
        parts["schema"] = {"response_format": {"type": "json_schema", "json_schema": schema}}
    return {name: part for name, part in parts.items() if name not in request.without}


def _reply(completion: _Completion) -> Reply:
    choice = completion.choices[0] if completion.choices else _Choice(_Message())
    message, counted = choice.message, completion.usage or _Usage()
    cache = counted.prompt_tokens_details or _Details()
    usage = Usage(
        counted.prompt_tokens or 0,
        counted.completion_tokens or 0,
        cache.cached_tokens or 0,
        cache.cache_write_tokens or 0,
    )
    text = message.content or ""
    thought = (counted.completion_tokens_details or _Details()).reasoning_tokens
    return Reply(
        text,
        "refused" if message.refusal else _ENDINGS.get(choice.finish_reason, "complete"),
        usage if usage.input_tokens > 0 and min(usage) >= 0 else None,
        bool(thought or message.reasoning or message.reasoning_content or "<think>" in text[:20]),
    )

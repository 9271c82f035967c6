"""What a failed request means, and whether another might do better.

A provider's own words are read and never passed on, as they can quote the key or the prompt.
"""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from types import ModuleType

import msgspec

from taskpilot_api.llm.providers import Model
from taskpilot_api.wording import quoted

_TRIES = 4
_CONTEXT_SIZES, _CONTEXT_SLACK, _OVERESTIMATE = (2048, 4096, 8192), 4, 2
_NO_CREDIT = r"insufficient_quota|credit balance|billing_(error|hard_limit)|usage limits"
_TOO_LONG = (
    r"context[ _](length|size|window)|prompt is too long|request[ _]too[ _]large"
    r"|reduce the length|maximum context"
)
_NO_SUCH_MODEL = r"model_not_found|model_decommissioned|invalid model|not a valid model"
_SCHEMA = r"schema|response_format|output_config|grammar|structured output"
# Each optional part of a request, by how a refusal names it.
_COMPLAINTS = {
    "store": r"\bstore\b",
    "effort": r"effort",
    "temperature": r"temperature",
    "max_tokens": r"max_completion_tokens",
    "schema": _SCHEMA,
    "json_mode": rf"{_SCHEMA}|json_object|json mode",
}


class RequestError(Exception):
    """Its text is a sentence for the user."""

    def __init__(self, message: str, *, tries: int = 1, wait: float | None = None) -> None:
        super().__init__(message)
        self.tries = tries
        """How many requests are worth making in all."""
        self.wait = wait
        """Seconds that the provider asked for before the next."""


class UnsupportedError(RequestError):
    """The same request may be taken without this part."""

    def __init__(self, model: Model, part: str) -> None:
        super().__init__(f"{model.provider.label} did not take the request's “{part}” option.")
        self.part = part


@contextmanager
def explained(sdk: ModuleType, model: Model, parts: Iterable[str] = ()) -> Iterator[None]:
    """Both SDKs name their errors alike. `parts` are the optional parts that the request has."""
    try:
        yield
    except sdk.APIStatusError as error:
        answer = error.response
        raise _refusal(model, answer.status_code, answer.text, answer.headers, parts) from None
    except sdk.APIConnectionError:
        raise _unreachable(model) from None
    except (msgspec.DecodeError, UnicodeError):
        provider = model.provider
        message = f"{provider.label} did not answer as its API does"
        raise RequestError(f"{message}; check {provider.kind.url_setting}.", tries=2) from None


def _refusal(
    model: Model, status: int, body: str, headers: Mapping[str, str], parts: Iterable[str]
) -> RequestError:
    who, words = model.provider.label, body[:2000].lower()
    if lasting := _lasting_cause(model, status, words):
        return RequestError(f"{who} {lasting}.")
    # llama.cpp answers 500 to a schema that it cannot compile.
    if status in (400, 422, 500, 501):
        for part in parts:
            if re.search(_COMPLAINTS[part], words):
                return UnsupportedError(model, part)
    if status == 429:
        message = f"{who} is limiting the rate of requests (HTTP 429)."
    elif status >= 500 or status in (408, 409):
        message = f"{who} is overloaded or failing (HTTP {status})."
    elif re.search(r"max_(completion_)?tokens", words):
        cause = f"does not let {quoted(model.name)} write so long a reply (HTTP {status})"
        return RequestError(f"{who} {cause}; choose another model.")
    else:
        return RequestError(f"{who} rejected the request (HTTP {status}).")
    return RequestError(message, tries=_TRIES, wait=_wait_asked(headers))


def _unreachable(model: Model) -> RequestError:
    provider = model.provider
    advice = "the network"
    if provider.url != provider.kind.url:
        advice = f"that it is running, and {provider.kind.url_setting}"
    message = f"{provider.label} could not be reached, or dropped the connection; check {advice}."
    return RequestError(message, tries=_TRIES)


def too_slow(model: Model, seconds: float) -> RequestError:
    advice = "TASKPILOT_MODEL_TIMEOUT allows longer"
    message = f"{model.provider.label} timed out, with no answer in {seconds:g} s; {advice}."
    return RequestError(message, tries=2, wait=0)


def check_read_whole(model: Model, estimated: int, counted: int) -> None:
    """Ollama drops what does not fit its context. The only sign is a count that stops there."""
    is_at_limit = any(abs(counted - size) <= _CONTEXT_SLACK for size in _CONTEXT_SIZES)
    if model.is_local and is_at_limit and estimated > counted * _OVERESTIMATE:
        raise RequestError(
            f"{model.provider.label} read only {counted:,} tokens of about {estimated:,};"
            " give the model a larger context, as OLLAMA_CONTEXT_LENGTH does."
        )


def _lasting_cause(model: Model, status: int, words: str) -> str | None:
    kind, name = model.provider.kind, quoted(model.name)
    if status == 401:
        if not model.provider.key:
            return f"wants a key (HTTP 401); set {kind.key_setting}"
        return f"refused the key (HTTP 401); check {kind.key_setting}"
    if status == 402 or re.search(_NO_CREDIT, words):
        return f"says that the account is out of credit or over its quota (HTTP {status})"
    if status == 403:
        return f"does not allow this request (HTTP 403); check what {kind.key_setting} may use"
    if status == 413 or re.search(_TOO_LONG, words):
        return (
            f"found the request too long for {name} (HTTP {status});"
            " choose a model with a larger context, or give this one more"
        )
    if model.name and (re.search(_NO_SUCH_MODEL, words) or (status == 404 and "model" in words)):
        return f"has no model {name} (HTTP {status}); check TASKPILOT_MODEL or --model"
    if status in (404, 405) or status < 400:
        usual = ", which usually ends in /v1" if model.provider.name == "compatible" else ""
        return f"has no such API (HTTP {status}); check {kind.url_setting}{usual}"
    return None


def _wait_asked(headers: Mapping[str, str]) -> float | None:
    for name, unit in ("retry-after-ms", 0.001), ("retry-after", 1):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    with suppress(ValueError):
        date = parsedate_to_datetime(headers.get("retry-after", ""))
        return max(0, date.timestamp() - time.time())
    return None

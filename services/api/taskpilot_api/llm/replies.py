"""The JSON in a reply, without what models put around it."""

from typing import Any

import msgspec

from taskpilot_api.llm.exchange import Reply, Request
from taskpilot_api.llm.schemas import WRAPPER


class MalformedReplyError(Exception):
    """A reply is not of the shape that was asked for. The text says how, as a sentence."""


def json_in(reply: Reply, request: Request) -> Any:
    text, form = reply.text, request.form
    if reply.ending == "cut_off":
        raise MalformedReplyError(f"It was cut off, with {request.max_tokens:,} tokens allowed.")
    if reply.ending == "refused":
        raise MalformedReplyError("It was a refusal.")
    if reply.ending == "malformed":
        raise MalformedReplyError("It did not fit the schema.")
    if not text.strip():
        raise MalformedReplyError("It was empty.")
    for candidate in _candidates(text.strip()):
        try:
            value = msgspec.json.decode(candidate)
        except (msgspec.DecodeError, RecursionError):
            continue
        # Small models do this, and a lenient schema would let it pass.
        if value == form.schema:
            raise MalformedReplyError("It was the schema itself.")
        is_wrapped = form.is_wrapped and isinstance(value, dict) and value.keys() == {WRAPPER}
        return value[WRAPPER] if is_wrapped else value
    raise MalformedReplyError("It was not valid JSON.")


def _candidates(text: str) -> list[str]:
    """Never a piece from inside a value, or one of two values: that would be half of a reply."""
    if text.startswith(("{", "[")):
        return [text, _outermost(text)]
    thought, end, answer = text.partition("</think>")
    if not end:
        answer = "" if thought.startswith("<think>") else thought
    return [text, _outermost(answer)]


def _outermost(text: str) -> str:
    starts = [at for at in map(text.find, "{[") if at >= 0]
    return text[min(starts) : max(map(text.rfind, "}]")) + 1] if starts else text

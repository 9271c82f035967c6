"""What the vendors' APIs refuse in a request, after their guides to structured output."""

from collections.abc import Iterator
from typing import Any

_SHARED = {"type", "properties", "required", "additionalProperties", "items", "enum", "const"}
_SHARED |= {"anyOf", "$ref", "$defs", "description", "title", "format", "pattern", "minItems"}
_OPENAI = _SHARED | {"maxItems", "minimum", "maximum", "multipleOf"}
_ANTHROPIC = _SHARED | {"allOf", "default", "definitions"}


def openai_complaint(body: dict[str, Any]) -> str | None:
    wanted = body.get("response_format", {})
    if wanted.get("type") == "json_object" and "json" not in str(body["messages"]).lower():
        return "'messages' must contain the word 'json' to use 'response_format' 'json_object'."
    if wanted.get("type") != "json_schema":
        return None
    schema, is_strict = wanted["json_schema"]["schema"], wanted["json_schema"].get("strict")
    why = None
    if schema.get("type") != "object":
        why = "the root must be of type object"
    elif is_strict:
        nodes = list(_nodes(schema))
        why = _misfit(nodes, _OPENAI)
        if any(set(node.get("properties", ())) != set(node.get("required", ())) for node in nodes):
            why = "'required' must include every key in properties"
    return why and f"Invalid schema for response_format: {why}."


def anthropic_complaint(body: dict[str, Any]) -> str | None:
    if not all(turn["content"] for turn in body["messages"]):
        return "messages: text content blocks must be non-empty"
    if not (wanted := body.get("output_config", {}).get("format")):
        return None
    nodes = list(_nodes(wanted["schema"]))
    why = _misfit(nodes, _ANTHROPIC)
    if sum(len(node.get("properties", ())) - len(node.get("required", ())) for node in nodes) > 24:
        why = "too many optional parameters"
    if sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes) > 16:
        why = "too many parameters with union types"
    return why and f"output_config.format.schema: {why}."


def _misfit(nodes: list[dict[str, Any]], allowed: set[str]) -> str | None:
    for node in nodes:
        if unknown := node.keys() - allowed:
            return f"{min(unknown)!r} is not permitted"
        if not node.keys() & {"type", "anyOf", "$ref"}:
            return "a schema must have a 'type' key"
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            return "'additionalProperties' must be false"
        if node.get("type") == "array" and "items" not in node:
            return "an array's schema is missing items"
    return None


def _nodes(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield node
    inner = [*node.get("properties", {}).values(), *node.get("$defs", {}).values()]
    for child in [*inner, *node.get("anyOf", ()), *([node["items"]] if "items" in node else ())]:
        yield from _nodes(child)

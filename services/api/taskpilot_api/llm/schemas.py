"""The JSON Schema of a reply, in the forms that providers take."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec

Schema = dict[str, Any]

WRAPPER = "value"

_MAX_NODES, _MAX_DEPTH = 1000, 10
_DEFINITIONS = ("$defs", "definitions")
_UNSAID = {*_DEFINITIONS, "$schema", "$id", "$comment", "title", "default"}
_TOLD = {"description", "type", "enum", "const", "items", "anyOf", "oneOf"}
_TOLD |= {"properties", "required", "additionalProperties"}
# Leaving out any of these could forbid a reply that the schema allows.
_BEYOND = {"allOf", "if", "prefixItems", "patternProperties", "dependentSchemas", "dependencies"}
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}


class Format(NamedTuple):
    schema: Schema
    """As it was written, but always for an object."""
    closed: Schema | None
    """In the small part of JSON Schema that providers enforce, if that can say it."""
    has_optional: bool
    is_wrapped: bool
    is_users: bool
    """The instructions cannot have explained it."""

    @property
    def text(self) -> str:
        return msgspec.json.encode(self.schema).decode()


class _BeyondError(Exception):
    """Strict modes cannot express this schema."""


@cache
def format_of(shape: type) -> Format:
    """A field that has a default is asked for all the same, as OpenAI's strict mode requires."""
    schema = msgspec.json.schema(shape)
    for definition in schema.get("$defs", {}).values():
        if "properties" in definition:
            definition["required"] = list(definition["properties"])
    form = format_for(schema)
    return form._replace(schema=form.closed or form.schema, is_users=False)


def format_for(schema: Schema) -> Format:
    closer = _Closer(schema)
    try:
        closed = closer.close(schema, 1)
    except _BeyondError:
        closed = None
    is_wrapped = (closed or schema).get("type") != "object"
    if is_wrapped:
        moved = _repointed(schema)
        shared = {key: moved.pop(key) for key in (*_DEFINITIONS, "$schema", "$id") if key in moved}
        schema, closed = _wrapped(moved) | shared, closed and _wrapped(closed)
    elif closed and "type" not in schema:
        schema = schema | {"type": "object"}
    return Format(schema, closed, closer.has_optional, is_wrapped, is_users=True)


def _wrapped(schema: Schema) -> Schema:
    return {
        "type": "object",
        "properties": {WRAPPER: schema},
        "required": [WRAPPER],
        "additionalProperties": False,
    }


def _repointed(node: Any) -> Any:
    """A copy whose references hold once it is wrapped, with its definitions left at the top."""
    if isinstance(node, list):
        return [_repointed(item) for item in node]
    if not isinstance(node, dict):
        return node
    copy = {key: _repointed(value) for key, value in node.items()}
    if isinstance(pointer := node.get("$ref"), str):
        start, _, path = pointer.partition("/")
        if start == "#" and not path.startswith(_DEFINITIONS):
            copy["$ref"] = f"#/properties/{WRAPPER}{pointer[1:]}"
    return copy


class _Closer:
    """Writes references out in place, closes objects, and puts other rules into descriptions."""

    def __init__(self, root: Schema) -> None:
        self._root = root
        self._nodes = 0
        self.has_optional = False

    def close(self, node: Any, depth: int) -> Schema:
        self._nodes += 1
        if not isinstance(node, dict) or self._nodes > _MAX_NODES or depth > _MAX_DEPTH:
            raise _BeyondError
        node = self._resolved(node)
        if _BEYOND & node.keys():
            raise _BeyondError
        closed = dict(self._structure(node, depth))
        rules = [
            f"{key}: {msgspec.json.encode(value).decode()}"
            for key, value in node.items()
            if key not in _TOLD and key not in _UNSAID
        ]
        if words := "; ".join(filter(None, [node.get("description"), *rules])):
            closed["description"] = words
        return closed

    def _resolved(self, node: Schema) -> Schema:
        for _ in range(_MAX_DEPTH):
            if "$ref" not in node:
                return node
            start, *path = str(node["$ref"]).split("/")
            target: Any = self._root if start == "#" else None
            for key in path:
                target = target.get(key) if isinstance(target, dict) else None
            beside = {key: value for key, value in node.items() if key != "$ref"}
            if not isinstance(target, dict) or beside.keys() & _TOLD - {"description", "type"}:
                break
            node = target | beside
        raise _BeyondError

    def _structure(self, node: Schema, depth: int) -> Iterator[tuple[str, Any]]:
        if options := node.get("anyOf") or node.get("oneOf"):
            if node.keys() & {"properties", "items"}:
                raise _BeyondError
            yield "anyOf", [self.close(option, depth + 1) for option in options]
        elif values := [node["const"]] if "const" in node else node.get("enum"):
            yield from _choice(values).items()
        elif isinstance(kind := node.get("type"), list):
            bare = {key: node[key] for key in node.keys() & _TOLD - {"description"}}
            yield "anyOf", [self.close(bare | {"type": one}, depth + 1) for one in kind]
        elif not kind:
            raise _BeyondError
        else:
            yield "type", kind
            if kind == "array":
                yield "items", self.close(node.get("items"), depth + 1)
            if kind == "object":
                yield from self._fields(node, depth)

    def _fields(self, node: Schema, depth: int) -> Iterator[tuple[str, Any]]:
        fields, required = node.get("properties", {}), node.get("required", [])
        is_open = node.get("additionalProperties", not fields) is not False
        if is_open or not set(required) <= fields.keys():
            raise _BeyondError
        self.has_optional |= len(set(required)) < len(fields)
        yield "properties", {name: self.close(one, depth + 1) for name, one in fields.items()}
        yield "required", required
        yield "additionalProperties", False


def _choice(values: list[Any]) -> Schema:
    by_type: dict[str, list[Any]] = {}
    for value in values:
        if type(value) not in _TYPES:
            raise _BeyondError
        by_type.setdefault(_TYPES[type(value)], []).append(value)
    options: list[Schema] = [
        {"type": kind} if kind == "null" else {"type": kind, "enum": some}
        for kind, some in by_type.items()
    ]
    return options[0] if len(options) == 1 else {"anyOf": options}

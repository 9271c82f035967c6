"""Between a user's schema and a reply that is free to say "the page does not have that"."""

from typing import Any

from taskpilot_api.writing.schemas import Schema, UserSchema


def asked(schema: Any, may_be_null: bool = True) -> Schema:
    """Only the shape. Held to `required`, a pattern or a minimum, a model would have to invent."""
    schema = _flat(schema)
    null = [None] * may_be_null
    if "const" in schema or "enum" in schema:
        values = [schema["const"]] if "const" in schema else schema["enum"]
        return {"enum": [value for value in values if value is not None] + null}
    if options := _options(schema):
        kept = [asked(one, False) for one in options if _flat(one).get("type") != "null"]
        return {"anyOf": kept + [{"type": "null"}] * may_be_null}
    shape: Schema = {}
    if properties := schema.get("properties"):
        fields = {name: asked(inner) for name, inner in properties.items()}
        shape = {"type": "object", "properties": fields, "required": list(fields)}
        shape["additionalProperties"] = bool(schema.get("additionalProperties"))
    elif isinstance(schema.get("items"), dict) and "prefixItems" not in schema:
        return {"type": "array", "items": asked(schema["items"], False)}
    kinds = schema.get("type") or shape.get("type", [])
    kinds = [kind for kind in ([kinds] if isinstance(kinds, str) else kinds) if kind != "null"]
    if kinds:
        shape["type"] = kinds + ["null"] * may_be_null if may_be_null or kinds[1:] else kinds[0]
    return shape


def pruned(value: Any) -> Any:
    """Without what the page does not have. It is None if that is everything."""
    if isinstance(value, dict):
        fields = {name: one for name, inner in value.items() if (one := pruned(inner)) is not None}
        return fields or None
    if isinstance(value, list):
        return [one for inner in value if (one := pruned(inner)) is not None] or None
    return value.strip() or None if isinstance(value, str) else value


def completed(value: Any, schema: Any, whole: UserSchema) -> Any:
    """In the schema's order, with null or an empty list wherever it allows one for a gap."""
    schema = _flat(schema)
    if options := _options(schema):
        tries = (completed(value, option, whole) for option in options)
        return next((one for one in tries if whole.allows(one, schema)), value)
    if isinstance(value, list):
        return [completed(one, schema.get("items"), whole) for one in value]
    if not isinstance(value, dict):
        return value
    fields = {}
    for name, inner in schema.get("properties", {}).items():
        if name in value:
            fields[name] = completed(value[name], inner, whole)
            continue
        blanks: list[Any] = [None]
        if name in schema.get("required", ()):
            blanks += [[], completed({}, inner, whole)]
        if allowed := [blank for blank in blanks if whole.allows(blank, inner)]:
            fields[name] = allowed[0]
    return fields | {name: one for name, one in value.items() if name not in fields}


def _options(schema: Schema) -> list[Any]:
    is_plain = schema.keys() & {"type", "properties", "items"}
    return [] if is_plain else schema.get("anyOf") or schema.get("oneOf") or []


def _flat(schema: Any) -> Schema:
    """With its `allOf` taken in."""
    if not isinstance(schema, dict):
        return {}
    flat = {key: value for key, value in schema.items() if key != "allOf"}
    for member in map(_flat, schema.get("allOf", ())):
        properties = member.get("properties", {}) | flat.get("properties", {})
        required = [*member.get("required", ()), *flat.get("required", ())]
        flat = (
            member | flat | ({"properties": properties, "required": required} if properties else {})
        )
    return flat

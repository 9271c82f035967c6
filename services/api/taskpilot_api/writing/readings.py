"""What a model says that one part of a page holds, held against the schema and the text."""

import re
from typing import Any

import msgspec

from taskpilot_api.llm.prompt import UnusableReplyError
from taskpilot_api.wording import quoted
from taskpilot_api.writing.merging import Path, leaves
from taskpilot_api.writing.schemas import Schema, UserSchema
from taskpilot_api.writing.shapes import asked, pruned
from taskpilot_api.writing.source import Source

_CANNOT_BE_WORKED_OUT = re.compile(r"\S+@\S+|https?://\S+|\d{5,}")
_ISO_DATE = re.compile(r"(\d{4})-\d\d-(\d\d)")


class Derived(msgspec.Struct):
    value: str
    quote: str


class Reading(msgspec.Struct):
    data: Any
    derived: list[Derived] = []


def reply_shape(schema: UserSchema) -> Schema:
    derived = _object(value={"type": "string"}, quote={"type": "string"})
    return _object(data=asked(schema.inlined), derived={"type": "array", "items": derived})


def _object(**fields: Schema) -> Schema:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **closed}


def checked(schema: UserSchema, source: Source, reply: Any) -> tuple[Any, list[str]]:
    """The data without its gaps, and the fields whose values were worked out."""
    try:
        reading = msgspec.convert(reply, Reading)
    except msgspec.ValidationError as error:
        raise UnusableReplyError(f"It did not fit the schema: {error}.") from None
    if (data := pruned(reading.data)) is None:
        return None, []
    if fault := schema.fault_in(data, is_whole=False):
        cause = f"at {fault.json_path}, {fault.message[-200:]}"
        raise UnusableReplyError(f"The data does not fit the schema: {cause}.")
    backed = Source("\n".join(one.value for one in reading.derived if source.has_quote(one.quote)))
    derived = []
    for path, leaf in leaves(data):
        if isinstance(leaf, bool) or leaf in schema.choices or _is_copied(leaf, source):
            continue
        codes = _CANNOT_BE_WORKED_OUT.findall(leaf) if isinstance(leaf, str) else []
        if not backed.has(leaf) or not all(map(source.has, codes)):
            raise UnusableReplyError(
                f"The page does not have {quoted(str(leaf), 60)}, given for {name_of(path)}. "
                "A value must be copied, or be in `derived` with its quote, or be null."
            )
        derived.append(name_of(path))
    return data, derived


def _is_copied(leaf: str | float, source: Source) -> bool:
    if isinstance(leaf, str) and (date := _ISO_DATE.fullmatch(leaf)):
        return all(source.has(int(number)) for number in date.groups())
    return source.has(leaf)


def name_of(path: Path) -> str:
    return ".".join(key for key in path if isinstance(key, str)) or "the value"

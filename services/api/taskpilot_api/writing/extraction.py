"""A page as JSON that fits a user's schema, with nothing in it that the page does not have."""

import asyncio
import re
from functools import partial, reduce
from operator import getitem
from typing import Any, NamedTuple, cast

import msgspec

from taskpilot.values import Table, Text, Value
from taskpilot_api.errors import StepError
from taskpilot_api.llm.prompt import Prompt, UnusableReplyError
from taskpilot_api.runs.consulting import Consultant
from taskpilot_api.tokens import estimate_tokens
from taskpilot_api.wording import listed, quoted
from taskpilot_api.writing.merging import Conflict, leaves, merged
from taskpilot_api.writing.parts import Part, cut
from taskpilot_api.writing.prompts import FENCED, each, fenced, require_room, shown
from taskpilot_api.writing.readings import checked, name_of, reply_shape
from taskpilot_api.writing.schemas import Schema, UserSchema
from taskpilot_api.writing.shapes import asked, completed
from taskpilot_api.writing.source import Source

_PURPOSE = "Reading into JSON"
_EXTRACTING = (
    "Read a web page into `data`, as the user's JSON Schema describes. Copy values as the page has"
    " them, and give every item of a list, in order. Where the text does not have a value, give"
    " null, even if the schema requires it: never guess. List in `derived` each value that you"
    " worked out or reworded instead of copying, with a word-for-word quote that it rests on."
    " Given a part of the page, read only that part, and an item that runs on into it." + FENCED
)
_SETTLING = (
    "Parts of a web page gave different values for the same fields. For each field in turn, put in"
    " `choices` the number of the value that the user's schema asks for, or null if the page leaves"
    " that in doubt." + FENCED
)
# The JSON of a list is longer than its text, and models write far less at once than they read.
_MOST_LIST_TOKENS, _MOST_OUTPUT_TOKENS, _USUAL_OUTPUT_TOKENS = 2_000, 8_000, 300
_WANTS_LINKS = re.compile(r"url|\buri\b|link|href|website|homepage", re.IGNORECASE)
_CONTEXT = 150


class Choices(msgspec.Struct):
    choices: list[int | None]


class Extraction(NamedTuple):
    value: Value
    parts: int
    derived: list[str]
    """The fields in which a value was worked out, and so could be checked only by its quote."""


def wants_links(schema: Schema, instructions: str | None) -> bool:
    said = {key: value for key, value in schema.items() if key not in ("$schema", "$id")}
    return bool(_WANTS_LINKS.search(f"{said} {instructions}"))


async def extract(
    model: Consultant, given: Schema, instructions: str | None, text: str, language: str
) -> Extraction:
    schema = await asyncio.to_thread(UserSchema, given)
    shape = reply_shape(schema)
    has_list = any(leaf == "array" for _, leaf in leaves(asked(schema.inlined)))
    most = min(model.part_tokens, _MOST_LIST_TOKENS) if has_list else model.part_tokens
    parts = await asyncio.to_thread(cut, text, most, language)
    wish = f"The schema: {_json(given)}\nThe user says: {instructions or 'nothing more'}"
    prompts = [
        Prompt(_PURPOSE, _EXTRACTING, f"{shown(parts, at)}\n\n{wish}", _room_for(part))
        for at, part in enumerate(parts)
    ]
    written = max(estimate_tokens(text) * has_list // 2, _USUAL_OUTPUT_TOKENS * len(parts))
    require_room(model, prompts, written)

    async def read(at: int) -> tuple[Any, list[str]]:
        source = Source(f"{parts[at].before}\n{parts[at].text}")
        return await model.ask_json(prompts[at], shape, partial(checked, schema, source))

    readings = await each(range(len(parts)), read)
    data = None
    for part, (found, _) in zip(parts, readings, strict=True):
        data = merged(data, found, Source(part.before))
    if data is None:
        raise StepError("not_found", "This page has nothing of what the schema asks for.")
    data = completed(await _settled(model, data, text, wish), schema.inlined, schema)
    if fault := schema.fault_in(data, is_whole=True):
        cause = f"at {fault.json_path}, {fault.message[-200:]}"
        raise StepError("not_found", f"This page does not have what the schema requires: {cause}.")
    derived = dict.fromkeys(name for _, names in readings for name in names)
    return Extraction(_as_value(data), len(parts), list(derived))


def _room_for(part: Part) -> int:
    return min(1000 + 4 * estimate_tokens(part.text), _MOST_OUTPUT_TOKENS)


async def _settled(model: Consultant, data: Any, text: str, wish: str) -> Any:
    """With one value for each that the parts disagree on, chosen in the light of the others."""
    root = [data]
    conflicts = [(path, one) for path, one in leaves(root) if isinstance(one, Conflict)]
    if not conflicts:
        return data
    lines = []
    for path, conflict in conflicts:
        lines.append(f"Field {name_of(path)}:")
        for number, value in enumerate(conflict.values, 1):
            near = re.search(re.escape(str(value)), text, re.IGNORECASE)
            around = text[max(near.start() - _CONTEXT, 0) : near.end() + _CONTEXT] if near else ""
            lines.append(f"{number}. {_json(value)}, found in: {_json(around)}")

    def take(reply: Choices) -> list[int | None]:
        if len(reply.choices) != len(conflicts):
            raise UnusableReplyError(f"There must be {len(conflicts)} choices.")
        return reply.choices

    content = fenced("\n".join(lines)) + f"\n\n{wish}"
    choices = await model.ask(Prompt(_PURPOSE, _SETTLING, content), Choices, take)
    for (path, conflict), choice in zip(conflicts, choices, strict=True):
        if not choice or not 0 < choice <= len(conflict.values):
            values = listed(quoted(str(value), 40) for value in conflict.values[:4])
            message = f"The page gives {values} for {name_of(path)}; say which is meant."
            raise StepError("ambiguous", message)
        reduce(getitem, path[:-1], cast(Any, root))[path[-1]] = conflict.values[choice - 1]
    return root[0]


def _as_value(data: Any) -> Value:
    """A list of flat objects is a table, even as the one field of an object."""
    rows = next(iter(data.values())) if isinstance(data, dict) and len(data) == 1 else data
    is_flat = isinstance(rows, list) and all(
        isinstance(row, dict) and not any(isinstance(cell, dict | list) for cell in row.values())
        for row in rows
    )
    if not is_flat:
        return Text(msgspec.json.format(_json(data)), False, data)
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return Table(columns, [[_cell(row.get(name)) for name in columns] for row in rows], data)


def _cell(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else _json(value)


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()

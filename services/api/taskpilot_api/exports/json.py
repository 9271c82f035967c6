"""JSON: a table is a list of objects keyed by column, and text is `{"text": ...}`."""

import msgspec

from taskpilot.values import Table, Value


def render(value: Value) -> bytes:
    content = (
        [dict(zip(value.columns, row, strict=True)) for row in value.rows]
        if isinstance(value, Table)
        else {"text": value.text}
    )
    return msgspec.json.format(msgspec.json.encode(content)) + b"\n"

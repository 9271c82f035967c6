"""JSON: a table is a list of objects keyed by column, and text is `{"text": ...}`.

What was read to a user's schema keeps its own shape and types.
"""

import msgspec

from taskpilot.values import Table, Value


def render(value: Value) -> bytes:
    content = (
        value.data
        if value.data is not None
        else (
            [dict(zip(value.columns, row, strict=True)) for row in value.rows]
            if isinstance(value, Table)
            else {"text": value.text}
        )
    )
    return msgspec.json.format(msgspec.json.encode(content)) + b"\n"

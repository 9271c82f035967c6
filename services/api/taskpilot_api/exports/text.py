"""Plain text. A table is tab-separated, so that it pastes into cells."""

from taskpilot.values import Table, Value
from taskpilot_api.exports.delimited import render_tsv


def render(value: Value) -> bytes:
    if not isinstance(value, Table):
        return f"{value.text}\n".encode()
    return render_tsv(value).replace(b"\r\n", b"\n")

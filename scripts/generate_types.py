"""Write the extension's TypeScript contracts from the Python ones; `--check` only compares."""

import subprocess
import sys
from pathlib import Path
from typing import Any

import msgspec

from taskpilot import (
    consent,
    devices,
    errors,
    facts,
    memory,
    picking,
    protocol,
    recordings,
    runs,
    series,
)

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "extension/src/common/contracts.ts"
BANNER = "// Generated from sdk/taskpilot by scripts/generate_types.py. Do not edit.\n"

TYPES: dict[str, Any] = {
    "ServerMessage": protocol.ServerMessage,
    "DeviceMessage": protocol.DeviceMessage,
    "HttpBody": runs.Run
    | runs.RunRequest
    | runs.RunSummary
    | consent.ApprovalAnswer
    | runs.Choice
    | series.Series
    | series.SeriesRequest
    | series.Resumption
    | devices.PairingRequest
    | devices.Pairing
    | facts.PageSurvey
    | picking.PageView
    | picking.Candidate
    | memory.Memories
    | recordings.Keeping
    | recordings.Line
    | errors.Problem,
}
CONSTANTS = {
    "PROTOCOL_VERSION": protocol.PROTOCOL_VERSION,
    "MAX_MESSAGE_BYTES": protocol.MAX_MESSAGE_BYTES,
    "CLOSE_UNPAIRED": protocol.CLOSE_UNPAIRED,
    "CLOSE_WRONG_VERSION": protocol.CLOSE_WRONG_VERSION,
    "MAX_COMMAND_LENGTH": runs.MAX_COMMAND_LENGTH,
    "MAX_NOTE_LENGTH": memory.MAX_NOTE_LENGTH,
    "MASK": f'"{runs.MASK}"',
    "OWN_BROWSER": f'"{devices.OWN_BROWSER}"',
    "MAX_ATTACHED_BYTES": runs.MAX_ATTACHED_BYTES,
    "MAX_ROW_FILE_BYTES": series.MAX_ROW_FILE_BYTES,
    "MAX_GESTURES": recordings.MAX_GESTURES,
    "MAX_RECORDED_BYTES": recordings.MAX_RECORDED_BYTES,
    "MAX_RECORDED_MINUTES": recordings.MAX_RECORDED_MINUTES,
    "COMMITTING_WORDS": f"/{consent.COMMITTING_WORDS}/",
}


def with_draft_7_tuples(node: Any) -> Any:
    """The generator reads a tuple's members from `items`, as JSON Schema did before 2020."""
    if isinstance(node, list):
        return [with_draft_7_tuples(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: with_draft_7_tuples(value) for key, value in node.items()}
    if "prefixItems" in node:
        members = node.pop("prefixItems")
        node |= {"items": members, "maxItems": len(members)}
    return node


def typescript() -> str:
    unions = []
    definitions: dict[str, Any] = {}
    for name, union in TYPES.items():
        members, found = msgspec.json.schema_components(union.__args__)
        unions.append({"title": name, "anyOf": list(members)})
        definitions |= found
    schema = with_draft_7_tuples({"title": "Contract", "anyOf": unions, "$defs": definitions})
    options = ["--bannerComment=", "--no-additionalProperties", "--maxItems=10"]
    types = subprocess.check_output(
        [ROOT / "node_modules/.bin/json2ts", *options], input=msgspec.json.encode(schema)
    )
    constants = "".join(f"export const {name} = {value};\n" for name, value in CONSTANTS.items())
    return f"{BANNER}\n{constants}\n{types.decode()}"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(typescript(), "utf-8")
    elif TARGET.read_text("utf-8") != typescript():
        sys.exit(f"{TARGET.name} is stale. Run: .venv/bin/python scripts/generate_types.py")

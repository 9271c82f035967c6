"""A profile's file: a JSON object of names and values."""

import json
from typing import Any

from taskpilot.series import RowFile
from taskpilot_api.sheets.delimited import text_of
from taskpilot_api.sheets.sheet import SheetError, heading_key
from taskpilot_api.wording import quoted


def details_in(file: RowFile) -> dict[str, str]:
    def without_clashes(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen: dict[str, Any] = {}
        for key, value in pairs:
            if seen.setdefault(heading_key(key), value) != value:
                raise SheetError(f"{file.name} gives {quoted(key)} twice; keep one.")
        return dict(pairs)

    wanted = f"{file.name} must be a JSON object of names and values"
    try:
        # A number is kept as it was written, since it is a postcode or a phone number.
        found = json.loads(
            text_of(file.name, file.content),
            object_pairs_hook=without_clashes,
            parse_int=str,
            parse_float=lambda text: text.removesuffix(".0"),
        )
    except json.JSONDecodeError as error:
        raise SheetError(f"{wanted}: {error.msg.lower()}, at line {error.lineno}.") from None
    except RecursionError:
        raise SheetError(f"{wanted}, and is nested too deeply.") from None
    if not isinstance(found, dict):
        raise SheetError(f'{wanted}, as in {{"name": "Ada Byron"}}.')
    for key, value in found.items():
        if not isinstance(value, str | None):
            raise SheetError(f"{wanted}, but {quoted(key)} is not text.")
    details = {key.strip(): value.strip() for key, value in found.items() if value is not None}
    try:
        json.dumps(details, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise SheetError(f"{wanted}, but holds half of a surrogate pair.") from None
    return details

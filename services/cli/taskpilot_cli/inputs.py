"""What the commands are given, checked before anything is started."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import msgspec

from taskpilot.plan import Budget
from taskpilot.runs import MAX_ATTACHED_BYTES, Attachment, RunRequest
from taskpilot.series import MAX_ROW_FILE_BYTES, RowFile
from taskpilot_api.errors import PlanError, ServiceError
from taskpilot_api.planning.command import check_command
from taskpilot_cli.errors import WrongCallError


def read_request(arguments: Namespace) -> RunRequest:
    """All that `run` asks for but the address."""
    if not all(map(os.environ.get, arguments.secret)):
        # What was typed is not repeated, in case it was the secret itself.
        raise WrongCallError("--secret must name an environment variable that is set.")
    if arguments.each and arguments.urls:
        raise WrongCallError("--each takes --url, which can name a column, as in --url '{Link}'.")
    if arguments.resend and not arguments.each:
        raise WrongCallError("--resend needs --each.")
    if arguments.sheet and not (arguments.each or arguments.urls):
        raise WrongCallError("--sheet needs --each or --urls.")
    if arguments.out.exists() and not arguments.out.is_dir():
        raise WrongCallError(f"--out names {arguments.out}, which is not a folder.")
    return RunRequest(
        command=arguments.command,
        approve_all=arguments.yes,
        show=arguments.show,
        profile=arguments.profile and read_profile(arguments.profile),
        secrets={name: os.environ[name] for name in arguments.secret},
        attachments=_attachments(arguments.attach),
        budget=_budget(arguments),
        model=arguments.model,
        schema=arguments.schema and _read_schema(arguments.schema),
        agent=arguments.agent,
        values=_values(arguments.set),
        fresh=arguments.fresh,
    )


def _budget(arguments: Namespace) -> Budget:
    limits = {"tokens": arguments.max_tokens, "dollars": arguments.max_cost}
    try:
        return msgspec.convert({name: at for name, at in limits.items() if at is not None}, Budget)
    except msgspec.ValidationError as error:
        raise WrongCallError(f"--max-tokens or --max-cost is out of range: {error}.") from None


def _values(assignments: list[str]) -> dict[str, str]:
    parts = [one.partition("=") for one in assignments]
    if not all(name.strip() and sign for name, sign, _ in parts):
        raise WrongCallError("--set takes a name and a value, as in --set City=Oslo.")
    return {name.strip(): value for name, _, value in parts}


def _read_schema(file: Path) -> dict[str, Any]:
    try:
        schema = json.loads(read_file(file).content)
    except (ValueError, RecursionError) as error:
        raise WrongCallError(f"{file} is not valid JSON: {error}.") from None
    if not isinstance(schema, dict):
        raise WrongCallError(f"{file} is not a JSON Schema, which is an object.")
    return schema


def _attachments(files: list[Path]) -> list[Attachment]:
    if not files:
        return []
    from mimetypes import guess_type

    for file in files:
        if not file.is_file():
            raise WrongCallError(f"--attach names {file}, which is not a file.")
    if sum(file.stat().st_size for file in files) > MAX_ATTACHED_BYTES:
        raise WrongCallError(f"--attach is over the limit of {MAX_ATTACHED_BYTES // 2**20} MB.")
    return [Attachment(file.name, guess_type(file)[0] or "", file.read_bytes()) for file in files]


def read_file(file: Path, sheet: str | None = None) -> RowFile:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_ROW_FILE_BYTES + 1)
    except OSError as error:
        raise WrongCallError(f"{file} cannot be read: {error.strerror}.") from None
    if len(content) > MAX_ROW_FILE_BYTES:
        raise WrongCallError(f"{file} is over the limit of {MAX_ROW_FILE_BYTES // 2**20} MB.")
    return RowFile(os.fsencode(file.name).decode(errors="replace"), content, sheet)


def read_addresses(file: Path, sheet: str | None) -> list[str]:
    from taskpilot_api.sheets.addresses import addresses_in

    try:
        addresses, notes = addresses_in(read_file(file, sheet))
    except ServiceError as error:
        raise WrongCallError(str(error)) from None
    for note in notes:
        print(f"taskpilot: {note}", file=sys.stderr)
    return addresses


def read_profile(file: Path) -> dict[str, str]:
    from taskpilot_api.sheets.details import details_in

    try:
        return details_in(read_file(file))
    except ServiceError as error:
        raise WrongCallError(str(error)) from None


def check_sentence(sentence: str) -> None:
    try:
        check_command(sentence)
    except PlanError as error:
        raise WrongCallError(str(error)) from None

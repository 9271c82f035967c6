"""What the commands are given, checked before anything is started."""

import os
from argparse import Namespace
from pathlib import Path

import msgspec

from taskpilot.runs import MAX_ATTACHED_BYTES, Attachment, RunRequest
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.command import check_command
from taskpilot_cli.errors import WrongCallError

MAX_FILE_BYTES = 20 * 2**20


def read_request(arguments: Namespace) -> RunRequest:
    """All that `run` asks for but the address."""
    if not all(map(os.environ.get, arguments.secret)):
        # What was typed is not repeated, in case it was the secret itself.
        raise WrongCallError("--secret must name an environment variable that is set.")
    if arguments.out.exists() and not arguments.out.is_dir():
        raise WrongCallError(f"--out names {arguments.out}, which is not a folder.")
    return RunRequest(
        command=arguments.command,
        approve_all=arguments.yes,
        show=arguments.show,
        profile=arguments.profile and read_profile(arguments.profile),
        secrets={name: os.environ[name] for name in arguments.secret},
        attachments=_attachments(arguments.attach),
    )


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


def read_addresses(file: Path) -> list[str]:
    """One address a line. Blank lines and lines that start with # are passed over."""
    lines = (line.strip().strip('"') for line in _read(file).splitlines())
    addresses = [line for line in lines if line and not line.startswith("#")]
    if not addresses:
        raise WrongCallError(f"{file} holds no addresses.")
    return addresses


def read_profile(file: Path) -> dict[str, str]:
    try:
        details = msgspec.json.decode(_read(file), type=dict[str, str | int | None])
    except msgspec.DecodeError as error:
        raise WrongCallError(
            f"{file} must be a JSON object of names and values: {error}."
        ) from None
    return {name: str(value) for name, value in details.items() if value is not None}


def _read(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise WrongCallError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise WrongCallError(f"{file} is not UTF-8 text; save it as UTF-8.") from None
    if len(text) > MAX_FILE_BYTES:
        raise WrongCallError(f"{file} is over the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return text


def check_sentence(sentence: str) -> None:
    try:
        check_command(sentence)
    except PlanError as error:
        raise WrongCallError(str(error)) from None

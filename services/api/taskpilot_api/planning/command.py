"""What any sentence must be before a planner sees it."""

from taskpilot.runs import MAX_COMMAND_LENGTH
from taskpilot_api.errors import PlanError

EXAMPLE = "“export the table to CSV”"


def check_command(command: str) -> None:
    if not command.strip():
        raise PlanError(f"The command is empty; say what to do, as in {EXAMPLE}.")
    if len(command) > MAX_COMMAND_LENGTH:
        raise PlanError(f"The command is over the limit of {MAX_COMMAND_LENGTH:,} characters.")
    if any("\ud800" <= character <= "\udfff" for character in command):
        raise PlanError("The command is not valid UTF-8.")

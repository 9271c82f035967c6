"""The rule planner. It plans a sentence only when it accounts for every word."""

from parsy import ParseError

from taskpilot.plan import ActionPlan
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.assembly import assemble
from taskpilot_api.planning.command import EXAMPLE, check_command
from taskpilot_api.planning.grammar.sentence import sentence
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.validation import validated
from taskpilot_api.wording import quoted


def plan_by_rules(command: str) -> ActionPlan:
    check_command(command)
    tokens = tokenize(command)
    try:
        parts = sentence.parse(tokens)
    except ParseError as error:
        rest = " ".join(piece.text for piece in tokens[error.index :]).replace(" ,", ",")
        where = f"does not understand {quoted(rest)}" if rest else "needs more to go on"
        raise PlanError(f"TaskPilot {where}; try a sentence such as {EXAMPLE}.") from None
    return validated(ActionPlan(tuple(assemble(parts))))

"""The rule planner. It plans a sentence only when it accounts for every word."""

from parsy import ParseError

from taskpilot.plan import ActionPlan
from taskpilot_api.errors import DeclinedError
from taskpilot_api.planning.assembly import assemble
from taskpilot_api.planning.command import EXAMPLE, check_command
from taskpilot_api.planning.grammar.clauses import FREE_TEXT
from taskpilot_api.planning.grammar.context import resolved
from taskpilot_api.planning.grammar.sentence import sentence
from taskpilot_api.planning.grammar.spans import typed
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.readings import with_rows_read
from taskpilot_api.planning.validation import validated
from taskpilot_api.wording import quoted

_USE_QUOTES = "put names and values in quotation marks to have them taken literally"
FOLLOW_EXAMPLE = f"try a sentence such as {EXAMPLE}"


def plan_by_rules(command: str) -> ActionPlan:
    check_command(command)
    tokens = tokenize(command)
    try:
        parts = sentence.parse(tokens)
    except ParseError as error:
        rest = typed(tokens[error.index :])
        where = f"does not understand {quoted(rest)}" if rest else "needs more to go on"
        advice = _USE_QUOTES if rest and FREE_TEXT in error.expected else FOLLOW_EXAMPLE
        raise DeclinedError(f"TaskPilot {where}; {advice}.") from None
    return validated(ActionPlan(tuple(assemble(with_rows_read(resolved(parts))))))

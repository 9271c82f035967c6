"""For example: "and accept the dialog", "and answer the prompt with Ada"."""

from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.context import Answer
from taskpilot_api.planning.grammar.free_text import value
from taskpilot_api.planning.grammar.spans import Span, ending
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

_window = phrase("dialog|dialogue|alert|prompt|popup|pop-up|dialog box|alert box|warning")
_dialog = phrase("the|any|its") >> (
    maybe("browser|confirm|confirmation") >> _window | phrase("confirmation")
)
_in_the_prompt = phrase("in the prompt|into the prompt|at the prompt|to the prompt")


def _reply(_: bool, span: Span) -> list[Answer] | None:
    text = value(span)
    return [Answer("accept", text)] if text else None


def _typed_reply(_: bool, span: Span) -> list[Answer] | None:
    text, is_for_prompt = ending(_in_the_prompt, span)
    return _reply(True, text) if is_for_prompt else None


_response = choice(
    {"accept|confirm|ok|approve|say yes to": "accept", "dismiss|cancel|decline|reject": "dismiss"}
)

clause = (
    rule(phrase("answer|reply to|respond to|fill|fill in") >> phrase("the prompt with"), _reply)
    | rule(phrase("type|enter|answer|put"), _typed_reply)
    | (_response << _dialog).map(lambda dialog: [Answer(dialog)])
)

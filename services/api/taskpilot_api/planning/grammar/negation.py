"""For example: "but don't send it", "without saving", "do not click Pay"."""

from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.context import Forbidden
from taskpilot_api.planning.grammar.lists import each, split
from taskpilot_api.planning.grammar.spans import Span, after, before, starting, whole
from taskpilot_api.planning.grammar.targets import target
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

_not = maybe("but") >> maybe("please") >> phrase("don't|dont|do not|never|without|no need to")
_yet = phrase("yet|just yet|for now|afterwards")
_or = phrase("or|, or|nor")
_clicking = phrase("click|clicking|press|pressing|hit|hitting|tap|tapping|push") << maybe("on")
_anything = phrase("anything|any button|any buttons")
_committing = (
    maybe("actually")
    >> choice(
        {
            "submit|submitting": "submit",
            "send|sending": "send",
            "save|saving": "save",
            "pay|paying": "pay",
            "post|posting": "post",
            "publish|publishing": "publish",
            "confirm|confirming": "confirm",
            "continue|continuing": "continue",
            "search|searching": "search",
            "apply|applying": "apply",
            "log in|logging in": "log in",
            "sign in|signing in": "sign in",
        }
    )
    << maybe("it|this|that|anything|the form|this form|the message|the reply|the email|the changes")
)


def _forbidden(span: Span) -> Forbidden | None:
    if name := whole(_committing, span):
        return Forbidden(name)
    is_click, rest = starting(_clicking, span)
    if is_click and whole(_anything, rest):
        return Forbidden("")
    found = target(rest) if is_click else None
    return Forbidden(found.name or "") if found else None


def _negation(_: bool, span: Span) -> list[Forbidden] | None:
    first, *others = split(before(_yet, span), _or)
    verb = first[: len(first) - len(after(_clicking, first))]
    return each([first, *([*verb, *after(_clicking, other)] for other in others)], _forbidden)


clause = rule(_not, _negation)

"""For example: "type Ada in Name and 36 in Age", 'enter the username "ada"', "type hello"."""

from msgspec.structs import replace

from taskpilot.actions import Fill, Submit
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.assign import assignment, assignments, colon, is_container
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.context import within
from taskpilot_api.planning.grammar.lists import each, series, split
from taskpilot_api.planning.grammar.scopes import scoped
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    before,
    cuts,
    ending,
    is_capitalised,
    quoted_text,
    stands_out,
    starting,
    typed,
    whole,
)
from taskpilot_api.planning.grammar.targets import field
from taskpilot_api.planning.grammar.values import own, usual_field, value
from taskpilot_api.planning.grammar.words import choice, maybe, pause, phrase

_into = phrase("in|into|inside|as|for|under|on|to")
_the = phrase("the|my")
_with = phrase("with|using")
_lead_in = phrase("in|out") | pause
_both = phrase("in|into") >> phrase("both") >> maybe("the|of the")
_the_fields = phrase("in|into") >> phrase("the fields|the text fields|the boxes|the form")
_fields = phrase("fields|boxes|inputs|text fields|text boxes|textboxes")
_manner = phrase(
    "uppercase|upper case|lowercase|lower case|caps|capitals|capital letters|bold|italics|reverse"
    "|english|french|spanish|german|italian|chinese|japanese|python|javascript"
)
_CREDENTIALS = ("username", "password")


def _text_then_field(span: Span) -> list[Fill] | None:
    for text, _, place in cuts(_into, span):
        word = span[len(text)].word
        found = field(place, is_weak=word != "into" and _may_end_later(text, place))
        if not found or (word in ("on", "to") and not found.role):
            continue
        if is_container(place) or whole(_manner, place):
            return None
        if (entered := value(text, is_fenced=True)) is not None:
            return [Fill(value=entered, target=found)]
        if labelled := _labelled(text):
            return [replace(labelled, target=found)]
    return None


def _may_end_later(text: Span, place: Span) -> bool:
    """As in "made in Peru in Notes", but not "5 in Years in business"."""
    is_complete = len(text) == 1 and not text[0].word.isalpha()
    return not is_complete and any(cuts(_into, place))


def _labelled(span: Span) -> Fill | None:
    """As in 'the username "ada"', 'promo code X4' and 'my email'."""
    named = after(_the, span)
    if span[0].word == "my" and (stored := whole(own, named)):
        return Fill(value=stored, target=Target(typed(named)))
    label, last = before(colon, named[:-1]), named[-1:]
    if not label or not (quoted_text(last) is not None or ending(usual_field, label)[1]):
        return None
    # "Dress Code Rules" and "the code shown" only look like "the code 4471".
    if last[0].word.isalpha() and (
        is_capitalised(label) or not (stands_out(last) or label[-1].word in _CREDENTIALS)
    ):
        return None
    found, entered = field(label, is_weak=True), value(last)
    return Fill(value=entered, target=found) if found and entered is not None else None


def _entry(span: Span) -> list[Fill] | None:
    if fills := _text_then_field(span):
        return fills
    if labelled := _labelled(span):
        return [labelled]
    return assignment(span) if any(cuts(colon, span)) else None


def _own_details(span: Span) -> list[Fill] | None:
    """As in "my email and password", where "my" covers them all."""
    if not span or span[0].word != "my":
        return None
    return each(split(span), lambda piece: _labelled([span[0], *after(_the, piece)]))


def _in_both(span: Span) -> list[Fill] | None:
    for text, _, place in cuts(_both, span):
        label, is_plural = ending(_fields, place)
        named = field(label, is_weak=True) if label else Target(role="textbox")
        labelled = _labelled(text)
        entered = labelled.value if labelled else value(text, is_fenced=True)
        if is_plural and named and entered is not None:
            return [Fill(value=entered, target=replace(named, position=at)) for at in (1, 2)]
    return None


def _enter(takes_plain_words: bool, span: Span) -> list[Fill] | None:
    span = before(_the_fields, span)
    span = span if is_capitalised(span) else after(_lead_in, span)
    if fills := _in_both(span) or _own_details(span) or series(span, _entry):
        return fills
    for head, scope in scoped(span):
        if fills := series(head, _entry):
            return [within(fill, scope) for fill in fills]
    entered = value(span)
    if entered is None or any(cuts(_into, span)):
        return None
    is_datum = not isinstance(entered, str) or (len(span) == 1 and not span[0].word.isalpha())
    return [Fill(value=entered)] if is_datum or takes_plain_words else None


def _log_in(_: bool, span: Span) -> list[Fill | Submit] | None:
    fills = _own_details(span) or series(span, _entry) or []
    names = [(fill.target.name or "").lower() for fill in fills if fill.target]
    return [*fills, Submit()] if len(names) > 1 and "password" in names else None


def _log_in_as(_: bool, span: Span) -> list[Fill | Submit] | None:
    """As in "sign in as ada with password {{SHOP}}"."""
    is_with, rest = starting(_with, span[1:])
    user, secret = value(span[:1]), _labelled(rest) if is_with and rest else None
    if not isinstance(user, str) or not secret or secret.target != Target("password"):
        return None
    return [
        Fill(value=user, target=Target("email" if "@" in user else "username")),
        secret,
        Submit(),
    ]


_typing = choice({"type|tpye|tyep": True, "enter|put|write|paste|input|insert|key in": False})
_filling = phrase("fill|fill in|fill out|populate")

clause = (
    rule(_typing, _enter)
    | rule(_filling, lambda _, span: assignments(False, span) or _enter(False, span))
    | rule(phrase("log in|login|sign in|sign up|register") >> phrase("with|using"), _log_in)
    | rule(phrase("log in as|login as|sign in as"), _log_in_as)
)

# After "In the Name field," any verb of typing can be followed by plain words.
in_named_field = rule(_typing, lambda _, span: _enter(True, span))

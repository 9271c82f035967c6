"""For example: "choose Peru from Country", "select a, b and c"."""

from taskpilot.actions import Click, Fill
from taskpilot.targets import Target
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.click import path
from taskpilot_api.planning.grammar.dates import is_date
from taskpilot_api.planning.grammar.lists import each, items, series
from taskpilot_api.planning.grammar.scopes import scope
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
    whole,
)
from taskpilot_api.planning.grammar.targets import field, is_evident, is_owned, target
from taskpilot_api.planning.grammar.tick import boxes, ticked
from taskpilot_api.planning.grammar.values import Value, value
from taskpilot_api.planning.grammar.words import choice, maybe, ordinal, phrase

_from = phrase("from|in|for|as|under|on|with|using|to")
_option = phrase("option|value|choice")
_the_option = phrase("the option|option|the value") << maybe("called|named|labeled|labelled")
_on = phrase("on")
_attribute = phrase("size|colour|color|quantity|country|language|currency|priority|status")
_CLICKED = ("tab", "item", "menuitem", "button", "link")
_nothing = phrase("nothing")
_question = phrase("the question|question")
_answering = choice({"to|for|on": False, "with": True})


def _choice(span: Span, is_fenced: bool) -> Value | None:
    if is_date(span):
        return value(span)
    if quoted_text(span) is None and len(span) > 1:
        if span[0].word == "the" and whole(_option, span[-1:]) and not ordinal(span, 1).status:
            span = span[1:-1]
        elif stands_out(named := after(_the_option, span)) and not named[0].word.isdecimal():
            span = named
    if not span:
        return None
    if ordinal(span, 0).status and len(span) > 1 and not stands_out(span):
        return None
    if is_fenced:
        return value(span, is_fenced=True)
    label = span[1:] if span[0].word == "the" else span
    if is_capitalised(label) and (name := free_text.name(label)):
        return name
    return free_text.plain_value(span) or None


def _pair(span: Span) -> list[Fill] | None:
    for option, _, place in cuts(_from, span):
        word = span[len(option)].word
        within = scope(span[len(option) :]) if word in ("in", "on", "from") else None
        found = Target(within=within) if within else field(place, is_weak=True)
        if not found or (word in ("on", "with", "using", "to") and not (found.role or within)):
            continue
        if len(listed := items(option)) > 1 and all(quoted_text(item) for item in listed):
            return [
                Fill(value=", ".join(item[0].text for item in listed), target=found, picks=True)
            ]
        chosen = _choice(option, is_fenced=True)
        if chosen and (
            stands_out(option) or is_date(option) or len(option) <= 3 or len(listed) > 1
        ):
            return [Fill(value=chosen, target=found, picks=True)]
    return None


def _alone(span: Span) -> Fill | Click | None:
    found = target(span, is_weak=True)
    is_described = found and (not stands_out(span) or found.role in ("checkbox", "radio"))
    if found and is_described and found.role in ("checkbox", "radio", "field"):
        return ticked(True, span)
    if found and is_described and (found.role in _CLICKED or (found.role and found.position)):
        return Click(target=found)
    named = span[1:] if span[0].word == "the" else span
    is_attribute, rest = starting(_attribute, named)
    if is_attribute and not stands_out(named) and stands_out(rest):
        chosen = _choice(rest, is_fenced=False)
        return Fill(value=chosen, target=Target(named[0].text), picks=True) if chosen else None
    chosen = None if found and found.within else _choice(span, is_fenced=False)
    return Fill(value=chosen, picks=True) if chosen else None


def _choose(_: bool, span: Span) -> list[Fill | Click] | None:
    if whole(_nothing, span):
        return []
    if entries := path(span):
        return [Click(target=entry) for entry in entries]
    if pairs := series(span, _pair) or _pair(span):
        return [*pairs]
    listed, is_plural = ending(boxes, span)
    return each(items(listed[listed[0].word == "the" :] if is_plural and listed else span), _alone)


def _click_option(_: bool, span: Span) -> list[Fill] | None:
    """As in "click Export in the File menu", which may have to be opened first."""
    fills = _pair(after(_on, span))
    found = fills[0].target if fills else None
    return fills if found and found.role == "dropdown" and not found.position else None


def _answer(_: bool, span: Span) -> list[Fill] | None:
    return series(span, _answered)


def _answered(span: Span) -> list[Fill] | None:
    for left, is_reversed, right in cuts(_answering, span):
        reply, asked = (right, left) if is_reversed else (left, right)
        asked = before(_question, after(_question, asked))
        found, chosen = field(asked), value(reply, is_fenced=not is_reversed)
        if found and chosen and is_evident(found, asked) and not is_owned(asked):
            return [Fill(value=chosen, target=found, picks=True)]
    return None


clause = (
    rule(phrase("choose|select|pick"), _choose)
    | rule(phrase("answer"), _answer)
    | rule(phrase("click|tap"), _click_option)
)

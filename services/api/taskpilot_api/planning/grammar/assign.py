"""For example: "set City to Lyon and Zip to 69001", "clear Notes", "drag the slider to 5"."""

from taskpilot.actions import Fill
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.context import within
from taskpilot_api.planning.grammar.lists import each, items, series
from taskpilot_api.planning.grammar.scopes import scoped
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    cuts,
    is_capitalised,
    quoted_text,
    typed,
    whole,
)
from taskpilot_api.planning.grammar.targets import field, is_evident
from taskpilot_api.planning.grammar.values import usual_field, value
from taskpilot_api.planning.grammar.words import choice, maybe, phrase, token

colon = token(lambda piece: True if piece.text in (":", "=") else None)
_with = phrase("with|as|to|to be|to say|to read") | colon
_the = phrase("the|my")
_preamble = (
    phrase("the form|this form|the fields|the following") >> maybe("with|as follows")
).optional() >> phrase(",").many()
_value_of = phrase("the value of|the value in|the text of|the text in|the contents of")
_container = phrase(
    "cart|basket|bag|shopping cart|wishlist|calendar|trash|bin|history|cache|cookies|inbox"
    "|filters|all|spam"
)
_to_enter = choice({"to enter|to type": False, "to select|to choose|to pick": True})
_STATES = {"on": True, "checked": True, "off": False, "unchecked": False}


def is_container(span: Span) -> bool:
    """To put something in one, or to clear it, is an errand."""
    return bool(whole(_container, after(_the, span)))


def assignment(span: Span, is_weak: bool = False) -> list[Fill] | None:
    for place, _, text in cuts(_with, span):
        found = field(after(_value_of, place), is_weak=is_weak)
        if not found or (is_weak and place[0].word == "my" and quoted_text(text) is None):
            continue
        for head, scope in () if found.within else scoped(text):
            # In "Invoice for March", the name alone does not show a part of the page.
            is_marked = scope.name != typed(text[len(head) + 1 :])
            if is_marked and (entered := value(head)) is not None:
                return [within(Fill(value=entered, target=found), scope)]
        if typed(text) in _STATES:
            return [Fill(value=_STATES[typed(text)], target=found)]
        # "set Time to live to 30" has two readings.
        is_clear = found.role or not place[-1].word or is_capitalised(text)
        is_repeated = any(piece.word == span[len(place)].word for piece in text)
        if (entered := value(text)) is not None and (is_clear or not is_repeated):
            return [Fill(value=entered, target=found)]
        if is_repeated and text[0].word != span[len(place)].word:
            return None
    return None


def assignments(is_weak: bool, span: Span) -> list[Fill] | None:
    return series(after(_preamble, span), lambda pair: assignment(pair, is_weak))


def _slide(_: bool, span: Span) -> list[Fill] | None:
    fills = assignments(False, span) or []
    roles = {fill.target and fill.target.role for fill in fills}
    return fills if roles == {"slider"} else None


def _emptied(span: Span) -> Fill | None:
    found = field(span, is_weak=True)
    if not found or is_container(span):
        return None
    is_usual = span[0].word != "my" and whole(usual_field, after(_the, span))
    return Fill(value="", target=found) if is_usual or is_evident(found, span) else None


def _clear(_: bool, span: Span) -> list[Fill] | None:
    return each(items(after(_value_of, span)), _emptied)


def _use(_: bool, span: Span) -> list[Fill] | None:
    """As in "use the Name field to enter Ada"."""
    for place, picks, text in cuts(_to_enter, span):
        found, entered = field(place), value(text)
        if found and found.role and entered is not None:
            return [Fill(value=entered, target=found, picks=picks)]
    return None


_setting = choice({"set": False, "change|update|edit": True})
_replacing = phrase("replace|overwrite") << _value_of

clause = (
    rule(_setting | _replacing, assignments)
    | rule(phrase("move|drag|slide"), _slide)
    | rule(phrase("clear|empty|clear out|erase"), _clear)
    | rule(phrase("use"), _use)
)

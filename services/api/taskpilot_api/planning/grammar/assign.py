"""For example: "set City to Lyon and Zip to 69001", "clear Notes", "drag the slider to 5"."""

from taskpilot.actions import Fill
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.context import within
from taskpilot_api.planning.grammar.dates import is_date
from taskpilot_api.planning.grammar.lists import each, items, series
from taskpilot_api.planning.grammar.scopes import scoped
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    cuts,
    ending,
    is_capitalised,
    quoted_text,
    stands_out,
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
_value_of = phrase("the value|the text|the content|the contents|the code") >> phrase(
    "of|in"
) | phrase("everything in|all the text in|what's in")
_container = phrase(
    "cart|basket|bag|shopping cart|wishlist|calendar|trash|bin|history|cache|cookies|inbox"
    "|filters|all|spam|spam box|junk box|mail box"
)
_to_enter = choice({"to enter|to type": False, "to select|to choose|to pick": True})
_blank = phrase("blank|empty")
_STATES = {"on": True, "checked": True, "off": False, "unchecked": False}


def is_container(span: Span) -> bool:
    """To put something in one, or to clear it, is an errand."""
    return bool(whole(_container, after(_the, span)))


def _is_an_errand(found: Target, place: Span, text: Span) -> bool:
    """As "change the meeting to tomorrow" and "edit the row with Ada" are."""
    is_field = is_evident(found, place) or ending(usual_field, place)[1]
    return place[-1].text == "row" or (is_date(text) and not stands_out(text) and not is_field)


def assignment(span: Span, is_weak: bool = False) -> list[Fill] | None:
    for place, _, text in cuts(_with, span):
        found = field(after(_value_of, place), is_weak=is_weak)
        if not found or (is_weak and place[0].word == "my" and quoted_text(text) is None):
            continue
        if is_weak and _is_an_errand(found, place, text):
            return None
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


def _roles(fills: list[Fill]) -> set[str | None]:
    return {fill.target.role if fill.target else None for fill in fills}


def _set_control(role: str, span: Span) -> list[Fill] | None:
    fills = assignments(False, span) or []
    return fills if _roles(fills) == {role} else None


def _emptied(span: Span) -> Fill | None:
    found = field(span, is_weak=True)
    if not found or is_container(span):
        return None
    is_usual = span[0].word != "my" and whole(usual_field, after(_the, span))
    return Fill(value="", target=found) if is_usual or is_evident(found, span) else None


def _clear(_: bool, span: Span) -> list[Fill] | None:
    return each(items(after(_value_of, span)), _emptied)


def _delete_text(_: bool, span: Span) -> list[Fill] | None:
    """Only from what is called a field: "delete everything in Drafts" is an errand."""
    fills = _clear(True, span) or []
    return fills if _roles(fills) <= {"field", "textbox", "searchbox"} and fills else None


def _leave_blank(_: bool, span: Span) -> list[Fill] | None:
    fields, is_blank = ending(_blank, span)
    return _clear(True, fields) if is_blank and fields else None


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
    | rule(choice({"move|drag|slide": "slider", "switch": "dropdown"}), _set_control)
    | rule(phrase("delete|remove") << _value_of, _delete_text)
    | rule(phrase("leave"), _leave_blank)
    | rule(phrase("clear|empty|clear out|erase"), _clear)
    | rule(phrase("use"), _use)
)

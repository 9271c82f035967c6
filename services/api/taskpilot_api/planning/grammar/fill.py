"""For example: "type Ada in Name", "set City to Lyon and Zip to 69001", "clear Notes"."""

from msgspec.structs import replace

from taskpilot.actions import Fill
from taskpilot.targets import Scope, Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.lists import each, items, series, split
from taskpilot_api.planning.grammar.scopes import scoped
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    before,
    cuts,
    ending,
    is_capitalised,
    quoted_text,
    typed,
    whole,
)
from taskpilot_api.planning.grammar.targets import field, is_evident
from taskpilot_api.planning.grammar.values import own, value
from taskpilot_api.planning.grammar.words import choice, maybe, phrase, token

_colon = token(lambda piece: True if piece.text in (":", "=") else None)
_into = phrase("in|into|inside|as|for|under|on|to")
_with = phrase("with|as|to|to be|to say|to read") | _colon
_the = phrase("the|my")
_both = phrase("in|into") >> phrase("both") >> maybe("the|of the")
_the_fields = phrase("in|into") >> phrase("the fields|the text fields|the boxes|the form")
_fields = phrase("fields|boxes|inputs|text fields|text boxes|textboxes")
_preamble = (
    phrase("the form|this form|the fields|the following") >> maybe("with|as follows")
).optional() >> phrase(",").many()
_usual_field = own | phrase("code|date|time|amount|quantity|title|subject|pin")
_CREDENTIALS = ("username", "password")
_lead_in = phrase("in|out|,")
_value_of = phrase("the value of|the text of|the text in|the contents of")
_container = phrase(
    "cart|basket|bag|shopping cart|wishlist|calendar"
    "|trash|bin|history|cache|cookies|inbox|filters|all|spam"
)
_to_enter = choice({"to enter|to type": False, "to select|to choose|to pick": True})


def _text_then_field(span: Span) -> list[Fill] | None:
    for text, _, place in cuts(_into, span):
        word = span[len(text)].word
        # Only the last "in" can end the text: "made in Peru in Notes".
        found = field(place, is_weak=not _is_whole_label(place))
        if not found or (word in ("on", "to") and not found.role) or _is_container(place):
            continue
        if (entered := value(text, is_fenced=True)) is not None:
            return [Fill(value=entered, target=found)]
        if (labelled := _labelled(text)) and labelled.target and not found.within:
            return [replace(labelled, target=found)]
    return None


def _is_container(span: Span) -> bool:
    return bool(whole(_container, after(_the, span)))


def _is_whole_label(span: Span) -> bool:
    return not any(cuts(_into, span))


def _labelled(span: Span) -> Fill | None:
    """As in 'the username "ada"', 'code 4471' and 'my email'."""
    named = after(_the, span)
    if span[0].word == "my" and (stored := whole(own, named)):
        return Fill(value=stored, target=Target(typed(named)))
    label, last = before(_colon, named[:-1]), named[-1:]
    is_datum = quoted_text(last) is not None or whole(_usual_field, label)
    entered = value(last) if label and is_datum else None
    if entered is None or (is_capitalised(label) and last[0].word.isalpha()):
        return None
    # "the code shown" and "name tags" only look like "the code 4471".
    if last[0].word.isalpha() and last[0].text.islower() and label[-1].word not in _CREDENTIALS:
        return None
    found = field(label, is_weak=True)
    return Fill(value=entered, target=found) if found else None


def _entry(span: Span) -> list[Fill] | None:
    if fills := _text_then_field(span):
        return fills
    labelled = _labelled(span)
    return [labelled] if labelled else _field_then_text(span) if any(cuts(_colon, span)) else None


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


def _enter(may_be_loose: bool, span: Span) -> list[Fill] | None:
    span = before(_the_fields, span)
    bare = after(_lead_in, span)
    fills = _in_both(bare) or _own_details(bare) or series(bare, _entry)
    if fills or not bare:
        return fills
    for head, within in scoped(bare):
        if inner := series(head, _entry):
            return [_inside(fill, within) for fill in inner]
    entered = value(bare)
    is_evident_text = len(bare) == 1 and not bare[0].word.isalpha()
    if entered is None or not (may_be_loose or is_evident_text or not isinstance(entered, str)):
        return None
    return None if bare[0].word and any(cuts(_into, bare)) else [Fill(value=entered)]


def _inside(fill: Fill, within: Scope) -> Fill:
    return replace(fill, target=replace(fill.target or Target(), within=within))


def _field_then_text(span: Span, is_weak: bool = False) -> list[Fill] | None:
    for place, _, text in cuts(_with, span):
        found = field(after(_value_of, place), is_weak=is_weak)
        if not found or (is_weak and place[0].word == "my" and quoted_text(text) is None):
            continue
        # "set Time to live to 30" has two readings.
        is_clear = found.role or not place[-1].word or is_capitalised(text)
        is_repeated = any(piece.word == span[len(place)].word for piece in text)
        for head, within in () if found.within else scoped(text):
            if within.name != typed(text[len(head) + 1 :]) and (entered := value(head)) is not None:
                return [_inside(Fill(value=entered, target=found), within)]
        if (entered := value(text)) is not None and (is_clear or not is_repeated):
            return [Fill(value=entered, target=found)]
        if is_repeated and text[0].word != span[len(place)].word:
            return None
    return None


def _set(is_weak: bool, span: Span) -> list[Fill] | None:
    if span and span[0].text in ("up", "off", "out"):
        return None
    return series(after(_preamble, span), lambda pair: _field_then_text(pair, is_weak))


def _fill_in(_: bool, span: Span) -> list[Fill] | None:
    return _set(False, span) or _enter(False, span)


def _clear(_: bool, span: Span) -> list[Fill] | None:
    return each(items(after(_value_of, span)), _emptied)


def _emptied(span: Span) -> Fill | None:
    found = field(span, is_weak=True)
    # "clear the cart" and "empty Trash" are errands.
    is_field = found and is_evident(found, span) and not _is_container(span)
    is_usual = found and span[0].word != "my" and whole(_usual_field, after(_the, span))
    return Fill(value="", target=found) if is_field or is_usual else None


def _use(_: bool, span: Span) -> list[Fill] | None:
    """As in "use the textbox to enter Ada"."""
    for place, picks, text in cuts(_to_enter, span):
        found, entered = field(place), value(text)
        if found and found.role and entered is not None:
            return [Fill(value=entered, target=found, picks=picks)]
    return None


_typing = choice({"type": True, "enter|put|write|paste|input|insert|key in": False})

clause = (
    rule(_typing, _enter)
    | rule(phrase("fill|fill in|fill out|populate"), _fill_in)
    | rule(choice({"set": False, "change|update|edit": True}), _set)
    | rule(phrase("clear|empty|clear out|erase|blank"), _clear)
    | rule(phrase("use"), _use)
)

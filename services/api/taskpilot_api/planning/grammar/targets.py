"""For example: "the Save button", "the third result", "Edit in the row for Ada", "#total"."""

from msgspec.structs import replace

from taskpilot.targets import Role, Scope, Target
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.lists import split
from taskpilot_api.planning.grammar.roles import FIELD_ROLES, LOOSE_ROLES, noun
from taskpilot_api.planning.grammar.scopes import called, scoped
from taskpilot_api.planning.grammar.selectors import css_selector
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
from taskpilot_api.planning.grammar.words import choice, maybe, number, ordinal, phrase

_LONGEST = 30

_element = phrase("element|thing|folder|file|folder or file|text|word|one") >> called
_whereabouts = phrase(
    "below|above|here|on this page|on the page|on the screen|in the list|in the results"
)
_ordinal_in_name = ordinal >> phrase("name|names|address line|line|initial|day|language|four|4")
_numbered = phrase("number|no|#") >> number
_edge = phrase("at the") >> choice({"top": 1, "bottom": -1}) << maybe("of the page")
_several = phrase("buttons|links|fields|boxes|checkboxes|rows|tabs|icons")
_just_a_place = phrase("the") >> ordinal << maybe("one")
_about = phrase("for|to") << maybe("the")
_and = phrase("and|&")
# Before "for", these act on a row, whereas "Apply for Funding" is one label.
_row_verb = phrase(
    "edit|delete|remove|view|details|view details|approve|reject|cancel|download|open|select"
    "|reply|archive|add to cart|add to basket|quantity|qty|status|price"
    "|invoice|receipt|statement"
)


def target(span: Span, *, is_weak: bool = False) -> Target | None:
    if len(span) > _LONGEST:
        return None
    span = before(_whereabouts, span) or span
    if selector := css_selector(_less_article(span)):
        return Target(selector=selector)
    for head, within in scoped(span):
        found = _described(head, is_weak)
        if found and _may_be_scoped(found, head, span[len(head)].word):
            return _placed(found, within, span)
    is_about_rows, rest = starting(_row_verb, span)
    if is_about_rows and len(rest) > 1 and rest[0].word == "for":
        return None
    span, edge = ending(_edge, span)
    found = _described(span, is_weak)
    if found and edge:
        return None if found.position else replace(found, position=edge)
    return found


def field(span: Span, *, is_weak: bool = False) -> Target | None:
    """A target to fill. Only some nouns can mean one, so "Credit card" is all name."""
    if span and span[0].word == "my":
        span = span[1:]
    # As in "Ada in the first field and King in the second".
    if place := whole(_just_a_place, span):
        return Target(role="field", position=place)
    found = target(span, is_weak=is_weak)
    if not found or found.selector:
        return found
    # As in "seats for two", "flights for today" and "fares under $300".
    if (
        whole(number, span)
        or span[0].text in ("today", "tomorrow")
        or span[0].word[:1] in ("$", "€", "£")
    ):
        return None
    if found.role not in FIELD_ROLES and found.literal:
        found = Target(name=found.literal, within=found.within)
    # "in A and B" may be two fields.
    is_ambiguous = not found.role and not found.within and len(split(span, _and)) > 1
    return None if is_ambiguous or found.role not in (None, *FIELD_ROLES) else found


def is_evident(found: Target, span: Span) -> bool:
    """The words themselves show that they mean something on the page."""
    return bool(found.role or found.selector or found.within) or stands_out(_less_article(span))


def is_owned(span: Span) -> bool:
    """As in "Ada's order", which is a thing to attend to rather than a label."""
    return span[0].word.endswith("'s")


def _may_be_scoped(found: Target, head: Span, preposition: str) -> bool:
    if preposition not in ("for", "by"):
        return True
    if found.role in FIELD_ROLES and not found.name and not found.position:
        return False
    return bool(found.role or not head[-1].word or whole(_row_verb, _less_article(head)))


def _placed(found: Target, within: Scope, span: Span) -> Target:
    # In "the button in the dialog labelled OK", it is the button that has the label.
    if within.kind == "dialog" and not found.name and any(cuts(called, span)):
        return Target(within.name, found.role, found.position, Scope("dialog"))
    if within.kind == "row" and found.role == "item" and not (found.name or found.position):
        return Target(within.name, "item", within.position)
    return replace(found, within=within)


def _less_article(span: Span) -> Span:
    is_article = len(span) > 1 and (span[0].word == "the" or span[0].text in ("this", "that"))
    return span[1:] if is_article else span


def _described(span: Span, is_weak: bool) -> Target | None:
    bare = _less_article(span)
    # "the numbers in rising order" describes, where "sign in with google" names.
    is_description = len(bare) < len(span) and not stands_out(bare)
    if not bare or (len(bare) < len(span) and ending(_several, bare)[1]):
        return None
    span = bare
    position, rest = starting(ordinal, span)
    is_label = is_capitalised(span) and not whole(noun, rest)
    if not rest or is_label or _ordinal_in_name(span, 0).status:
        position, rest = None, span
    found = _with_noun(rest, is_weak) or _named(
        after(_element, rest), is_weak or (is_description and not position)
    )
    if not found or (position and not _may_be_counted(found, span, is_weak)):
        return None
    is_split = (position or found.role) and all(piece.word for piece in span)
    literal = typed(span) if is_split and not any(cuts(called, span)) else None
    return replace(found, position=position or found.position, literal=literal)


def _may_be_counted(found: Target, span: Span, is_weak: bool) -> bool:
    """Not so "the top story", "the first one" or "the last three links"."""
    if found.position or (found.name and whole(number, span[1:2])):
        return False
    if found.name and span[0].word == "top" and not stands_out(span[1:]):
        return False
    return bool(found.role) or not is_weak or stands_out(span[1:])


def _named(span: Span, is_weak: bool, role: Role | None = None) -> Target | None:
    name = free_text.name(span, is_weak=is_weak)
    if role == "dropdown" and name and span[-1].word in ("date", "time", "color", "colour"):
        role = "field"
    return Target(name, "field" if role == "textbox" else role) if name else None


def _with_noun(span: Span, is_weak: bool) -> Target | None:
    role, rest = starting(noun, span)
    if role and not rest:
        return None if len(span) == 1 and is_capitalised(span) else Target(role=role)
    if role and (place := whole(_numbered, rest)):
        return Target(role=role, position=place)
    is_called, label = starting(called, rest)
    if role and is_called:
        return _named(label, False, role)
    head, last_role = ending(noun, span)
    if last_role and (found := _named(head, is_weak and last_role in LOOSE_ROLES, last_role)):
        return found
    if not role or (is_capitalised(span) and not quoted_text(rest)):
        return None
    if role == "link" or role in FIELD_ROLES:
        rest = after(_about, rest)
    return _named(rest, is_weak or role in LOOSE_ROLES, role)

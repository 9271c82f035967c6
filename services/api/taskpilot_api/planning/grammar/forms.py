"""For example: "complete the form from my profile", "submit it"."""

from msgspec.structs import replace

from taskpilot.actions import FillForm, Submit
from taskpilot.targets import Scope
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.scopes import scope
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    before,
    cuts,
    ending,
    starting,
    typed,
    whole,
)
from taskpilot_api.planning.grammar.words import maybe, ordinal, phrase, this_page

_form = phrase("form|application|application form|questionnaire|fields|page")
_the = phrase("the|this|that|my|these")
_this_form = _the.optional() >> maybe("whole|entire|current") >> _form | phrase(
    "it|this|everything"
)
_here = phrase("here|below") | phrase("on|in") >> this_page
_every_form = phrase("every form|each form|all forms|all the forms|all of the forms|both forms")
_all_fields = phrase("all fields|all the fields|every field")
_saved = phrase("my|the") >> maybe("saved|usual|default|personal|contact|own|stored")
_details = _saved >> phrase("details|info|information|data|profile|profile details|profile data")
_with = phrase("with|from|using")
_profile = phrase("profile|details|info")
_profile_called = maybe("my|the") >> phrase("profile") >> maybe("called|named")
_in = phrase("in|out|up")
_from = phrase("from")
_just_form = phrase("form")


def _named_form(span: Span) -> Scope | None:
    for head, _, source in cuts(_from, span):
        if whole(_this_form, head) and whole(address, source):
            return Scope("form", typed(source))
    position, rest = starting(ordinal, after(_the, span))
    label, is_form = ending(_just_form, rest)
    name = free_text.name(label, is_weak=True)
    if is_form and (name or (position and not label)):
        return Scope("form", name, position)
    # As in "the form in the dialog".
    is_this, place = starting(_this_form, span)
    return scope(place if is_this else span) if is_this or len(span) > 2 else None


def _which_forms(span: Span) -> FillForm | None:
    span = before(_in, before(_here, span))
    if whole(_every_form, span):
        return FillForm(every=True)
    if not span or whole(_this_form, span) or whole(_all_fields, span) or whole(_details, span):
        return FillForm()
    is_details, place = starting(_details, span)
    if is_details and place[0].word in ("in", "into", "on"):
        return _which_forms(place[1:])
    within = _named_form(span)
    return FillForm(within=within) if within else None


def _profile_name(span: Span) -> str | None:
    """The empty name is the usual profile."""
    if whole(_details, span):
        return ""
    is_called, name = starting(_profile_called, span)
    if not is_called:
        name, is_profile = ending(_profile, after(_the, span))
        if not is_profile or not span or (span[0].word != "my" and span[-1].word != "profile"):
            return None
    return free_text.name(name, is_weak=True)


def _fill(may_be_bare: bool, span: Span) -> list[FillForm] | None:
    span = before(_here, span)
    for at in range(len(span) - 1):
        if _with(span, at).status and (profile := _profile_name(span[at + 1 :])) is not None:
            step = _which_forms(span[:at])
            return [replace(step, profile=profile or None)] if step else None
    step = _which_forms(span) if span or may_be_bare else None
    return [step] if step else None


def _submit(_: bool, span: Span) -> list[Submit] | None:
    span = before(_here, span)
    if not span or whole(_this_form, span):
        return [Submit()]
    within = _named_form(span)
    return [Submit(within=within)] if within else None


_filling = (phrase("autofill|auto-fill|auto fill|prefill") << _in.optional()) | (
    phrase("fill|fill in|fill out|fill up|complete|populate").result(False)
)

clause = (
    rule(_filling, _fill)
    | rule(phrase("submit"), _submit)
    | (phrase("enter|put in") >> _details).result([FillForm()])
)

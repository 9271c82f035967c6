"""Verbs that mean filling only with a plain value: "use X4 as the code", 'make the Title "Q3"'."""

import re
from collections.abc import Callable

from parsy import Parser

from taskpilot.actions import Click, Fill
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.assign import is_container
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.dates import is_date
from taskpilot_api.planning.grammar.lists import series
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    before,
    cuts,
    ending,
    is_capitalised,
    quoted_text,
    whole,
)
from taskpilot_api.planning.grammar.targets import field
from taskpilot_api.planning.grammar.values import usual_field, value
from taskpilot_api.planning.grammar.words import maybe, phrase

_FILE = re.compile(r"\.(png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|csv|txt|zip)$", re.I)
_NUMBER = re.compile(r"\d+(\.\d+)?")
_the = phrase("the")
_to = phrase("to")
_with = phrase("with")
_box = phrase("field|box|input")
# Adding to any other field would replace what it holds.
_tag_list = maybe("the") >> phrase("tags|labels|keywords|skills|topics|recipients|cc|bcc")
_coupon = (maybe("the") >> phrase("coupon|voucher|promo|discount")) << maybe("code")


def _fill(text: Span, place: Span) -> list[Fill] | None:
    entered, found = value(text), field(place, is_weak=True)
    if entered is None or not found or is_container(place):
        return None
    is_datum = len(text) == 1 and any(mark.isdecimal() or mark in "@{" for mark in text[0].word)
    is_plain = is_datum or quoted_text(text) is not None or is_date(text)
    if isinstance(entered, str) and (not is_plain or _FILE.search(entered)):
        return None
    return [Fill(value=entered, target=found)]


def _is_a_field(place: Span) -> bool:
    """Not so in 'make the folder "Q3"' and 'replace colour with "color"'."""
    found, label = field(place, is_weak=True), after(_the, place)
    is_named = len(label) < len(place) and (is_capitalised(label) or ending(usual_field, label)[1])
    return bool(found and (found.role not in (None, "dropdown") or is_named))


def _pairs(
    separator: Parser, read: Callable[[Span, Span], list[Fill] | None]
) -> Callable[[bool, Span], list[Fill] | None]:
    def pair(span: Span) -> list[Fill] | None:
        readings = (read(left, right) for left, _, right in cuts(separator, span))
        return next(filter(None, readings), None)

    return lambda _, span: series(span, pair)


def _drafted(text: Span, place: Span) -> list[Fill] | None:
    return _fill(text, place) if quoted_text(text) else None


def _added(text: Span, place: Span) -> list[Fill] | None:
    is_tag = whole(_tag_list, before(_box, place)) and not _NUMBER.fullmatch(text[0].word)
    return _fill(text, place) if is_tag else None


def _adjusted(place: Span, text: Span) -> list[Fill] | None:
    return _fill(text, place) if _NUMBER.fullmatch(text[0].word) and place[0].word != "my" else None


def _replaced(place: Span, text: Span) -> list[Fill] | None:
    return _fill(text, place) if _is_a_field(place) else None


def _make(_: bool, span: Span) -> list[Fill] | None:
    # In "make the Logo 2x", the last word is no value.
    is_plain = quoted_text(span[-1:]) is not None or ending(usual_field, span[:-1])[1]
    return _replaced(span[:-1], span[-1:]) if len(span) > 1 and is_plain else None


def _apply(_: bool, span: Span) -> list[Fill | Click] | None:
    fills = _fill(span[-1:], span[:-1]) if whole(_coupon, span[:-1]) else None
    is_amount = fills and re.search(r"[%$€£]", span[-1].text)
    return [*fills, Click(target=Target("apply"))] if fills and not is_amount else None


clause = (
    rule(phrase("use|give|provide|supply|specify"), _pairs(phrase("as"), _fill))
    | rule(phrase("draft|compose"), _pairs(phrase("in|into"), _drafted))
    | rule(phrase("add"), _pairs(phrase("to|in|into"), _added))
    | rule(phrase("increase|decrease|raise|lower|reduce|adjust|bump"), _pairs(_to, _adjusted))
    | rule(phrase("replace|overwrite"), _pairs(_with, _replaced))
    | rule(phrase("make"), _make)
    | rule(phrase("apply"), _apply)
)

"""For example: "in the Billing form", "in Ada's row", "next to Total", "in the footer"."""

from collections.abc import Iterator

from taskpilot.targets import Region, Scope
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.spans import (
    Span,
    after,
    before,
    ending,
    quoted_text,
    stands_out,
    starting,
    whole,
)
from taskpilot_api.planning.grammar.words import choice, maybe, number, ordinal, phrase

preposition = choice(
    {
        "in|on|inside|inside of|within|from|of|at": "in",
        "next to|beside|alongside|near|by": "beside",
        "under|underneath|beneath|below": "under",
        "for": "for",
    }
)
called = phrase(
    "labeled|labelled|called|named|titled|entitled|marked|headed|that says|which says|saying"
    "|that reads|reading|with the text|with text|with the label|with the name|with the title"
)
_region = choice(
    {
        "row|table row|line|card|item|entry|listing|tile|result|post|product|record": "row",
        "section|panel|area|group|fieldset|block|pane|widget": "section",
        "frame|iframe|embedded frame": "section",
        "form": "form",
        "dialog|dialog box|dialogue|modal|popup|pop-up|popup window|modal dialog|banner": "dialog",
        "table|grid": "table",
        "header|page header|top bar": "header",
        "footer|page footer": "footer",
        "navigation|nav|navbar|nav bar|navigation bar|navigation menu|menu bar|main menu"
        "|top menu": ("navigation"),
        "sidebar|side bar|side menu|left sidebar|right sidebar": "sidebar",
    }
)
_article = phrase("the|this|that")
_of_the_table = phrase("of the table|in the table|of the list|in the list")
_holding = called | phrase("for|of|with|containing|that contains|that has|about|by|from")
_kind_of_row = phrase("user|customer|order|invoice|employee|contact|member|person|account|ticket")
_numbered = maybe("number|no|#") >> number
_heading = phrase("heading|title")
_LONGEST = 16


def scope(span: Span) -> Scope | None:
    """The part of the page that a phrase such as "in the footer" means."""
    relation, rest = starting(preposition, span)
    if not relation or not rest or len(rest) > _LONGEST:
        return None
    if found := region(rest):
        return found
    if relation == "under":
        name = free_text.name(before(_heading, after(_article, rest)), is_weak=True)
        # "under 50" is a price.
        return Scope("section", name) if name and (name[0].isalpha() or name[0] == "{") else None
    word = span[0].word
    is_row = relation != "in" or (
        word == "on" and (quoted_text(rest) or _kind_of_row(rest, 0).status)
    )
    return _row_beside(rest, needs_evidence=word in ("for", "by", "on")) if is_row else None


def _row_beside(span: Span, needs_evidence: bool) -> Scope | None:
    span = after(_article, span)
    is_kind, rest = starting(_kind_of_row, span)
    if is_kind and stands_out(rest := after(called, rest)):
        span = rest
    name = free_text.name(span, is_weak=True)
    return Scope("row", name) if name and (stands_out(span) or not needs_evidence) else None


def region(span: Span) -> Scope | None:
    """A part of the page with its noun, such as "the footer" or "Ada's row"."""
    has_article, span = starting(_article, before(_of_the_table, span))
    position, unplaced = (None, span) if whole(_region, span) else starting(ordinal, span)
    kind: Region | None
    kind, rest = starting(_region, unplaced)
    if kind and not rest:
        return Scope(kind, position=position) if has_article or position or kind != "row" else None
    if kind and not position and (place := whole(_numbered, rest)):
        return Scope(kind, position=place)
    is_introduced, held = starting(_holding, rest)
    if kind and is_introduced:
        found = _row_beside(held, needs_evidence=False)
        return found and Scope(kind, found.name, position)
    if kind and stands_out(rest) and (name := free_text.name(rest, is_weak=True)):
        return Scope(kind, name, position)
    rest, kind = ending(_region, unplaced)
    name = free_text.name(rest, is_weak=True) if kind else None
    if not kind or not name:
        return None
    owner = name.removesuffix("'s").removesuffix("’s") if rest[-1].word else name
    is_evident = has_article or position or stands_out(rest) or owner != name
    return Scope(kind, owner, position) if is_evident else None


def scoped(span: Span) -> Iterator[tuple[Span, Scope]]:
    """Each way to read the end of `span` as a scope, with the words before it."""
    for at in range(max(1, len(span) - _LONGEST), len(span) - 1):
        if found := scope(span[at:]):
            yield span[: at - 1 if span[at - 1].text == "," else at], found

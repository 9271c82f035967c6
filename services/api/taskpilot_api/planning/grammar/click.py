"""For example: "click Save", "open the second result", "click File > Export"."""

import re
from typing import Literal

from msgspec.structs import replace

from taskpilot.actions import Click, Hover
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.lists import each, split
from taskpilot_api.planning.grammar.pronouns import ClickIt
from taskpilot_api.planning.grammar.spans import Span, after, ending, quoted_text, stands_out, typed
from taskpilot_api.planning.grammar.targets import is_evident, target
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.grammar.words import choice, maybe, phrase, repeats

_Manner = Literal["single", "double", "right"]

_ARROW = re.compile(r"(?<=[^\s>]) *(?:-?>|→|›) *(?=[^\s>])")
_FILE_OR_SITE = re.compile(r"\w\.[a-z]{2,4}\b")
_then = phrase("then|, then|and then|, and then|followed by|, followed by")
_in_the_menu = phrase("in the menu|from the menu|on the menu")
_on = phrase("on|onto|upon")
_ELSEWHERE = re.compile(r"(new|next|previous|incognito|private|another) (page|tab|window)", re.I)


def path(span: Span) -> list[Target] | None:
    """The entries of a menu path, such as "File > Export"."""
    is_quoted_arrow = any(not piece.word and _ARROW.search(piece.text) for piece in span)
    names = [] if is_quoted_arrow else _ARROW.split(typed(span))
    return each([tokenize(name) for name in names], target) if len(names) > 1 else None


def _targets(span: Span, is_weak: bool = False) -> list[Target] | None:
    first, *later = split(span, _then)
    targets = _side_by_side(first, is_weak)
    for piece in later:
        # With no verb of its own, "then water plants" must not become a click.
        more = _side_by_side(piece := after(_on, piece), is_weak=False)
        if not targets or not more or not (len(piece) == 1 or is_evident(more[0], piece)):
            return None
        targets += more
    return targets


def _side_by_side(span: Span, is_weak: bool) -> list[Target] | None:
    """Several only if each is quoted or has its noun, since "Help and Support" is one."""
    if len(pieces := split(span)) > 1 and (several := each(pieces, _self_contained)):
        return several
    label, is_in_menu = ending(_in_the_menu, span)
    found = target(label, is_weak=is_weak)
    if found and is_in_menu:
        return [replace(found, role=found.role or "menuitem")]
    if found and found.selector:
        return [found]
    return path(span) or ([found] if found else None)


def _self_contained(span: Span) -> Target | None:
    found = target(span := after(_on, span))
    return found if found and (quoted_text(span) or (found.role and not stands_out(span))) else None


def _click(manner: _Manner, span: Span) -> list[Click] | None:
    span, count = ending(repeats, span)
    # "click On" and "click In progress" keep their first word.
    targets = _targets(span if stands_out(span) else after(_into, span) or span)
    if count and targets:
        targets = targets * count if len(targets) == 1 else None
    return _clicks(targets, manner)


def _click_it(manner: _Manner, span: Span) -> list[ClickIt] | None:
    return [ClickIt(manner)] if [piece.text for piece in after(_on, span)] == ["it"] else None


def _open(way: str, span: Span) -> list[Click] | None:
    is_unquoted = all(piece.word for piece in span)
    if is_unquoted and (_FILE_OR_SITE.search(typed(span)) or _ELSEWHERE.search(typed(span))):
        return None
    clicks = _clicks(_targets(span, is_weak=True))
    expands = {"expand": True, "collapse": False}.get(way)
    return clicks and [replace(click, expands=expands) for click in clicks]


def _clicks(targets: list[Target] | None, manner: _Manner = "single") -> list[Click] | None:
    return [Click(target=found, manner=manner) for found in targets] if targets else None


def _reach(_: bool, span: Span) -> list[Click] | None:
    """For verbs that mean a click only with the right noun: "go to the Billing tab"."""
    found = target(span, is_weak=True)
    return _clicks([found] if found and found.role in ("link", "tab") else path(span))


def _hover(_: bool, span: Span) -> list[Hover] | None:
    targets = _targets(span)
    return [Hover(target=found) for found in targets] if targets else None


_into = phrase("on|onto|upon|in|into|inside|at")
_manner = choice(
    {
        "click|clik|clck|tap|press|hit|push|left-click|left click|find and click|focus": "single",
        "double-click|double click|doubleclick|dblclick|double-tap|double tap": "double",
        "right-click|right click|rightclick": "right",
    }
)
_hovering = phrase("hover|mouse over|mouseover|hover the mouse|hover the cursor") << maybe(
    "over|on|above"
) | phrase("move the mouse|move the cursor|move the pointer") << phrase("over|to|onto")

clause = (
    rule(_manner, _click_it)
    | rule(_manner, _click)
    | rule(
        choice({"open|open up|toggle": "open", "expand|unfold": "expand", "collapse": "collapse"}),
        _open,
    )
    | rule(phrase("follow|go to|navigate to"), _reach)
    | rule(_hovering, _hover)
    | phrase("log out|sign out|logout|log me out|sign me out").result(
        [Click(target=Target("Sign out"))]
    )
)

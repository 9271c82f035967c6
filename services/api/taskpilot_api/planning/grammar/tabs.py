"""For example: "go back", "reload", "open example.com in a new tab", "close this tab"."""

from taskpilot.actions import CloseTab, GoBack, OpenTab, Reload, SwitchTab
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.guided import seq
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.scopes import called
from taskpilot_api.planning.grammar.spans import Span, after, ending, starting, whole
from taskpilot_api.planning.grammar.words import choice, maybe, number, ordinal, phrase, this_page

_back = phrase("go back|back|navigate back|head back|step back|take me back")
_way = _back.result(GoBack()) | phrase("go forward|go forwards|forward|navigate forward").result(
    GoBack(forward=True)
)
_pages = choice({"a page|one page|once": 1, "twice|two pages|2 pages": 2}).optional(1)
_history = ((_back | phrase("return")) >> phrase("to the previous page")).result([GoBack()]) | seq(
    _way, _pages
).combine(lambda step, count: [step] * count)
_reload = phrase("reload|refresh") >> (this_page | maybe("it|this"))

_new_tab = maybe("a") >> phrase("new tab|another tab|new browser tab|separate tab")
_open_tab = (
    phrase("open|load|visit|go to") >> address << phrase("in") << _new_tab
    | maybe("open")
    >> _new_tab
    >> phrase("with|at|to|for|on|and go to|and open|and visit")
    >> address
).map(lambda step: [OpenTab(url=step.url)])
_close_tab = phrase("close") >> maybe("the|this|that|the current|current|the new") >> phrase("tab")

_tab = phrase("tab|browser tab")
_the = phrase("the|my")
_numbered = maybe("number|#") >> number
_relative = choice(
    {"previous|other": SwitchTab(), "original": SwitchTab(position=1)}
    | {"new|newest|latest": SwitchTab(position=-1)}
)
_placed = _relative | ordinal.map(lambda position: SwitchTab(position=position))
_showing = called | phrase("with|for|showing")


def _switch(takes_names: bool, span: Span) -> list[SwitchTab] | None:
    span = after(_the, span)
    is_first, rest = starting(_tab, span)
    label, is_last = ending(_tab, span)
    if is_last and (step := whole(_placed if takes_names else _relative, label)):
        return [step]
    if not takes_names or not (is_first or is_last):
        return None
    if is_first and (position := whole(_numbered, rest)):
        return [SwitchTab(position=position)]
    named = free_text.name(after(_showing, rest) if is_first else label, is_weak=True)
    return [SwitchTab(named=named)] if named and named != "next" else None


# "go to the Billing tab" is about a tab in the page.
_switching = choice({"switch to|switch back to|go back to|return to": True, "go to": False})

clause = (
    rule(_switching, _switch)
    | _open_tab
    | _reload.result([Reload()])
    | _close_tab.result([CloseTab()])
    | phrase("switch back|switch tabs").result([SwitchTab()])
    | _history
)

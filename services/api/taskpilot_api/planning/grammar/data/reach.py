"""How far to go: "from all pages", "the first 3 pages", "keep scrolling", "this page only"."""

from parsy import Result

from taskpilot.actions import NextPage
from taskpilot_api.planning.grammar.data.details import and_take
from taskpilot_api.planning.grammar.data.nouns import said, things
from taskpilot_api.planning.grammar.data.pages import pages, several_pages
from taskpilot_api.planning.grammar.data.parts import ALL, GROWTH, PAGES, SHOWN, THIS_PAGE, Reach
from taskpilot_api.planning.grammar.guided import Guided, checked, peek, when
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.spans import Span
from taskpilot_api.planning.grammar.words import (
    choice,
    maybe,
    opening,
    phrase,
    quotation,
    this_page,
)

_until = phrase("until|till|til") >> (
    phrase(
        "the end|the last page|the bottom|done|you reach the end|you hit the end|you can't"
        "|you reach the bottom|you reach the last page|there are no more|there's no more"
        "|there is no more|nothing more loads|nothing new loads|no more load|nothing is left"
        "|there's nothing left"
    )
    << maybe("pages|results|items|rows|left")
    | phrase("it|the button|everything|all|they|they all|all results|all items|all of them")
    >> maybe("is|are|has|have")
    >> phrase("gone|disappears|goes away|loaded|loads|load|stops|ends|runs out|disabled|shown")
    | phrase("no more|no new|all|all the")
    >> things
    >> maybe("are|have")
    >> phrase("load|loaded|appear|left|shown|visible|displayed")
    | phrase("it's gone|it's all loaded|its gone|everything's loaded")
)
_repeatedly = _until | phrase(
    "repeatedly|to the end|to the last page|as needed|as many times as needed"
)
_MORE = "load more|show more|see more|view more|more|load more results|show more results"
_BUTTONS = dict.fromkeys(_MORE.split("|"), GROWTH) | {"next": PAGES, "next page": PAGES}
_button = (
    maybe("on")
    >> maybe("the")
    >> (choice(_BUTTONS) | checked(quotation, lambda label: _BUTTONS.get(label.lower())))
    << maybe("button|link|buttons|links")
)
_scrolling = maybe("down") >> maybe("to the end|to the bottom|all the way|all the way down")
_scrolled = this_page | phrase("the|this") >> maybe("infinite|infinite scroll") >> phrase(
    "feed|list|grid|table|timeline|results"
)
scrolling = phrase("scroll|keep scrolling") >> _scrolled.optional() >> _scrolling
_to_load = phrase("to load|to get") >> phrase("more|everything|them all|all|all of them|the rest")


def _is_how_to_page(reach: Reach, tokens: Span, start: int) -> bool:
    """So in "follow Next and get the rows of each page". Later on, Next may be a form's."""
    if reach != PAGES:
        return False
    are_pages_named = any(several_pages(tokens, at).status for at in range(start, len(tokens)))
    if tokens[start].word not in ("follow", "use"):
        return are_pages_named and opening(tokens, 0).index == start
    words = said(tokens[start:])
    return are_pages_named or bool(words & {"all", "every"} and not words & {"this", "that"})


_and_read = and_take | phrase(",|and|then|to").times(1, 3) >> phrase("export|save|copy|count|sum")
going_on = (
    phrase(
        "keep clicking|keep pressing|keep hitting|keep following|clicking|by clicking|following"
        "|by following|using|via"
    )
    >> _button
    << _repeatedly.optional()
    | phrase("click|press|hit|tap|follow") >> _button << _repeatedly
    | when(_is_how_to_page, phrase("click|press|hit|tap|follow|use") >> _button << peek(_and_read))
    | (
        phrase(
            "keep scrolling|scrolling|by scrolling|keep loading|keep loading more|loading more"
            "|auto-scroll|autoscroll"
        )
        >> (things | _scrolling)
        >> (_until | _to_load | phrase("as needed")).optional()
        | scrolling >> (_until | _to_load)
        | scrolling >> phrase("of") >> this_page.should_fail("a list") >> _scrolled
        | phrase("load more") >> _until
        | phrase("with infinite scroll|using infinite scroll|with infinite scrolling")
    ).result(GROWTH)
    | phrase(
        "go through|going through|page through|loop through|loop over|click through"
        "|paginate through|iterate over|iterate through|visit|walk through|flip through|follow"
        "|including|go to"
    )
    >> several_pages
    | (
        phrase(
            "paginate|paginating|with pagination|follow pagination|follow the pagination"
            "|following pagination|following the pagination|handle pagination|keep going"
            "|page by page|across pages|across the pages"
        )
        << _repeatedly.optional()
    ).result(PAGES)
)
"""An instruction to go on, which may come before the rows are named or after."""

_on = phrase("on|from|in|across|over|for|of|off|through|at|out of")
_shown = phrase(
    "shown|visible|displayed|showing|on screen|on the screen|currently shown|currently visible"
    "|i can see"
)


def _read_here(tokens: Span, start: int) -> Result:
    """Unlike "this page", "this site" sets no limit."""
    found = this_page(tokens, start)
    if not found.status:
        return found
    is_site = tokens[found.index - 1].word.endswith("site")
    return Result.success(found.index, Reach() if is_site else THIS_PAGE)


_there = maybe(
    "listed|found|that are|are|are there|are listed|you see|you can find|there are|available"
)
_only = phrase("only|just")
whereabouts = (
    going_on
    | _there
    >> _on
    >> (
        pages
        | (_only >> this_page | this_page << phrase("only")).result(SHOWN)
        | Guided(_read_here, this_page.openers)
        | phrase("the next page").result(NextPage())
        | address
    )
    | (_only >> _on.optional() >> this_page | this_page << phrase("only")).result(SHOWN)
    | (
        maybe("that are|are") >> _shown
        | phrase("without paging|no pagination|without pagination|without scrolling")
    ).result(SHOWN)
    | phrase("stop after|stopping after|limit to|limited to") >> several_pages
    | (_only >> _on).optional() >> pages
    | (phrase("does") >> Guided(_read_here) << phrase("have|list|show"))
    | _there >> phrase("here").result(THIS_PAGE)
    | phrase("are there|there are|are listed|listed|in total|altogether|overall|in all").result(
        Reach()
    )
    | (
        phrase("including|with")
        >> maybe("the|its")
        >> phrase("header row|header|headers|column headers")
    ).result(Reach())
    | phrase("all of them|all of it").result(ALL)
    | (
        phrase("not just|not only")
        >> _on.optional()
        >> (this_page | phrase("the first page|page 1"))
    ).result(PAGES)
)

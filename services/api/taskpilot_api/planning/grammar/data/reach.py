"""How far to go: "from all pages", "the first 3 pages", "keep scrolling", "this page only"."""

import re

from parsy import Result

from taskpilot.actions import NextPage
from taskpilot_api.planning.grammar.data.nouns import things
from taskpilot_api.planning.grammar.data.operands import count
from taskpilot_api.planning.grammar.data.parts import Reach
from taskpilot_api.planning.grammar.guided import Guided, checked, remembered
from taskpilot_api.planning.grammar.navigate import address
from taskpilot_api.planning.grammar.spans import Span
from taskpilot_api.planning.grammar.words import choice, maybe, phrase, quotation, this_page, token

ALL, PAGES, GROWTH, SHOWN = Reach("all"), Reach("pages"), Reach("growth"), Reach("shown")
THIS_PAGE = Reach("this page")

_of_results = maybe("result|results|search result")
_pages = _of_results >> phrase("pages|page")
_at_most = maybe("up to|at most|max|maximum|a maximum of|no more than|only|just")
_and_this = maybe("this page and|this and|this one and|the current page and")
_from_one = token(lambda piece: re.fullmatch(r"1[-–](\d{1,9})", piece.word))
pages = remembered(
    (
        phrase("all|all the|all of the|every|each|every single|multiple|all available") >> _pages
    ).result(PAGES)
    | (_and_this >> maybe("the") >> phrase("next|following") >> count << _pages).map(
        lambda more: Reach(pages=more + 1)
    )
    | (
        _at_most >> maybe("the first|first|all") >> count << _pages << maybe("max|at most")
        | phrase("pages 1|page 1|pages one")
        >> phrase("to|through|thru|-")
        >> maybe("page")
        >> count
        | phrase("up to page") >> count
        | phrase("pages") >> _from_one.map(lambda found: int(found[1]))
        | phrase("pages 1 and 2|both pages|this page and the next").result(2) << maybe("one")
    ).map(lambda most: Reach(pages=most))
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
    >> phrase("load|loaded|appear|left")
    | phrase("it's gone|it's all loaded|its gone|everything's loaded")
)
_repeatedly = _until | phrase("repeatedly|to the end|as needed|as many times as needed")
_MORE = "load more|show more|see more|view more|more|load more results|show more results"
_BUTTONS = dict.fromkeys(_MORE.split("|"), GROWTH) | {"next": PAGES, "next page": PAGES}
_button = (
    maybe("on")
    >> maybe("the")
    >> (choice(_BUTTONS) | checked(quotation, lambda label: _BUTTONS.get(label.lower())))
    << maybe("button|link|buttons|links")
)
_scrolling = maybe("down") >> maybe("to the end|to the bottom|all the way|all the way down")
_to_load = phrase("to load|to get") >> phrase("more|everything|them all|all|all of them|the rest")
going_on = (
    phrase("keep clicking|keep pressing|keep hitting|clicking|by clicking|following")
    >> _button
    << _repeatedly.optional()
    | phrase("click|press|hit|tap|follow") >> _button << _repeatedly
    | (
        phrase(
            "keep scrolling|scrolling|by scrolling|keep loading|keep loading more|loading more"
            "|auto-scroll|autoscroll"
        )
        >> (things | _scrolling)
        >> (_until | _to_load | phrase("as needed")).optional()
        | phrase("scroll") >> this_page.optional() >> _scrolling >> (_until | _to_load)
        | phrase("load more") >> _until
        | phrase("with infinite scroll|using infinite scroll|with infinite scrolling")
    ).result(GROWTH)
    | phrase(
        "go through|going through|page through|loop through|loop over|click through"
        "|paginate through|iterate over|iterate through|visit|walk through|flip through|follow"
        "|including|go to"
    )
    >> pages
    | (
        phrase(
            "paginate|paginating|with pagination|follow pagination|follow the pagination"
            "|following pagination|following the pagination|handle pagination|keep going"
            "|page by page"
        )
        << _until.optional()
    ).result(PAGES)
)
"""An instruction to go on, which may come before the rows are named or after."""

_on = phrase("on|from|in|across|over|for|of|off|through|at|out of")
_shown = phrase(
    "shown|visible|displayed|showing|on screen|on the screen|currently shown|currently visible"
    "|i can see"
)
_this_one = maybe("the|this") >> phrase("first page|page 1|page one") | this_page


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
        | (_only >> _this_one | _this_one << phrase("only")).result(SHOWN)
        | Guided(_read_here, this_page.openers)
        | (maybe("the") >> phrase("first page|page 1")).result(SHOWN)
        | phrase("the next page").result(NextPage())
        | address
    )
    | (_only >> _on.optional() >> _this_one | _this_one << phrase("only")).result(SHOWN)
    | (
        maybe("that are|are") >> _shown
        | phrase("without paging|no pagination|without pagination|without scrolling")
    ).result(SHOWN)
    | maybe("stop after|stopping after|limit to|limited to") >> pages
    | (phrase("does") >> Guided(_read_here) << phrase("have|list|show"))
    | _there >> phrase("here").result(THIS_PAGE)
    | phrase("are there|there are|are listed|listed|in total|altogether|overall|in all").result(
        Reach()
    )
    | phrase("all of them|all of it").result(ALL)
    | (phrase("not just|not only") >> _on.optional() >> _this_one).result(PAGES)
)

"""Which pages of a list: "all pages", "the next 3 pages", "pages 2 to 4", "page 5 onwards"."""

from parsy import eof

from taskpilot_api.planning.grammar.data.operands import count, stretch
from taskpilot_api.planning.grammar.data.parts import PAGES, Reach
from taskpilot_api.planning.grammar.guided import all_or_nothing, checked, peek, remembered, seq
from taskpilot_api.planning.grammar.words import joining_word, maybe, ordinal, phrase


def _between(first: int, last: int) -> Reach:
    return Reach(first_page=first, pages=last - first + 1)


_pages = maybe("result|results|search result|paginated|table") >> phrase("pages|page")
_nth = phrase("top").should_fail("a page's number") >> checked(
    ordinal << phrase("page"), lambda place: place if place > 0 else None
)
page_number = phrase("page") >> maybe("number|no|#") >> count | maybe("the") >> _nth

_every = (
    phrase("all|all the|all of the|every|each|every single|multiple|all available") >> _pages
).result(PAGES)
_and_this = maybe("this page and|this and|this one and|the current page and")
_further = (_and_this >> maybe("the") >> phrase("next|following") >> count << _pages).map(
    lambda more: Reach("this page", pages=more + 1)
) | (phrase("both pages|this page and the next") << maybe("one")).result(
    Reach("this page", pages=2)
)
_at_most = maybe("up to") >> maybe("at most|max|maximum|a maximum of|no more than|only|just")
_so_many = _at_most >> (
    (phrase("the first|first") >> count << _pages).map(lambda last: _between(1, last))
    | (maybe("all") >> count << _pages).map(lambda most: Reach(pages=most))
)

_through = phrase("to|through|thru|-|up to|until")
_neighbours = checked(
    seq(phrase("pages|page") >> count, phrase("and|&") >> maybe("page") >> count),
    lambda pair: pair if pair[1] == pair[0] + 1 else None,
)
_range = (
    phrase("pages|page") >> stretch
    | seq(page_number, _through >> (page_number | count))
    | _neighbours
).combine(_between) | (phrase("up to") >> page_number).map(lambda last: _between(1, last))

_onwards = (
    phrase("onwards|onward|forward|forwards|and beyond|and later|and after")
    | _through >> phrase("the end|the last page|the last")
    # Not so in "page 5 on example.com".
    | phrase("on") << peek(joining_word | phrase("to|as|into") | eof)
)
_starting = phrase("starting|beginning|start") >> phrase("at|from|on|with")
_rest = (page_number << _onwards | _starting >> page_number << _onwards.optional()).map(
    lambda first: Reach("pages", first_page=first)
)

several_pages = remembered(
    (_every | _further | all_or_nothing(_rest | _range) | _so_many) << maybe("max|at most|only")
)
pages = remembered(
    several_pages
    | (maybe("only|just") >> page_number << maybe("only")).map(lambda at: _between(at, at))
)

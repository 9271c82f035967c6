"""For example: "next page", "go to the next page of results"."""

from taskpilot.actions import NextPage
from taskpilot_api.planning.grammar.data.nouns import things
from taskpilot_api.planning.grammar.words import maybe, phrase, repeats

_go = maybe(
    "go to|goto|go|go on to|move to|move on to|navigate to|skip to|jump to|advance to|continue to"
    "|proceed to|turn to|flip to|head to|take me to|on to|open|load|show|show me|view|see"
)
_of = phrase("of") >> maybe("the|this|these") >> (things | phrase("table|list"))
_next = _go >> maybe("the") >> phrase(
    "next page|following page|next results page|next result page|next results|next set of results"
) << _of.optional() | phrase("turn the page|flip the page|advance a page|advance one page")

_by_the_pager = maybe("using the pagination|using pagination|using the pager|via the pagination")

clause = (_next >> _by_the_pager >> repeats.optional(1)).map(lambda times: [NextPage()] * times)

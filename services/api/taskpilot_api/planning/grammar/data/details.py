"""Fields from each row's own page: "with the phone number from each one's page"."""

import re

from taskpilot_api.planning.grammar.data.columns import column_list
from taskpilot_api.planning.grammar.data.nouns import one_kind, thing
from taskpilot_api.planning.grammar.data.parts import Reach
from taskpilot_api.planning.grammar.guided import all_or_nothing
from taskpilot_api.planning.grammar.words import maybe, phrase, token

_everything = maybe("the|its|their|all|all the|all its|all their") >> (
    maybe("full|extra|more")
    >> one_kind.optional()
    >> phrase("details|info|information|data|fields")
    | phrase("everything")
)
fields = (_everything.result(()) | column_list.map(tuple)).map(lambda names: Reach(details=names))

_owner = token(lambda piece: re.fullmatch(r"[a-z]+('s|s')", piece.word))
_kind_of_page = maybe("own|individual|linked") >> maybe("detail|details|profile")
_each_page = (
    phrase("each|every|its|their")
    >> maybe("individual")
    >> (_owner | thing).optional()
    >> _kind_of_page
    >> phrase("page|pages")
    | maybe("the")
    >> (_owner | one_kind | phrase("detail|details|linked|individual"))
    >> _kind_of_page
    >> phrase("pages")
    | phrase("the detail page|the details page|the product page|each link|their links")
)
# "each page" is of the list.
_own_page = phrase("each page|every page").should_fail("a row's page") >> _each_page
from_own_page = phrase("from|on|off") >> _own_page

opening = phrase(
    "open|open up|visit|click|click on|click into|click through to|go into|go to|follow"
    "|drill into|go through"
)
_each_one = phrase("each|every") >> (phrase("link") | thing) | phrase(
    "each of them|each|them all|them"
)
take = phrase("get|grab|extract|collect|add|scrape|pull|fetch|include|read|list|give me")
and_take = phrase(",|and|then|to").times(1, 3) >> maybe("also") >> take
_taken = (
    fields
    << (
        from_own_page | phrase("from each|from it|from there|from each one|of each|for each")
    ).optional()
)
opened = (
    (opening | phrase("opening|visiting|by opening"))
    >> (_own_page | _each_one)
    >> (and_take | phrase("for"))
    >> _taken
)
"""As in "open each one and get its SKU"."""
then_taken = and_take >> _taken

details = opened | all_or_nothing(
    phrase("with|including|include|plus|and|along with|add|get|grab") >> fields << from_own_page
)

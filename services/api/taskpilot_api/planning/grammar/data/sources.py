"""For example: "the table", "the second list", "the Fares table"."""

from typing import Any

from msgspec.structs import replace

from taskpilot.actions import ExtractRows
from taskpilot_api.planning.grammar.data.nouns import is_about_rows, one_kind, said, things
from taskpilot_api.planning.grammar.data.parts import ALL, SHOWN, refined
from taskpilot_api.planning.grammar.guided import all_or_nothing, peek, remembered, seq, when
from taskpilot_api.planning.grammar.spans import Span
from taskpilot_api.planning.grammar.words import (
    choice,
    determiner,
    maybe,
    number,
    ordinal,
    phrase,
    quotation,
    token,
)

_shape = choice(
    {
        "table|data table|html table|grid|data grid|datagrid": "table",
        "list|set of cards|group of cards": "list",
    }
) << maybe("data|rows|contents")
_grammar_word = (
    _shape
    | determiner
    | phrase("a|an|my|and|or|but|then|not|of|on|in|to|from|for|with|at|by|as|next|other|,")
    | phrase("hidden|sorted|filtered|selected|previous|same|left|right|small|smallest")
    | phrase("where|whose|without|only|unless|if")
)
_name_word = _grammar_word.should_fail("a name") >> token(lambda piece: piece.text or None)
_name = remembered(quotation | _name_word.times(1, 4).map(" ".join))
_introduced = (
    phrase("under|below|with|after") >> maybe("the") >> phrase("heading|caption")
    | phrase("called|named|titled|headed|captioned|labelled|labeled|about") >> maybe("the")
    | (
        # "under $30" is a condition.
        phrase("under")
        >> maybe("the")
        << peek(token(lambda piece: piece.text[:1].isalpha() or None))
    )
)
_the = maybe("the|this|that|this site's|this page's|the site's|the page's")
_extent = choice(
    {"whole|entire|full|complete": [ALL], "visible": [SHOWN]}
    | {"main|biggest|largest|big|current|results|result|search results|paginated": []}
    # These say how it is built, and are no part of its heading.
    | {"virtual|virtualised|virtualized|scrolling|scrollable|sortable|paged|lazy-loaded": []}
    | {"infinite|infinite scroll|infinite-scroll|infinite scrolling|endless": []}
)
_feed = maybe("activity|news") >> phrase("feed")
_any = _shape.map(lambda shape: ExtractRows(shape="table" if shape == "table" else None)) | (
    _feed | phrase("timeline|directory|catalog|catalogue|leaderboard")
).result(ExtractRows())

# "every table" is several, and only "the" tells a name from a verb, as in "delete table".
_particular = (
    seq(maybe("the") >> ordinal, _shape).combine(
        lambda n, shape: ExtractRows(position=n, shape=shape)
    )
    | seq(_shape << maybe("number|no|#"), number).combine(
        lambda shape, n: ExtractRows(position=n, shape=shape)
    )
    | seq(maybe("the") >> _shape << _introduced, _name).combine(
        lambda shape, name: ExtractRows(named=name, shape=shape)
    )
)
_of_a_kind = seq(_any, (phrase("of") >> maybe("the") >> things).optional(ExtractRows())).combine(
    refined
) | seq(one_kind, phrase("table").should_fail("a list") >> _any).combine(
    lambda items, source: replace(source, items=items)
)
_named = all_or_nothing(
    seq(_name, _shape) | seq(quotation, phrase("cards").result("list"))
).combine(lambda name, shape: ExtractRows(named=name, shape=shape))
_all_of = phrase("all of the|all of this|all the").result([ALL]) | _the.result([])


def _is_no_file(found: list[Any], tokens: Span, start: int) -> bool:
    """As it is in "download the price list"."""
    is_called_a_list = found[0].shape == "list" and found[0].named
    return not (is_called_a_list and "download" in said(tokens[:start])) or is_about_rows(tokens)


source = remembered(
    _particular.times(1)
    | (_all_of + _extent.optional([]) + _of_a_kind.times(1))
    | when(
        _is_no_file,
        phrase("the|this|that")
        >> seq(_extent.optional([]), _named).combine(lambda extent, read: [read, *extent]),
    )
)

"""For example: "the table", "the second table", "the Fares table"."""

from parsy import seq

from taskpilot.actions import ExtractRows
from taskpilot_api.planning.grammar.words import (
    determiner,
    determiners,
    maybe,
    number,
    ordinal,
    phrase,
    quotation,
    token,
)

_table = phrase("table|data table|html table|grid|data grid") << maybe("data|rows|contents")
_rows = phrase("rows|row|data|records|entries|contents")
_grammar_word = (
    _table
    | determiner
    | phrase("a|an|my|and|or|but|then|not|of|on|in|to|from|for|with|at|by|as|next|other|,")
    | phrase("hidden|sorted|filtered|selected|previous|same|left|right|small|smallest")
)
_name_word = _grammar_word.should_fail("a name") >> token(lambda piece: piece.text or None)
_name = quotation | _name_word.times(1, 4).map(" ".join)
_introduced = phrase("called|named|titled|headed|under|about") >> maybe("the")

# "every table" is several, and only "the" tells a name from a verb, as in "delete table".
_which = (
    (maybe("the") >> ordinal << _table).map(lambda n: ExtractRows(position=n))
    | (_table >> maybe("number|no|#") >> number).map(lambda n: ExtractRows(position=n))
    | (maybe("the") >> _table >> _introduced >> _name).map(lambda name: ExtractRows(named=name))
    | (
        maybe("the|this|that|all of the|all of this|all the")
        >> maybe("main|whole|entire|full|complete|biggest|largest|big|current|visible|results")
        >> _table
    ).result(ExtractRows())
    | (phrase("the|this|that") >> _name << _table).map(lambda name: ExtractRows(named=name))
)

subject = (
    determiners >> _rows >> phrase("of|from|in") >> _which
    | _which
    | seq(determiners, phrase("rows|data|tabular data|table rows")).result(ExtractRows())
    | phrase("every row|each row").result(ExtractRows())
)

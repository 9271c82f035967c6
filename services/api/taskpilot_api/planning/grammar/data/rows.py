"""For example: "all the products", "the first 50 results", "the 5 cheapest"."""

from typing import Any

from taskpilot.actions import ExtractRows, Transform
from taskpilot.shaping import Order
from taskpilot_api.errors import DeclinedError
from taskpilot_api.planning.grammar.data import nouns
from taskpilot_api.planning.grammar.data.conditions import ones
from taskpilot_api.planning.grammar.data.operands import count, stretch
from taskpilot_api.planning.grammar.data.ordering import extreme_of, superlative
from taskpilot_api.planning.grammar.data.parts import ALL, SHOWN
from taskpilot_api.planning.grammar.data.qualifiers import limit, so_many
from taskpilot_api.planning.grammar.data.sources import source
from taskpilot_api.planning.grammar.guided import (
    all_or_nothing,
    longest,
    peek,
    remembered,
    seq,
    when,
)
from taskpilot_api.planning.grammar.spans import Span
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

_ROWS = ExtractRows()


def _best(rows: int, key: Order) -> list[Transform]:
    return [Transform(order=(key,), keep=rows)]


def _unique(read: ExtractRows) -> list[Any]:
    """The "unique customers" in a table of orders are not its unique rows."""
    return [read, Transform(distinct=(read.items,) if read.items else ())]


a_list_of = choice(
    {"a list of|a table of|list of": [], "a full list of|a complete list of": [ALL]}
).optional([])
determiner = choice(
    {"all|all the|all of the|all these|all of these|all those|all available": [ALL]}
    | {"the|these|those|this|the listed|the available": []}
).optional([])
visible = phrase("visible|shown|displayed|currently visible").result([SHOWN]).optional([])

_things = visible + (
    phrase("unique|distinct|different") >> nouns.things.map(_unique) | nouns.things.times(1)
)
_any_things = _things.optional([_ROWS])
every = phrase("every|each|each of the|every one of the").result([ALL])
_each = every + longest(_things, visible + nouns.thing.times(1))
_first_few = (limit | maybe("the|all") >> so_many).times(1) + _things | limit.times(1) + (
    phrase("pages|page|columns").should_fail("rows") >> _any_things
)
_one_row = (maybe("the") >> choice({"first": 1, "last": -1}) << phrase("row")).map(
    lambda rows: [_ROWS, Transform(keep=rows)]
)


def _by_number(read: ExtractRows, ends: list[int]) -> list[Any]:
    """The last 7 of the first 14 would be the wrong rows of a table that has only 10."""
    first, last = ends
    if first != 1:
        raise DeclinedError(
            f"TaskPilot cannot start at row {first:,}; ask for “the first {last} rows”."
        )
    return [read, Transform(keep=last)]


_numbered = seq(maybe("the") >> nouns.things, stretch).combine(_by_number)
_everything = choice({"everything": [_ROWS, ALL], "the contents|contents|the text": [_ROWS]})

_how_many = maybe("the") >> maybe("top") >> count
_having = phrase("with the|that have the|that has the|has the|have the") >> extreme_of
_several_best = (
    seq(_how_many, superlative).combine(_best) + _any_things
    | seq(maybe("the") >> superlative, count).map(reversed).combine(_best) + _any_things
    | seq(_how_many, _things, _having).combine(lambda rows, read, key: read + _best(rows, key))
    | seq(_how_many, extreme_of).combine(lambda rows, key: [_ROWS, *_best(rows, key)])
)
_one_best = maybe("the") >> (
    seq(superlative, nouns.thing).map(reversed)
    | seq(nouns.thing, _having | phrase("is the|is") >> superlative)
).combine(lambda read, key: [read, *_best(1, key)])


def _is_on_the_page(found: list[Any], tokens: Span, _: int) -> bool:
    """Unless the sentence says so, "the cheapest flight" is an errand."""
    return found[0].items in (None, "products") or nouns.is_about_rows(tokens)


listed = remembered(
    a_list_of
    + longest(
        source,
        determiner + _things,
        _each,
        _several_best,
        all_or_nothing(when(_is_on_the_page, _one_best)),
        _first_few,
        _one_row,
        _numbered,
        ones.map(lambda found: [_ROWS, found]),
        _everything << peek(phrase("in|from|of") >> source),
    )
)
"""The rows themselves, with no columns named."""

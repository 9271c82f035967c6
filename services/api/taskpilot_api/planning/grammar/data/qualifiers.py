"""What may follow a noun, in any order: "under $30, cheapest first, without duplicates"."""

import re
from itertools import chain

from parsy import eof

from taskpilot.actions import Transform
from taskpilot.shaping import Column
from taskpilot_api.planning.grammar.data import nouns
from taskpilot_api.planning.grammar.data.columns import column_list, is_field, marked_columns
from taskpilot_api.planning.grammar.data.conditions import condition, ones, stated
from taskpilot_api.planning.grammar.data.details import details
from taskpilot_api.planning.grammar.data.operands import count
from taskpilot_api.planning.grammar.data.ordering import order
from taskpilot_api.planning.grammar.data.parts import Reach
from taskpilot_api.planning.grammar.data.predicates import negated
from taskpilot_api.planning.grammar.data.reach import whereabouts
from taskpilot_api.planning.grammar.data.sources import source
from taskpilot_api.planning.grammar.guided import (
    Guided,
    all_or_nothing,
    checked,
    longest,
    remembered,
    seq,
    success,
    when,
)
from taskpilot_api.planning.grammar.words import choice, comma, maybe, phrase

_NAMING = re.compile(r"(.* )?names?|titles?", re.I)
_MOST = 12


def keeping(names: list[str]) -> Transform:
    return Transform(columns=tuple(map(Column, names)))


def _included(is_owned: bool, names: list[str]) -> Transform | Reach | None:
    """Unless the name is listed too, "with their prices" asks for no less than the rows hold."""
    if len(names) > 1 and any(_NAMING.fullmatch(name) for name in names):
        return keeping(names)
    # "contacts with emails" may be only those that have one.
    is_plain = is_owned or len(names) > 1 or names[0].lower() in ("prices", "links", "urls")
    return Reach() if is_plain and all(map(nouns.is_plain_field, names)) else None


chosen_columns = marked_columns | checked(
    column_list, lambda names: names if any(map(is_field, names)) else None
)
_plain_fields = checked(
    column_list,
    lambda names: names if all(map(nouns.is_plain_field, names)) else None,
)
dropped_columns = (marked_columns | _plain_fields).map(
    lambda names: Transform(without=tuple(names))
)
those = maybe("the|any|all|all the") >> (nouns.things | phrase("those|anything|everything"))
those_that = those.optional() >> condition | ones
"""As in "the rows where x is 1" and "the Open ones"."""
_excluding = phrase(
    "excluding|except|except for|without|minus|but not|skipping|leaving out|omitting"
)
_only = phrase("only|just|with only|with just|keeping only|showing only|but only|but just")
duplicates = maybe("the|any|all") >> (
    phrase("duplicates|dupes|dups|repeats").result(None)
    | phrase("duplicate|duplicated|repeated") >> nouns.things
)
_judges = phrase("by|on|based on|according to") >> (marked_columns | column_list)
judged_by = (
    (_judges | phrase("in") >> chosen_columns)
    .optional([])
    .map(lambda names: Transform(distinct=tuple(names)))
)
so_many = count.map(lambda rows: Transform(keep=rows))
_end = maybe("the") >> choice({"first|top": 1, "last|bottom|final": -1})
_at_most = phrase(
    "up to|at most|max|maximum|a maximum of|no more than|limit|limit to|limited to|limit of"
    "|stop at|stop after|stopping at|stopping after|until you have|until there are"
)
limit = seq(_end, count).combine(lambda end, rows: Transform(keep=end * rows)) | _at_most >> so_many
of_rows = nouns.things.optional() >> maybe("only|max") >> phrase("pages|page").should_fail("rows")
_once_each = phrase("without|with no|no|removing|minus|excluding") >> duplicates | phrase(
    "deduplicated|deduped|de-duplicated|duplicates removed|with duplicates removed"
)

shaping = remembered(
    order
    | _once_each >> judged_by
    | _only.optional() >> limit << of_rows
    | condition
    | phrase("filtered by|filtered to|filtered on|filtered") >> (condition | stated)
    | _only >> (those_that | chosen_columns.map(keeping))
    | _excluding >> (those_that.map(negated) | dropped_columns)
    | maybe("with|including") >> all_or_nothing(marked_columns).map(keeping) << maybe("only")
    | all_or_nothing(chosen_columns.map(keeping) << phrase("only"))
)
"""Those that apply to any table, such as one of links."""


def _alongside(names: list[str]) -> Reach | None:
    """In "the products and prices" the rows hold both, but not in "the table and the links"."""
    first = names[0].lower().split()
    is_a_field = first[-1] in nouns.PLURAL_FIELDS and first[0] not in ("total", "count")
    return Reach() if is_a_field and not all(map(nouns.is_another_list, names)) else None


_after_a_comma = when(lambda _, tokens, at: tokens[at - 1].text == ",", success(None))
_with = phrase("with|including|along with") >> maybe("their|its") | phrase("and their|and its")
_with_fields = checked(seq(_with, column_list), lambda pair: _included(*pair)) | checked(
    (phrase("and") | _after_a_comma) >> _plain_fields, _alongside
)
_within = (
    maybe("are|that are|listed|shown|are there")
    >> phrase("in|from|of|on|out of|inside")
    >> all_or_nothing(source)
)
_pause = (comma | phrase("-|–|—")).optional()


def several(qualifier: Guided) -> Guided:
    return (_pause >> qualifier).at_most(_MOST).map(lambda found: [*chain.from_iterable(found)])


# Most nouns have nothing after them but the next step, so that is ruled out cheaply first.
_is_over = phrase("to|as|into|then|unless|please") | eof
qualifier = remembered(
    _is_over.should_fail("more about the rows")
    >> (details.times(1) | _within | whereabouts.times(1) | longest(shaping, _with_fields).times(1))
)
qualifiers = several(qualifier)

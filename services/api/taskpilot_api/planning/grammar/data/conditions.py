"""For example: "where status is Open or Pending", "under $30", "rated 4 or more"."""

import re

from taskpilot.actions import Transform
from taskpilot_api.planning.grammar.data import nouns
from taskpilot_api.planning.grammar.data.columns import NEVER_A_LABEL, column, is_field, name
from taskpilot_api.planning.grammar.data.operands import date, quantity, text
from taskpilot_api.planning.grammar.data.predicates import (
    MONEY,
    alternatives,
    amount,
    bound,
    compared,
    containing,
    dated,
    holds,
    in_range,
    joined,
    negated,
    negated_if,
    negation,
    of_column,
    of_one_column,
    open_ended,
    predicate,
    stars,
)
from taskpilot_api.planning.grammar.guided import (
    Guided,
    all_or_nothing,
    checked,
    peek,
    remembered,
    seq,
    when,
)
from taskpilot_api.planning.grammar.spans import Span, is_capitalised
from taskpilot_api.planning.grammar.words import choice, maybe, phrase, quotation, token, word_set

_MEASURED = re.compile(
    r"\b(price|cost|amount|total|rating|quantity|date|age|balance|salary)$", re.I
)
_LITERAL_MEASURES = re.compile(r"\d|\{|^free$|^[A-Z]")

_field = checked(column, lambda found: found if is_field(found) else None)
_in_column = (phrase("in") >> _field).optional()


def _sensible(column: str, found: Transform) -> Transform | None:
    """Not so "price is high", which is a judgement."""
    values = [value for part in found.where for value in part.values if part.test == "is"]
    is_vague = _MEASURED.search(column) and not all(map(_LITERAL_MEASURES.search, values))
    return None if is_vague else of_column(column, found)


def _stated(found: Guided) -> Guided:
    return checked(found, lambda pair: _sensible(*pair))


_a = maybe("a|an|any")
_one_word = token(lambda piece: piece.text if piece.word in nouns.FIELDS else None)
_some_field = _field.map(lambda found: of_column(found, holds("is_empty")))
_counted = checked(
    # As in "more than 100 reviews" and "4 stars or more".
    seq(bound | open_ended, stars.result("rating") | name),
    lambda pair: None if MONEY.search(pair[0].where[0].values[0]) else of_column(pair[1], pair[0]),
) | (peek(quantity >> stars) >> open_ended).map(lambda found: of_column("rating", found))
_measure = choice(
    {"rated": "rating", "priced|costing|cost|costs|priced at": "price", "aged": "age"}
    | {"paying|pay|pays": "salary", "weighing|weigh": "weight"}
)
_priced = choice({"cheaper than|less expensive than": "under", "more expensive than": "over"})
_event = phrase("posted|published|dated|placed|from|added|made|written").result("date") | token(
    lambda piece: piece.word if piece.word in ("due", "created", "updated", "released") else None
)
_unnamed = seq(
    negation,
    seq(_measure, of_one_column(compared) | amount.map(lambda value: holds("is", value))).combine(
        of_column
    )
    | seq(_priced, quantity).combine(holds).map(lambda found: of_column("price", found))
    | seq(_event.optional("date"), dated | peek(phrase("between") >> date) >> in_range).combine(
        of_column
    )
    | seq(containing, _in_column).combine(lambda found, column: of_column(column, found))
    | _counted
    | peek(phrase("up to")).should_fail("a limit") >> maybe("for") >> compared,
).combine(negated_if)
_named = _a >> (
    _stated(seq(column, of_one_column(predicate)))
    | _stated(seq(column << phrase("of"), compared | amount.map(lambda value: holds("is", value))))
    # As in "status Open".
    | _stated(
        seq(
            maybe("the") >> _one_word << maybe("of"),
            _one_word.should_fail("a value") >> alternatives.map(lambda found: holds("is", *found)),
        )
    )
)
_had = (
    _named
    | _counted
    | (quantity << stars).map(lambda value: of_column("rating", holds("is", value)))
    | seq(quotation, _in_column).combine(
        lambda word, column: of_column(column, holds("contains", word))
    )
    | seq(text, phrase("in the|in their|in its") >> _field).combine(
        lambda word, column: of_column(column, holds("contains", word))
    )
    | phrase("no|an empty|a missing|a blank|empty|missing|blank") >> _some_field
    | phrase("a|an") >> _some_field.map(negated)
)
_that = maybe("that|which|who")
_having = phrase("with|having|have|has")
_lacking = phrase("without|missing|don't have|do not have|lacking")
_STATES = word_set(
    "open closed pending active inactive paid unpaid shipped delivered cancelled canceled approved"
    " rejected completed failed passed refunded resolved archived"
)


def _is_a_label(value: str, tokens: Span, start: int) -> bool:
    """As "Closed" is, which a cell may say, whereas "cheap" is a judgement."""
    first = tokens[start]
    is_written_so = is_capitalised([first]) and value.lower() not in NEVER_A_LABEL
    return is_written_so or not first.word or value.lower() in _STATES


_label = when(_is_a_label, text)
_labels = _label.sep_by(phrase("or"), min=1).map(lambda values: holds("is", *values))
_one_label = when(_is_a_label, token(lambda piece: piece.text))
ones = all_or_nothing(
    maybe("the|all the") >> _one_label.sep_by(phrase("or"), min=1) << phrase("ones")
).map(lambda values: holds("is", *values))
"""As in "the Open ones"."""
_group = phrase("department|category|region")
_in_group = all_or_nothing(
    seq(
        maybe("are") >> phrase("in the") >> _group.should_fail("a name") >> _one_label,
        peek(_group) >> _one_word,
    )
).combine(lambda value, group: of_column(group, holds("is", value)))
_described = _that >> (
    _unnamed
    | seq(
        peek(phrase("are|aren't|were")) >> negation, maybe("marked|marked as") >> _labels
    ).combine(negated_if)
    | _in_group
    | _having >> _had
    | _lacking >> _a >> peek(phrase("the")).should_fail("a row") >> _some_field
)
_where = phrase("where|whose|in which|for which|only where|only if") >> maybe("there is|there's")

stated = joined(_had | _described)
"""What follows "where" or "filter by"."""
condition = remembered(_where >> stated | joined(_described, _described | _named))
"""What follows a noun, to say which of them."""

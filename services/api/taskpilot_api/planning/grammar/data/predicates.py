"""What is said of a cell: "is Open or Pending", "under $30", "does not contain x"."""

import re
from typing import Any

from msgspec.structs import replace

from taskpilot.actions import Transform
from taskpilot.shaping import Condition, Test
from taskpilot_api.planning.grammar.data.columns import column
from taskpilot_api.planning.grammar.data.operands import date, quantity, text
from taskpilot_api.planning.grammar.guided import Guided, checked, peek, remembered, seq
from taskpilot_api.planning.grammar.words import choice, comma, maybe, phrase, token

MONEY = re.compile(r"[$€£¥₹]|dollar|euro|pound", re.I)
_RANGE = re.compile(r"([$€£]?\d+(?:\.\d+)?)[-–]([$€£]?\d+(?:\.\d+)?)")


def holds(test: Test, *values: str) -> Transform:
    return Transform(where=(Condition(test, values),))


def of_column(column: str | None, found: Transform) -> Transform:
    where = (replace(part, column=part.column or column) for part in found.where)
    return replace(found, where=tuple(where))


def negated(found: Transform) -> Transform:
    where = tuple(replace(part, negated=not part.negated) for part in found.where)
    return Transform(where=where, match="any" if len(where) > 1 and found.match == "all" else "all")


def negated_if(is_negated: Any, found: Transform) -> Transform:
    return negated(found) if is_negated else found


def _as_one(first: Transform, others: list[tuple[Any, Transform]]) -> Transform | None:
    """None for a mix of "and" and "or", which has two readings."""
    parts = [first, *(part for _, part in others)]
    ways = {way for way, _ in others} | {part.match for part in parts if len(part.where) > 1}
    if len(ways) > 1:
        return None
    where = tuple(condition for part in parts for condition in part.where)
    return Transform(where=where, match=ways.pop() if ways else "all")


def joined(first: Guided, later: Guided | None = None) -> Guided:
    way = comma.optional() >> choice({"and|&|but|&&": "all", "or": "any"}) << maybe("where|whose")
    return checked(seq(first, seq(way, later or first).at_most(20)), lambda found: _as_one(*found))


def of_one_column(test: Guided) -> Guided:
    """As in "over 4 and under 5", but not "over 4 and under $30"."""

    def if_alike(found: Transform) -> Transform | None:
        values = [part.values[0] for part in found.where if part.values]
        kinds = {(value[0].isalpha(), bool(MONEY.search(value))) for value in values}
        return found if len(kinds) < 2 else None

    return checked(joined(test), if_alike) | test


def _between(low: str, high: str) -> Transform:
    return Transform(where=(Condition("at_least", (low,)), Condition("at_most", (high,))))


_size = choice(
    {
        "under|below|less than|lower than|smaller than|fewer than|<": "under",
        "over|above|more than|greater than|higher than|bigger than|larger than|>"
        "|exceeds|exceeding": "over",
        "at least|no less than|>=|≥|greater than or equal to|a minimum of": "at_least",
        "at most|no more than|<=|≤|less than or equal to|up to|a maximum of": "at_most",
    }
)
_time = choice(
    {"before|earlier than|prior to": "under", "after|later than": "over"}
    | {"since|on or after": "at_least", "until|on or before": "at_most"}
)
_or_beyond = choice(
    {
        "or more|or higher|or above|or over|or greater|or better|or later|and up|and above"
        "|and over|+": "at_least",
        "or less|or lower|or below|or under|or fewer|or earlier|and under|and below": "at_most",
    }
)
stars = phrase("stars|star")
amount = quantity << stars.optional()
_plus = token(lambda piece: piece.text[:-1] if re.fullmatch(r"\S*\d\+", piece.text) else None)
_hyphenated = token(lambda piece: _RANGE.fullmatch(piece.text)).map(re.Match.groups)
in_range = (
    phrase("between|from") >> (seq(quantity << phrase("and|to|-"), amount) | _hyphenated)
).combine(_between)
bound = remembered(
    seq(_size, quantity).combine(holds) | _plus.map(lambda low: holds("at_least", low))
)
open_ended = seq(amount, _or_beyond).combine(lambda value, test: holds(test, value))
compared = remembered(in_range | bound << stars.optional() | open_ended)
_year_or_date = date | checked(
    quantity, lambda value: value if re.search(r"\d{4}|\{", value) else None
)
dated = seq(_time | choice({"older than": "under", "newer than": "over"}), _year_or_date).combine(
    holds
)

negation = choice(
    {"is|are|was|were|'s": False, "is not|isn't|isnt|are not|aren't|was not|not": True}
    | {"does not|doesn't|doesnt|do not|don't|dont": True}
).optional(False)
_seeks = choice(
    {
        "contains|contain|containing|includes|include|mentions|mention|mentioning|matching"
        "|matches|has the word|with the word": "contains",
        "starts with|start with|starting with|begins with|begin with|beginning with": "starts_with",
        "ends with|end with|ending with|ends in|end in|ending in": "ends_with",
    }
) << maybe("the word|the text|the letter|the phrase|either")
_empty = phrase("empty|blank|missing|null").result(holds("is_empty"))
_filled = phrase("filled|filled in|present|non-empty").result(negated(holds("is_empty")))
_equals = phrase("=|==|equals|equal|equal to|exactly|either|one of|set to")
_differs = phrase("!=|<>|≠|other than|different from|anything but|neither")


def _predicate(values: Guided) -> Guided:
    equal = values.map(lambda found: holds("is", *found))
    sought = seq(_seeks, values).combine(lambda test, found: holds(test, *found))
    test = (
        compared
        | dated
        | seq(_time, quantity).combine(holds)
        | sought
        | _empty
        | _filled
        | _differs >> equal.map(negated)
    )
    # "not started" is a status of its own.
    return (
        (phrase("is") >> peek(phrase("not started")) >> equal)
        | seq(negation, test).combine(negated_if)
        | seq(
            peek(_equals | phrase("is|are|was|isn't|isnt|not|does|doesn't")) >> negation,
            _equals.optional() >> equal,
        ).combine(negated_if)
    )


# In "A or price is 3", what follows "or" starts another condition.
_another = (column >> _predicate(text.times(1))).should_fail("a value") >> text
alternatives = seq(
    text,
    (
        (comma >> _another).at_most(48)
        + (comma.optional() >> phrase("or|nor") >> _another).at_least(1)
    ).optional([]),
).combine(lambda first, others: [first, *others])
predicate = _predicate(alternatives)
containing = seq(_seeks, alternatives).combine(lambda test, found: holds(test, *found))

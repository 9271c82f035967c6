"""For example: "how many rows have status Open", "sum Amount by Region"."""

from typing import Any

from taskpilot.actions import Transform
from taskpilot.shaping import Total
from taskpilot_api.planning.grammar.data import nouns
from taskpilot_api.planning.grammar.data.columns import column, is_field, marked_column
from taskpilot_api.planning.grammar.data.parts import About, about, arranged
from taskpilot_api.planning.grammar.data.qualifiers import qualifier, several
from taskpilot_api.planning.grammar.data.rows import listed
from taskpilot_api.planning.grammar.guided import Guided, checked, longest, seq, success, when
from taskpilot_api.planning.grammar.spans import Span, is_capitalised
from taskpilot_api.planning.grammar.subjects import any_list
from taskpilot_api.planning.grammar.words import choice, maybe, phrase

_asking = maybe(
    "what is|what's|whats|what was|get|get me|find|give me|tell me|show|show me|calculate|compute"
    "|work out|return"
) >> maybe("the|a")
_per = phrase("by|per|grouped by|broken down by|in each") >> column
_for_each = phrase("for each|for every|of each|have each|does each") >> column << maybe("have")


def _totalled(kind: Guided, rows: Guided, group: Guided) -> Guided:
    def parts(total: tuple[Any, str | None], read: list[Any], more: list[Any]) -> list[Any] | None:
        groups = [part for part in more if isinstance(part, str)]
        # "How many are Closed" is about rows, though it names none.
        read = read or [About()] * any(isinstance(part, Transform) for part in more)
        rest = arranged(read, [part for part in more if not isinstance(part, str)])
        step = Transform(total=Total(*total, by=groups[0] if groups else None))
        return [*about(rest), step] if len(groups) < 2 else None

    return checked(
        seq(kind, rows, several(group.times(1) | qualifier)), lambda found: parts(*found)
    )


_them = phrase("them|those|these|it").result([]) | success([])
_counted = longest(any_list.times(1), listed) | _them
_COUNT = ("count", None)
_how_many = maybe("count|tell me|find out|show me|check") >> phrase("how many") << maybe("of")
_number_of = (phrase("count the") | _asking) >> phrase("number of|total number of|count of")
_counts = longest(
    _totalled(
        (_how_many | phrase("count|count up|tally")).result(_COUNT), _counted, _per | _for_each
    ),
    # "the number of reviews for each product" is a column.
    _totalled(_number_of.result(_COUNT), _counted, _per),
    _totalled((_asking >> phrase("row count")).result(_COUNT), success([About()]), _per),
)

_kind = choice(
    {
        "sum|sum up|total|total up|add up|grand total|sum total": "sum",
        "average|avg|mean": "average",
        "lowest|minimum|min|smallest": "lowest",
        "highest|maximum|max|largest|biggest": "highest",
    }
)


def _is_a_column(name: str, tokens: Span, start: int) -> bool:
    """Not so in "the average temperature", nor in "the total price", which a page may state."""
    words, is_a_heading = nouns.said(tokens), is_capitalised(tokens[start:][:1])
    if words >= {"sum", "up"}:
        # As likely a wish for a summary.
        return is_a_heading or is_field(name)
    if is_a_heading or nouns.is_about_rows(tokens) or words & {"sum", "add", "by", "per"}:
        return True
    return is_field(name) and (tokens[start - 1].word != "total" or "of" in words)


_measure = maybe("of|value of|value in") >> (marked_column | when(_is_a_column, column))
# "the total of each order" is a column.
_of_rows = phrase("of|for|in|across|from") >> phrase("each|every").should_fail("all rows") >> listed
_figures = _totalled(
    seq(_asking >> _kind, _measure),
    _of_rows.optional([About()]),
    _per | phrase("for each") >> column,
)

_figure = phrase("count").result(_COUNT) << maybe("them|the rows|each") | seq(
    _asking >> _kind, _measure
)
_grouped = seq(
    phrase("group") >> (listed | _them),
    phrase("by") >> column << phrase(",|and|then").at_least(1),
    _figure,
).combine(
    lambda read, by, total: [*about(arranged(read)), Transform(total=Total(total[0], total[1], by))]
)

clause = _counts | _figures | _grouped

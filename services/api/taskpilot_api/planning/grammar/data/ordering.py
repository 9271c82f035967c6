"""For example: "by price from low to high", "newest first", "the 5 cheapest"."""

from parsy import Result

from taskpilot.actions import Transform
from taskpilot.shaping import Order
from taskpilot_api.planning.grammar.data.columns import column, is_field, marked_column
from taskpilot_api.planning.grammar.data.nouns import said
from taskpilot_api.planning.grammar.guided import Guided, checked, longest, seq
from taskpilot_api.planning.grammar.spans import Span, is_capitalised
from taskpilot_api.planning.grammar.words import choice, comma, maybe, phrase

_OPPOSITES = {
    ("low", "high"): None,
    ("lowest", "highest"): None,
    ("small", "large"): None,
    ("smallest", "largest"): None,
    ("smallest", "biggest"): None,
    ("shortest", "longest"): None,
    ("least", "most"): None,
    ("fewest", "most"): None,
    ("a", "z"): "name",
    ("old", "new"): "date",
    ("oldest", "newest"): "date",
    ("earliest", "latest"): "date",
    ("oldest", "most recent"): "date",
    ("cheapest", "most expensive"): "price",
    ("least expensive", "priciest"): "price",
    ("lowest priced", "highest priced"): "price",
    ("lowest paid", "highest paid"): "salary",
    ("lowest-paid", "highest-paid"): "salary",
    ("lowest-priced", "highest-priced"): "price",
    ("lowest rated", "highest rated"): "rating",
    ("lowest-rated", "highest-rated"): "rating",
    ("worst rated", "best rated"): "rating",
    ("worst-rated", "best-rated"): "rating",
    ("lowest rated", "top rated"): "rating",
    ("lowest-rated", "top-rated"): "rating",
}
_Way = tuple[str | None, bool]
_ENDS: dict[str, _Way] = {
    end: (implied, is_high)
    for ends, implied in _OPPOSITES.items()
    for end, is_high in zip(ends, (False, True), strict=True)
}
_WAYS: dict[str, _Way] = (
    {f"{end} first|{end} at the top|{end} on top": way for end, way in _ENDS.items()}
    | {
        f"{first} to {last}|{first}-{last}|{first}-to-{last}": (implied, first == ends[1])
        for ends, implied in _OPPOSITES.items()
        for first, last in (ends, ends[::-1])
    }
    | {"ascending|asc|increasing": (None, False), "descending|desc|decreasing": (None, True)}
    | {"alphabetically|alphabetical": ("name", False), "reverse alphabetical": ("name", True)}
    | {"chronologically|chronological": ("date", False), "reverse chronological": ("date", True)}
)
_BRACKETED = {f"({words})": way for phrases, way in _WAYS.items() for words in phrases.split("|")}

_way = maybe("from|in|with the|with") >> choice(_WAYS | _BRACKETED) << maybe("order")
_extreme = choice({end: way for end, way in _ENDS.items() if end.endswith("st") or way[0]})


def _ordered(name: str | None, way: _Way | None) -> Order | None:
    implied, descending = way or (None, False)
    # The oldest have the earliest date, but the highest age.
    is_reversed = implied == "date" and (name or "").lower() == "age"
    return Order(named, descending != is_reversed) if (named := name or implied) else None


def _alone(way: _Way) -> Order | None:
    return _ordered(None, way)


_plain_end = phrase("a|z|old|new").should_fail("an order") >> _extreme
superlative = checked(_plain_end, _alone)
"""As in "cheapest" and "most recent"."""
extreme_of = checked(seq(_plain_end, column), lambda pair: _ordered(pair[1], pair[0]))
"""As in "highest price" and "most votes"."""

_direction = checked(_way, _alone)
_key = (
    _direction
    | (extreme_of | superlative) << maybe("first")
    | checked(seq(_way << maybe("of|by"), column), lambda pair: _ordered(pair[1], pair[0]))
    | checked(seq(column, (comma.optional() >> _way).optional()), lambda pair: _ordered(*pair))
)
_then = comma.optional() >> phrase("then by|and then by|and by|then|and then|and") | comma

_directed = checked(seq(column, comma.optional() >> _way), lambda pair: _ordered(*pair))
_way_first = checked(seq(_way << phrase("by|of|on"), column), lambda pair: _ordered(*pair[::-1]))
_measure = marked_column | checked(column, lambda name: name if is_field(name) else None)


def _read_ranking(tokens: Span, start: int) -> Result:
    """The "rating" in "top 10 by rating". In "books by Orwell", the name is no order."""
    before = said(tokens[:start])
    is_highest_first = bool(before & {"top", "bottom", "rank", "ranked"})
    noun = tokens[start - 2].word
    is_no_author = noun in ("rows", "table", "them", "ranked") or noun.isdecimal()
    is_a_key = is_no_author or (is_highest_first and not is_capitalised(tokens[start:][:1]))
    found = (column if is_a_key else _measure)(tokens, start)
    if not found.status:
        return found
    is_a_place = found.value.lower() in ("rank", "ranking", "position", "place", "name")
    return Result.success(found.index, Order(found.value, is_highest_first and not is_a_place))


def _by(order: list[Order]) -> Transform:
    return Transform(order=tuple(order))


_just_a_way = (_way_first | _direction).times(1).map(_by)
keys = (phrase("by|on|according to|based on") >> _key.sep_by(_then, min=1)).map(_by) | _just_a_way
"""What follows "sort" and "sorted"."""
ranking = longest(
    (phrase("by") >> (_directed | Guided(_read_ranking))).times(1).map(_by), _just_a_way
)

order = (
    phrase("sorted|ordered|arranged|sort|in order") >> keys
    | phrase("ranked") >> longest(ranking, keys)
    | ranking
)
"""What follows a noun, to say in which order."""

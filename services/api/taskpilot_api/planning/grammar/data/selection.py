"""Rows with their columns and all else said of them: "the name and price of every product"."""

from typing import Any

from parsy import Result

from taskpilot.actions import ExtractRows, Transform
from taskpilot_api.planning.grammar.data import details, nouns
from taskpilot_api.planning.grammar.data.columns import column_list, is_field, marked_columns
from taskpilot_api.planning.grammar.data.pages import pages
from taskpilot_api.planning.grammar.data.parts import ALL, THIS_PAGE, About, arranged
from taskpilot_api.planning.grammar.data.qualifiers import keeping, limit, qualifiers
from taskpilot_api.planning.grammar.data.rows import a_list_of, determiner, every, listed, visible
from taskpilot_api.planning.grammar.guided import (
    Guided,
    all_or_nothing,
    checked,
    longest,
    peek,
    remembered,
    seq,
    success,
    when,
)
from taskpilot_api.planning.grammar.spans import Span
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.grammar.words import choice, comma, maybe, phrase, word_set

_ASKING = word_set("get grab extract scrape collect export save copy list pull fetch me need want")
_SCRAPING = word_set("scrape extract export crawl")
_OF_ANY_LIST = word_set("names titles prices ratings dates addresses descriptions links urls")


def _is_scraped(_: object, tokens: Span, start: int) -> bool:
    return bool(nouns.said(tokens[:start]) & _SCRAPING)


def _are_asked_for(_: object, tokens: Span, start: int) -> bool:
    """With no verb before them, the first word may be one, as in "memorise names in the table"."""
    is_no_verb = tokens[start].word in nouns.FIELDS or _before_columns(tokens, start).index > start
    return is_no_verb or bool(nouns.said(tokens[:start]) & _ASKING)


def _are_no_rows(names: list[str], tokens: Span, start: int) -> bool:
    """In "the jobs for doctors" they are, but "the speakers of each session" is a column."""
    first = names[0].lower()
    is_rows = nouns.known_things(tokenize(first), 0).status and not is_field(first)
    return not is_rows or bool(nouns.said(tokens[start:]) & {"each", "every", "column", "columns"})


def _imply_rows(names: list[str], tokens: Span, start: int) -> bool:
    """As "the titles and prices" do, whereas "the price" may be of the page's one product."""
    if not all(map(nouns.is_plain_field, names)) or all(map(nouns.is_another_list, names)):
        return False
    heads = {name.lower().split()[-1] for name in names}
    if heads & nouns.PLURAL_FIELDS:
        return bool(heads & _OF_ANY_LIST or len(names) > 1 or nouns.is_about_rows(tokens))
    return len(names) > 1 and _is_scraped(names, tokens, start) and "the" not in nouns.said(tokens)


def _on_this_page(tokens: Span, start: int) -> Result:
    """It may have been said before the verb."""
    is_said = "on this page" in " ".join(piece.word for piece in tokens[:start])
    return Result.success(start, [THIS_PAGE] * is_said)


def qualified(*heads: Guided) -> Guided:
    here = Guided(_on_this_page, frozenset(), may_be_empty=True)
    return longest(*(seq(here, head, qualifiers) for head in heads)).combine(arranged)


def _of_the_rows(names: list[str]) -> list[Any]:
    return [About(), keeping(names)]


_paged = pages.times(1) + (phrase("of") >> listed | when(_is_scraped, success([ExtractRows()])))
_whole_page = when(
    lambda _, tokens, start: "scrape" in nouns.said(tokens[:start]),
    choice({"this page|the page|this|it": [], "everything|it all": [ALL]}),
).map(lambda reach: [ExtractRows(), *reach])

_of = phrase("of|for|from|in|on|to")
_before_columns = a_list_of + (limit.times(1) | determiner) + visible + (
    phrase("unique|distinct").result([Transform(distinct=())]).optional([])
) << maybe("values in|values of|values from")
_names = longest(marked_columns, column_list)
# "the emails from all pages" are not only those in a table.
_of_any_rows = checked(
    _names, lambda names: None if all(map(nouns.is_another_list, names)) else names
)
_columns = _before_columns + longest(
    when(_are_no_rows, _names).map(keeping).times(1)
    + (_of >> (pages.times(1) + (phrase("of") >> listed) | listed)),
    _of_any_rows.map(_of_the_rows) << peek(_of >> pages),
)
_implied = _before_columns + (marked_columns | when(_imply_rows, column_list)).map(_of_the_rows)
_owned = every + nouns.owner.times(1) + column_list.map(keeping).times(1)
_detailed = details.fields.times(1) + ((_of >> listed).optional([About()]) << details.from_own_page)

# Of two readings that go as far, the first is meant: "the jobs in the table" are its rows.
subject = remembered(
    qualified(
        listed,
        all_or_nothing(_paged),
        _whole_page,
        _owned,
        maybe("the|all|all the") >> phrase("details|info|information|data") >> _of >> listed,
        all_or_nothing(_detailed),
        all_or_nothing(longest(when(_are_asked_for, _columns), _implied)),
    )
)
for_each = qualified(
    phrase("for")
    >> peek(every)
    >> (listed + qualifiers << comma.optional() << details.take)
    + (details.fields.times(1) << details.from_own_page | column_list.map(keeping).times(1))
)
"""As in "for each product, get the name and price"."""

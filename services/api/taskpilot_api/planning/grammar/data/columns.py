"""Columns' names, which run until a word of the grammar: "unit price", "the last column"."""

from parsy import Result

from taskpilot_api.planning.grammar.clauses import any_verb
from taskpilot_api.planning.grammar.data.nouns import FIELDS, known_things, said
from taskpilot_api.planning.grammar.free_text import JUDGEMENTS, POINTERS, PREPOSITIONS, hedge
from taskpilot_api.planning.grammar.guided import Guided, checked, remembered, seq
from taskpilot_api.planning.grammar.spans import Span, is_capitalised, typed
from taskpilot_api.planning.grammar.words import (
    comma,
    maybe,
    number,
    ordinal,
    phrase,
    quotation,
    token,
    word_set,
)

_GRAMMAR = (POINTERS | PREPOSITIONS) | word_set(
    ", and & + - – — is are was isn't aren't has have had does doesn't do no equals equal contains"
    " contain includes include including excluding starts start begins ends starting beginning"
    " ending greater less more fewer higher lower bigger larger smaller earlier newer older"
    " exceeds exceeding matches mentions sorted ordered grouped across column columns fields"
    " ascending descending asc desc alphabetically please pls plz thanks thx now too also just"
    " here there along plus being first last > < >= <= = == != <> ≥ ≤ ≠ yesterday today"
)
_ENDS_IN_ANY_CASE = word_set("export save copy download sort sorted where")
_NEVER_A_COLUMN = word_set(
    "screenshot snapshot picture csv tsv json excel spreadsheet rest half none one ones few several"
    " many top next previous other table list page duplicates unique distinct sum average rename"
    " dedupe rid"
)
NEVER_A_LABEL = (
    _GRAMMAR
    | JUDGEMENTS
    | word_set("top next previous other new visible selected listed shown not")
)
_fixed = phrase(
    "in stock|first name|first names|last name|last names|last login|last updated|last modified"
    "|last seen|last price|start date|start time|start dates|list price|sold by|posted by"
    "|created by|created at|updated at|assigned to|ship to|ship date|open date|close date"
    "|high price|low price|page count|average rating"
)
_also_a_verb = word_set("type open close change answer set")
_BEFORE_A_NAME = word_set("where whose by per")
_BEFORE_A_MEASURE = word_set("sum total average highest lowest")
_AFTER_A_NAME = word_set("is isn't equals contains exceeds of column = != > < >= <=")
_TAKES_OF = word_set("number date year years place country # no")
_direction = phrase(
    "high to|low to|a to z|z to a|a-z|z-a|high-to-low|low-to-high|high-low|low-high"
)
_LONGEST = 5
_MOST = 1000


def is_grammar(tokens: Span, at: int) -> bool:
    piece = tokens[at]
    if not piece.word or piece.word in _ENDS_IN_ANY_CASE:
        return True
    if is_capitalised([piece]) and piece.text not in ("AND", "OR", "NOT", "ASC", "DESC", "A-Z"):
        return False
    return piece.word in _GRAMMAR or hedge(tokens, at).status


def _ends_name(tokens: Span, at: int) -> bool:
    word = tokens[at].word
    if word == "of" and tokens[at - 1].word in _TAKES_OF and at + 1 < len(tokens):
        return is_grammar(tokens, at + 1)
    is_judgement = word in JUDGEMENTS and not is_capitalised(tokens[at : at + 1])
    is_aside = word.startswith("(") and not word.endswith(")")
    return is_grammar(tokens, at) or is_judgement or is_aside or _direction(tokens, at).status


def _read_name(tokens: Span, start: int) -> Result:
    fixed = _fixed(tokens, start)
    end = fixed.index if fixed.status else start
    while end < min(len(tokens), start + _LONGEST) and not _ends_name(tokens, end):
        if end > start and tokens[end].word.strip("()") in (
            "asc",
            "desc",
            "ascending",
            "descending",
        ):
            break
        end += 1
    span = tokens[start:end]
    if span and (fixed.status or _may_be_a_name(span, _is_a_noun(tokens, start, end))):
        return Result.success(end, typed(span))
    return Result.failure(start, "a column")


def _is_a_noun(tokens: Span, start: int, end: int) -> bool:
    """No verb can stand where "share" does in "sorted by share price" and "and share is 3"."""
    before = said(tokens[:start][-1:])
    if end == start + 1 and (
        said(tokens[end : end + 1]) & _AFTER_A_NAME or before & _BEFORE_A_MEASURE
    ):
        return True
    return bool(before & _BEFORE_A_NAME)


def _may_be_a_name(span: Span, is_a_noun: bool) -> bool:
    first = span[0].word
    if is_capitalised(span) and span[0].start:
        is_an_order = False
    else:
        is_a_verb = any_verb(span, 0).status and not (
            is_a_noun or (first in _also_a_verb and len(span) == 1)
        )
        # As in "notify Sam".
        is_an_order = is_a_verb or (
            is_capitalised(span[1:]) and not span[1].text.isupper() and not is_field(span[1].word)
        )
        is_an_order = is_an_order or first in _NEVER_A_COLUMN
    # "overdue invoices" are some of the rows.
    is_rows = len(span) > 1 and known_things(span, len(span) - 1).status and span[-2].word != "of"
    is_a_count = first.isdecimal() and len(first) != 4
    return not (is_an_order or is_a_count or (is_rows and span[-1].word not in FIELDS))


def _by_place(place: int) -> str:
    return "last column" if place == -1 else f"column {place}"


def is_field(name: str) -> bool:
    return not FIELDS.isdisjoint(name.lower().split()) or "column" in name


name = remembered(quotation | Guided(_read_name))
_the = maybe("the|their|its|all|all the|all of the|all their")
_noun = phrase("column|field|col")
marked_column = remembered(
    _the
    >> (
        (_noun >> maybe("number|#") >> number | ordinal << _noun).map(_by_place)
        | _noun >> maybe("called|named") >> name
        | name << _noun
    )
)
"""One that the sentence itself calls a column."""
column = remembered(marked_column | _the >> name)

_separator = comma.optional() >> phrase("and|&|+|plus") | comma
column_list = remembered(column.sep_by(_separator, min=1))
_nouns = phrase("columns|fields|cols")
_colon = token(lambda piece: piece.text == ":" or None).optional()
_first_few = checked(
    phrase("first") >> number, lambda count: range(1, count + 1) if 0 < count <= _MOST else None
)
_places = (number | _the >> ordinal).sep_by(_separator, min=1)
marked_columns = remembered(
    maybe("the|these|the following")
    >> _nouns
    >> _colon
    >> _places.map(lambda at: [*map(_by_place, at)])
    | maybe("the|these|the following") >> _nouns >> _colon >> maybe("for") >> column_list
    | (maybe("the") >> _first_few << _nouns | _places << _nouns).map(
        lambda at: [*map(_by_place, at)]
    )
    | column_list << _nouns
    | seq(marked_column, (_separator >> marked_column).many()).combine(
        lambda first, others: [first, *others]
    )
)

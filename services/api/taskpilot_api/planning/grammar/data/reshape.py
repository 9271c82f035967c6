"""Steps of their own: "sort them by price", "dedupe", "open each one and get its SKU"."""

from taskpilot.actions import Transform
from taskpilot.shaping import Column
from taskpilot_api.planning.grammar.data import details, nouns, totals
from taskpilot_api.planning.grammar.data.columns import (
    column,
    column_list,
    marked_column,
    marked_columns,
    name,
)
from taskpilot_api.planning.grammar.data.conditions import condition, stated
from taskpilot_api.planning.grammar.data.ordering import keys, ranking
from taskpilot_api.planning.grammar.data.pages import page_number
from taskpilot_api.planning.grammar.data.parts import (
    ALL,
    GROWTH,
    PAGES,
    About,
    Turn,
    about,
    arranged,
)
from taskpilot_api.planning.grammar.data.predicates import negated
from taskpilot_api.planning.grammar.data.qualifiers import (
    chosen_columns,
    dropped_columns,
    duplicates,
    judged_by,
    keeping,
    limit,
    of_rows,
    qualifier,
    qualifiers,
    so_many,
    those,
    those_that,
)
from taskpilot_api.planning.grammar.data.reach import going_on, scrolling, whereabouts
from taskpilot_api.planning.grammar.data.rows import every, listed
from taskpilot_api.planning.grammar.data.selection import for_each, qualified, subject
from taskpilot_api.planning.grammar.data.sources import source
from taskpilot_api.planning.grammar.guided import all_or_nothing, checked, longest, peek, seq
from taskpilot_api.planning.grammar.subjects import any_list
from taskpilot_api.planning.grammar.words import comma, maybe, phrase

_it = phrase("it|them|that|this|these|those|them all|everything").result([])
_rows = (longest(any_list.times(1), listed) | _it).optional([])

_sorted_rows = longest(_rows, listed + (whereabouts | condition).times(1))
_sort = phrase("sort|order|arrange|re-sort|reorder") >> _sorted_rows + keys.times(1)
_rank = phrase("rank") >> _sorted_rows + longest(ranking, keys).times(1)
_so_that = (
    maybe("down")
    >> maybe("by|to|on|so|so that|to show|to keep|to include|and keep|and show")
    >> maybe("only|just")
)
_kept = those_that | stated
_filter = phrase("filter|narrow|narrow down|limit|restrict") >> longest(
    _rows + (_so_that >> _kept).times(1), listed + (phrase("for") >> _kept).times(1)
)
_limit = phrase("limit|cap") >> _rows + (phrase("to|at") >> (limit | so_many) << of_rows).times(1)
_only = phrase("only|just")
_keeping = _only.optional() >> phrase("keep|retain|include|take") >> _only.optional()
_showing = _only >> phrase("show|return") | phrase("show|return") >> _only
# With no table before it, "show only the links" is about the whole page.
_shown_columns = checked(
    chosen_columns, lambda names: None if all(map(nouns.is_another_list, names)) else names
)
_those_kept = those_that.times(1)
_keep = (
    _keeping >> longest(subject, _those_kept, chosen_columns.map(keeping).times(1))
    | _showing >> longest(subject, _those_kept, _shown_columns.map(keeping).times(1))
) << maybe("only")
_select = (
    phrase("select|pick|choose")
    >> maybe("only|just")
    >> marked_columns.map(lambda names: [About(), keeping(names)])
)

_removing = phrase(
    "remove|drop|exclude|skip|omit|ignore|hide|discard|leave out|filter out|get rid of|take out"
    "|strip|eliminate"
)
_same = phrase("with the same|with duplicate|with a duplicate") >> column_list
_dedupe = (
    phrase("dedupe|dedup|deduplicate|de-duplicate|de-dupe") >> _rows + judged_by.times(1)
    | (_removing >> duplicates).map(lambda read: [About(read)] if read else [])
    + (phrase("from|in") >> source).optional([])
    + judged_by.times(1)
    | (_removing >> (those >> _same | phrase("duplicate") >> column_list)).map(
        lambda names: [Transform(distinct=tuple(names))]
    )
)
_drop = _removing >> (those_that.map(negated) | dropped_columns).times(1) | (
    phrase("delete") >> peek(marked_columns) >> dropped_columns.times(1)
)

_renaming = seq(column << phrase("to|as"), name).combine(Column)
_renamings = _renaming.sep_by(comma.optional() >> phrase("and") | comma, min=1)
_rename = phrase("rename") >> peek(marked_column).result([About()]).optional([]) + _renamings.map(
    lambda renames: [Transform(renames=tuple(renames))]
)

_all_of_them = peek(phrase("all|every|the whole|the entire|the full")) >> listed
_load = (
    phrase("load|load up|scroll through|go through")
    >> (_all_of_them | phrase("everything|them all").result([ALL]))
    | phrase("load more").result([GROWTH]) + nouns.things.times(1).optional([])
    | phrase("scroll to load|scroll down to load|scroll through").result([GROWTH]) + listed
    | phrase("paginate through|page through|paginate").result([PAGES]) + listed
    | (scrolling >> phrase("until") >> maybe("you have|there are")).result([GROWTH])
    + so_many.times(1)
    + nouns.things.times(1)
    << maybe("are loaded|have loaded|load|are shown|appear")
)
# "click All products" is about a link.
_several = peek(every | phrase("all the|all of the") | limit) >> listed + qualifiers
_open_each = (
    phrase("go through all").should_fail("each row")
    >> details.opening
    >> (_several << maybe("page|pages|link|links") | phrase("each link").result([About()]))
    | phrase("for")
    >> _several
    << comma.optional()
    << details.opening
    << phrase("it|its page|the link|its link|the page")
) + details.then_taken.times(1)

_reshaping = _sort | _rank | _limit | _filter | _keep | _select | _dedupe | _drop | _rename

clause = (
    _open_each.map(lambda parts: about(arranged(parts)))
    | for_each
    | details.opened.times(1)
    | totals.clause
    | (going_on.times(1) | qualified(_load).map(about))
    + (details.and_take >> phrase("them|them all|everything").result([About()]))
    | (phrase("go to|jump to|skip to|navigate to|turn to") >> page_number).map(Turn).times(1)
    | longest(going_on.times(1), maybe("but") >> qualified(_reshaping | _load).map(about))
)
afterthought = all_or_nothing(maybe("but") >> seq(qualifier, qualifiers).combine(arranged))
"""As in "Get the table. Newest first, please"."""

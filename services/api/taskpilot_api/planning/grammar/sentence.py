"""Clauses joined into a sentence, with the politeness around them."""

from parsy import Result

from taskpilot_api.planning.grammar import (
    assign,
    banners,
    choose,
    click,
    clipboard,
    commits,
    dialogs,
    export,
    fill,
    forms,
    keys,
    navigate,
    negation,
    next_page,
    questions,
    read,
    remember,
    reply,
    rows,
    screenshot,
    scroll,
    search,
    summary,
    supply,
    tabs,
    tick,
    transfers,
    translate,
    wait,
)
from taskpilot_api.planning.grammar.clauses import setting
from taskpilot_api.planning.grammar.data import details, reach, reshape
from taskpilot_api.planning.grammar.guided import Guided, alt, checked, peek
from taskpilot_api.planning.grammar.spans import Span
from taskpilot_api.planning.grammar.words import closing, joining_word, opening, phrase

_but = phrase("but|without")
_parting = (closing | phrase(",")).many()


def _complete(clause: Guided) -> Guided:
    """Lets the next family try, when this one can read only the start of a clause."""

    def match(tokens: Span, start: int) -> Result:
        found = clause(tokens, start)
        at = found.index
        if not found.status or at == len(tokens):
            return found
        if any(follower(tokens, at).status for follower in (joining_word, closing, _but)):
            return found
        return Result.failure(at, "the end of a step").aggregate(found)

    return Guided(match, clause.openers, clause.may_be_empty)


# Where two clauses start alike, the one that reads further comes first.
_reading = alt(
    *(
        _complete(part.clause)
        for part in (
            screenshot,
            scroll,
            navigate,
            next_page,
            translate,
            reply,
            clipboard,
            export,
            read,
        )
    )
)
_acting = alt(
    *(
        _complete(part.clause)
        for part in (keys, dialogs, forms, tabs, tick, click, fill, assign, choose, search, wait)
    ),
    *(_complete(part.clause) for part in (banners, rows, supply)),
    transfers.clause,
    negation.clause,
)
_shared_verb = phrase("download|put|write|turn|open|go|back|pick|take|navigate|move|return|head")
_only_acts = phrase("click|tap|press|type|enter|fill|set|select|choose|tick|untick|hover|wait")
_clause = (
    remember.clause
    | questions.marked
    | _complete(commits.clause)
    | _complete(summary.clause)
    | _complete(reshape.clause)
    | peek(_only_acts) >> _acting
    | peek(_shared_verb) >> (_reading | _acting)
    | (_shared_verb | _only_acts).should_fail("a verb") >> (_acting | _reading)
    | _complete(reshape.afterthought)
    | questions.clause
)

# As in "on example.com, get the emails".
_site = phrase("on|from|at") >> navigate.address.times(1) << opening
# As in "use the Next button to get all the rows".
_means = reach.going_on.times(1) << phrase("to") << peek(details.take | phrase("export"))
_field = checked(setting, lambda found: found if found[0].field else None)
_step = opening >> (
    (_site | _means | setting).optional([]) + _clause | _field + _complete(fill.in_named_field)
)

_joiner = closing.many() >> (joining_word.at_least(1) | peek(_but))

sentence = (
    _step.sep_by(_joiner, min=1).map(
        lambda clauses: [part for clause in clauses for part in clause]
    )
    << _parting
)

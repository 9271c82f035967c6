"""For example: "search for desk lamps"."""

from taskpilot.actions import Fill, Press
from taskpilot.targets import Target
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.free_text import plain_value
from taskpilot_api.planning.grammar.lists import split
from taskpilot_api.planning.grammar.spans import Span, before, quoted_text
from taskpilot_api.planning.grammar.words import maybe, phrase

_here = phrase("here") | phrase("on|in|using|with") >> phrase(
    "this site|the site|this website|the search box|the search bar|the search field"
)
_LONGEST_UNQUOTED = 4


def _search(needs_quotes: bool, span: Span) -> list[Fill | Press] | None:
    span = before(_here, span)
    if quoted_text(span) is None and (
        needs_quotes or len(span) > _LONGEST_UNQUOTED or len(split(span)) > 1
    ):
        return None
    if not (query := plain_value(span)):
        return None
    return [Fill(value=query, target=Target(role="searchbox")), Press(key="Enter")]


# With no "for", the words may name where to search: "search my mail".
_verb = (
    phrase("search|do a search|run a search") >> maybe("this site|the site|here") >> maybe("for")
)

clause = rule(_verb.map(lambda has_for: not has_for), _search)

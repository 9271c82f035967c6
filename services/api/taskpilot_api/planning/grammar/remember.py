"""For example: "remember that I take a window seat", "remember: invoices go to Sam"."""

from parsy import Result

from taskpilot.actions import Remember
from taskpilot_api.planning.grammar.clauses import any_verb
from taskpilot_api.planning.grammar.guided import Guided, miss, when
from taskpilot_api.planning.grammar.spans import Span, before, quoted_text, typed
from taskpilot_api.planning.grammar.words import closing, maybe, opening, phrase

_SHORTEST = 3

colon = when(lambda _, tokens, at: tokens[at].text == ":", phrase(","))
_next_step = phrase("and|then|and then") >> opening >> any_verb
# In "remember that number for later", the word points at something on the page.
_points = phrase("for later|for me|for next time|for now|from this page|on this page")


def _read_note(tokens: Span, start: int) -> Result:
    """All the rest is the note."""
    span = tokens[start:]
    note = quoted_text(span) or typed(before(phrase(",") >> closing, span))
    return Result.success(len(tokens), [Remember(text=note)]) if note.strip() else miss(start)


def _is_only_a_statement(_: object, tokens: Span, start: int) -> bool:
    span = tokens[start + 1 :]
    is_long_enough = quoted_text(span) or len(before(_points, span)) >= _SHORTEST
    return bool(is_long_enough) and not any(_next_step(span, at).status for at in range(len(span)))


clause = (
    phrase("remember|keep in mind|bear in mind")
    >> (maybe("this") >> colon | when(_is_only_a_statement, phrase("that")))
    >> Guided(_read_note)
)

"""For example: "delete the row for Ada King", "edit Ada's row", "remove the last row"."""

from taskpilot.actions import Click
from taskpilot.targets import Scope, Target
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.clauses import rule
from taskpilot_api.planning.grammar.scopes import region
from taskpilot_api.planning.grammar.spans import Span, ending, quoted_text, stands_out
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.grammar.words import choice, phrase

_VERBS = ("Edit", "Delete", "Remove", "View", "Approve", "Reject", "Archive", "Duplicate")
_from_the_table = phrase("from the table")


def _row(span: Span) -> Scope | None:
    span, is_in_table = ending(_from_the_table, span)
    if any(piece.word == "row" for piece in span):
        return region(span)
    # "Duplicates" and "Column B" name no row.
    is_a_name = quoted_text(span) or (len(span) > 1 and not span[0].word.startswith("column"))
    name = free_text.name(span) if is_in_table and is_a_name else None
    return Scope("row", name) if name else None


def _act(verb: str, span: Span) -> list[Click] | None:
    row = _row(span)
    if not row or row.kind != "row" or not (row.name or row.position):
        return None
    # "the empty row" describes, and "the row for Ada and Omar" may be two.
    is_named = any(not piece.word for piece in span) or all(
        piece.word != "," and stands_out([piece]) for piece in tokenize(row.name or "")
    )
    return [Click(target=Target(verb, within=row))] if is_named else None


clause = rule(choice({verb.lower(): verb for verb in _VERBS}), _act)

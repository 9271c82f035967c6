"""Where a clause with free text in it ends."""

from collections.abc import Callable, Sequence
from typing import Any

from parsy import Result

from taskpilot_api.planning.grammar import commits
from taskpilot_api.planning.grammar.context import Setting
from taskpilot_api.planning.grammar.guided import Guided
from taskpilot_api.planning.grammar.scopes import preposition, scope
from taskpilot_api.planning.grammar.set_phrases import set_phrase
from taskpilot_api.planning.grammar.spans import Span, is_capitalised
from taskpilot_api.planning.grammar.targets import field
from taskpilot_api.planning.grammar.words import closing, joining_word, opening, phrase

FREE_TEXT = "free text"
"""What a parse error expected, when quotation marks might have helped."""

_sure_verb = phrase(
    "click|clik|tap|double-click|right-click|double click|right click|press|hit|type|enter|fill"
    "|tpye|tyep"
    "|select|choose|pick|tick|untick|check|uncheck|hover|wait|scroll|put|go to|go back|turn on"
    "|turn off|take a|search for|don't|dont|do not"
)
# Those that no rule knows end a clause too, so that they are declined rather than swallowed.
any_verb = _sure_verb | phrase(
    "push|open|expand|collapse|follow|focus|doubleclick|write|paste|input|set|change|update|clear"
    "|empty|erase|answer|enable|disable|switch|toggle|deselect|unselect|turn|search|autofill|use"
    "|complete|mouse over|move|pause|sleep|go|reload|refresh|close|upload|attach|drop|download"
    "|accept|dismiss|cancel|confirm|reply|submit|send|save|never|leave|visit|navigate|take|get"
    "|grab|extract|export|copy|read|find|show|tell|give|capture|screenshot|collect|scrape|replace"
    "|delete|remove|add|buy|pay|make|create|summarize|summarise|translate|sort|filter|compare"
    "|agree|slide"
    "|verify|see|look|let|keep|drag|print|share|log|sign|list|return|provide|identify"
    "|reject|decline|draft|increase|decrease|reduce|approve|ship|deliver|assign"
    "|count the|count all|count how|how many|sum the|sum up|sum it|pull|fetch|gather|retrieve"
    "|load all|load more|what is|what's|what are|tldr|tl , dr"
)
_negation = phrase("but|without")
_object = phrase("the|this|that|it|all|my|a")
_LONGEST_JOINT = 10
_LONGEST_SETTING = 14
_SENTENCE_ENDS = ".!?;\n"


def _read_setting(tokens: Span, start: int) -> Result:
    if not preposition(tokens, start).status:
        return Result.failure(start, "a place")
    for at in range(start + 2, min(start + _LONGEST_SETTING, len(tokens) - 1)):
        is_marked = tokens[at].word == ","
        verb_at = opening(tokens, at).index
        if any_verb(tokens, verb_at).status and (
            is_marked or not is_capitalised(tokens[at : at + 1])
        ):
            span = tokens[start:at]
            is_field = span[0].word in ("in", "for", "from", "under", "on")
            found = Setting(scope(span), field(span[1:], is_weak=True) if is_field else None)
            if found.scope or found.field:
                return Result.success(verb_at, [found])
        if is_marked:
            break
    return Result.failure(start, "a place")


setting = Guided(_read_setting, preposition.openers)
"""As in "In the Billing form, ..." and "For Country, ..."."""


def _is_bare(tokens: Span, at: int) -> bool:
    return at == len(tokens) or joining_word(tokens, at).status or closing(tokens, at).status


def _starts_a_step(tokens: Span, at: int, is_new_sentence: bool) -> bool:
    worded = commits.worded(tokens, at)
    commit = worded if worded.status else commits.bare(tokens, at)
    if commit.status and _is_bare(tokens, commit.index):
        # With a capital, as in "untick Edit and Publish", it may be the last of a list.
        is_listed = is_capitalised([tokens[at]]) and tokens[at - 1].text in ("and", ",")
        return not is_listed or (not worded.status and tokens[at].word in ("save", "continue"))
    verb = any_verb(tokens, at)
    if not verb.status:
        # In "type hi! in Chat, ..." the mark belongs to the value.
        may_be_setting = tokens[at - 1].text not in ".!?" or is_capitalised(tokens[at : at + 1])
        return bool(may_be_setting and setting(tokens, at).status)
    if verb.index < len(tokens) and tokens[verb.index].text == ":":
        return tokens[at].word in ("fill", "enter", "set")
    if is_new_sentence or not is_capitalised(tokens[at : at + 1]) or tokens[at].word == "submit":
        return True
    # With a capital, as in "tick Email and Push alerts", a verb is more likely part of a label.
    if _is_bare(tokens, verb.index):
        return False
    has_object = _object(tokens, verb.index).status or not tokens[verb.index].word
    return bool(has_object or _sure_verb(tokens, at).status)


def _ends_clause(tokens: Span, start: int) -> bool:
    at, is_joined, is_new_sentence = start, False, False
    while at < min(len(tokens), start + _LONGEST_JOINT) and tokens[at].text != "/":
        if _negation(tokens, at).status:
            return is_new_sentence or not is_capitalised(tokens[at : at + 1])
        if is_joined and _starts_a_step(tokens, opening(tokens, at).index, is_new_sentence):
            return True
        joiner = joining_word(tokens, at)
        found = joiner if joiner.status else closing(tokens, at)
        # Straight after other words, "next", "Now" and "Thanks" belong to a label or a value.
        is_label = not is_joined and (is_capitalised([tokens[at]]) or tokens[at].word == "next")
        if not found.status or is_label or (tokens[at].word, at + 1) == ("next", len(tokens)):
            return False
        is_new_sentence = is_new_sentence or tokens[at].text[0] in _SENTENCE_ENDS
        at, is_joined = found.index, is_joined or joiner.status
    return at == len(tokens)


def _clause_end(tokens: Span, start: int) -> int:
    at = start
    while at < len(tokens):
        if (fixed := set_phrase(tokens, at)).status:
            at = fixed.index
        elif at > start and tokens[at - 1].word != "," and _ends_clause(tokens, at):
            break
        else:
            at += 1
    return at


def rule(verb: Guided, read: Callable[[Any, Span], Sequence[object] | None]) -> Guided:
    """Match a verb, and give its meaning and the rest of its clause to `read`."""

    def match(tokens: Span, start: int) -> Result:
        found = verb(tokens, start)
        if not found.status:
            return found
        end = found.index
        # "submit please" is complete, whereas "type please" has a value.
        parts = read(found.value, []) if _ends_clause(tokens, end) else None
        if parts is None:
            end = _clause_end(tokens, end)
            parts = read(found.value, tokens[found.index : end])
        if parts is None:
            return Result.failure(found.index, FREE_TEXT)
        return Result.success(end, list(parts))

    return Guided(match, verb.openers)

"""The nearest sentence that rules can carry out with no model, to suggest in place of another."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from taskpilot.capabilities import Capability
from taskpilot.plan import ActionPlan
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.grammar.clauses import any_verb
from taskpilot_api.planning.grammar.formats import files
from taskpilot_api.planning.grammar.sentence import sentence
from taskpilot_api.planning.grammar.spans import Span, ending, typed
from taskpilot_api.planning.grammar.tokens import tokenize
from taskpilot_api.planning.grammar.words import joining_word, phrase, word_set
from taskpilot_api.planning.rules import plan_by_rules

# These keep the time that a suggestion takes from growing with the sentence.
_MOST_CHARACTERS, _MOST_TOKENS, _MOST_CLAUSES, _MOST_TRIES, _MOST_MENDS = 240, 32, 4, 3, 3
_SHORTEST_MENDED, _LONG_WORD = 3, 8

_CONDITION = re.compile(
    r"\b(if|unless?|when(ever)?|once|until|till|provid(ed|ing)|assuming|depending|otherwise|else"
    r"|whether|should|in case|(as|so) (long|soon) as|only (after|before|while))\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(
    r"\b(not?|never|nor|neither|\w+n['’]t|dont|cannot|without|except|excluding|avoid|stop|skip"
    r"|but|instead of|(rather|other) than|apart from)\b",
    re.IGNORECASE,
)
_qualifier = phrase(
    "that|which|who|whose|where|with|from|for|by|about|in|on|of|to|into|as|so|using|like|sorted"
)
_POINTS_BACK = word_set("it them those these that its their result results answer there")
_CHANGES_THINGS = {Capability.ACT, Capability.PROFILE, Capability.UPLOAD}
_VOCABULARY = (  # noqa: SIM905
    "export extract download save copy get list click press type fill select choose tick untick "
    "scroll open reload submit search upload summarise take table rows links images emails phone "
    "numbers text article page form screenshot metadata clipboard csv tsv excel json markdown "
    "the all down bottom next back button"
).split()
_CATALOGUE = {
    "copy the main text": word_set("translate translation rewrite paraphrase proofread reply"),
    "summarise this page": word_set("summary summarise summarize explain gist overview tldr"),
    "get the emails and phone numbers": word_set("contact contacts emails phones"),
    "export the table to CSV": word_set("table tables csv spreadsheet excel rows columns"),
    "export the list to CSV": word_set("scrape extract listings products prices json"),
    "list all links": word_set("links urls hyperlinks"),
    "list the images": word_set("images pictures photos"),
    "fill this form with my details": word_set("autofill form"),
    "take a screenshot": word_set("screenshot snapshot"),
    "save this article as Markdown": word_set("markdown"),
    "get all the text": word_set("ask according say says mention mentions"),
}


def nearest_sentence(command: str) -> str | None:
    """Only the sentence's own first steps may act, as later ones rest on what was left out."""
    tokens = tokenize(command[:_MOST_CHARACTERS])
    is_whole = len(command) <= _MOST_CHARACTERS and len(tokens) <= _MOST_TOKENS
    if is_whole and len(tokens) > 1 and (mended := _mended(tokens)):
        return mended
    if _CONDITION.search(command):
        return None
    negation = _NEGATION.search(command)
    plain = [token for token in tokens if not negation or token.end <= negation.start()]
    plain = plain[:_MOST_TOKENS]
    # The last clause of a long sentence's opening may be cut in two.
    runs = _runs(plain, _joints(plain)[: None if is_whole else -1])
    first = plain[: min(_joints(plain), default=0)]
    tries = chain(
        ((typed(run), not negation and run[0] is tokens[0]) for run in runs),
        ((text, False) for text in islice(_unqualified(first), _MOST_TRIES)),
    )
    for text, may_act in tries:
        if (plan := _plan(text)) and (may_act or not plan.capabilities & _CHANGES_THINGS):
            return text
    return _from_catalogue(first)


def _plan(text: str) -> ActionPlan | None:
    try:
        plan = plan_by_rules(text)
    except PlanError:
        return None
    return None if any(step.traits.needs_model for step in plan.steps) else plan


def _read(span: Span) -> tuple[int, int]:
    """Where its whole clauses end, and how far any rule got."""
    try:
        found = sentence(span, 0)
    except PlanError:
        return 0, 0
    return max(found.index, 0), max(found.furthest, 0)


def _mended(tokens: Span) -> str | None:
    """With each word at which the rules stop put right, if it is a slip from one of theirs."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    for _ in range(_MOST_MENDS):
        end, at = _read(tokens)
        if len(tokens) in (end, at) or _NEGATION.match(tokens[at].word):
            return None
        slip = tokens[at]
        slack = 1 + (len(slip.word) >= _LONG_WORD)
        near = extractOne(slip.word, _VOCABULARY, scorer=OSA.distance, score_cutoff=slack)
        if not near or not near[1] or len(slip.word) < _SHORTEST_MENDED:
            return None
        text = slip.sentence[: slip.start] + near[0] + slip.sentence[slip.end :]
        if _plan(text):
            return text.strip()
        tokens = tokenize(text)
    return None


def _joints(span: Span) -> list[int]:
    """Where each clause may end."""
    joins = [joining_word(span, at).status for at in range(len(span))] + [True]
    return [at for at in range(1, len(joins)) if joins[at] and not joins[at - 1]]


def _runs(span: Span, joints: list[int]) -> list[Span]:
    """Runs of neighbouring clauses that the grammar may be able to read, longest first."""
    runs: list[Span] = []
    start = 0
    for _ in range(_MOST_CLAUSES):
        if not (ahead := [end for end in joints if end > start]):
            break
        length = 0
        if not start or _stands_alone(span[start : ahead[0]]):
            length = _read(span[start : ahead[-1]])[0]
            # A clause with free text in it may have failed only by running into the next.
            read = sum(end <= start + length for end in ahead)
            runs += (span[start:end] for end in ahead[: read + 1])
        start = next((end for end in ahead if end >= start + length), len(span))
        start += len(joining_word.many()(span, start).value)
    return sorted(runs, key=len, reverse=True)[: 2 * _MOST_TRIES]


def _stands_alone(clause: Span) -> bool:
    """Unlike "save it" and "export to CSV", which are about what an earlier clause gave."""
    verb = any_verb(clause, 0)
    has_object = verb.status and verb.index < len(clause) and not files(clause, verb.index).status
    return has_object and not any(token.word in _POINTS_BACK for token in clause)


def _unqualified(clause: Span) -> Iterator[str]:
    """The clause, cut short before each of its qualifiers, with the file that it names."""
    rest, _ = ending(files, clause)
    delivery = typed(clause[len(rest) :])
    for at in reversed(range(2, len(rest))):
        if _qualifier(rest, at).status:
            yield f"{typed(rest[:at])} {delivery}".strip()


def _from_catalogue(span: Span) -> str | None:
    """The earliest word that tells, since that is most often the verb or its object."""
    words = (token.word for token in span)
    return next((text for word in words for text, cues in _CATALOGUE.items() if word in cues), None)

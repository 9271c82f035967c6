"""Whether unquoted words may be taken as a name or a value, rather than as more to be done."""

import re
from itertools import pairwise

from taskpilot_api.planning.grammar.dates import is_date
from taskpilot_api.planning.grammar.set_phrases import set_phrase
from taskpilot_api.planning.grammar.spans import (
    Span,
    is_capitalised,
    quoted_text,
    stands_out,
    typed,
)
from taskpilot_api.planning.grammar.tokens import Token
from taskpilot_api.planning.grammar.words import phrase, word_set

hedge = phrase(
    "if|unless|when|whenever|while|until|till|after|before|once|because|since|so|but|except"
    "|without|or|nor|not|don't|dont|never|that|that's|which|who|whose|where|whether|than|then"
    "|instead|only|again|twice|times|provided|assuming|depending|otherwise|whichever|whatever"
    "|containing|matching|mentioning|using|according|based|repeatedly|tomorrow|tonight|later"
)
_ALWAYS_HEDGES = word_set("if unless except")
JUDGEMENTS = word_set(
    "cheapest cheaper best worst latest newest oldest earliest soonest nearest closest highest"
    " lowest largest biggest smallest shortest longest fastest quickest greatest most least"
    " easiest correct wrong appropriate relevant suitable random similar same good cheap recent"
    " favorite favourite colored coloured expensive popular rated proper usual"
)
POINTERS = word_set(
    "the a an my your our his her its their this these those it them him me us all every each"
    " both any some another something anything everything nothing someone everyone what how why"
)
PREPOSITIONS = word_set(
    "in into on onto at for from with by to of under over above below near beside between inside"
    " within about as like per via through out up off"
)
_ARTICLES = word_set("the a my your")
_SIDES = word_set("left right top bottom side")
_COMMITS = word_set("save submit send buy pay delete confirm ok")
_PURPOSES = ("to finish", "to continue", "to proceed", "to confirm")
_VAGUE_VALUES = word_set(
    "gibberish nonsense backwards half higher lower fake dummy valid blank empty"
    " today yesterday today's"
)
_LINKS = word_set("and & ,")
_AFTERTHOUGHTS = word_set("in into on for from under near above below by within inside via")
_NOT_FIRST = POINTERS | PREPOSITIONS | _LINKS
_ASKING = re.compile(r"\b(can|could|would|will) (you|u|i)\b", re.I)
_ABBREVIATION = re.compile(
    r"(\w\.)*[^\W\d]|mrs?|ms|dr|prof|st|ave|rd|apt|inc|ltd|co|corp|jr|sr|etc", re.I
)
_STRAY_QUOTE = re.compile(r"""["“”„`]|(?<!\w)['‘]|\{\{""")
_LONGEST_NAME = 10
_LONGEST_VALUE = 40


def _grammar_words(span: Span) -> list[str] | None:
    """Each word that could be grammar, and "" for the rest. None if any of them hedges."""
    if not 0 < len(span) <= _LONGEST_VALUE or _STRAY_QUOTE.search(typed(span)):
        return None
    words: list[str] = []
    while (at := len(words)) < len(span):
        if (fixed := set_phrase(span, at)).status:
            words += [""] * (fixed.index - at)
        elif (word := _mark(span, at) if span[at].word == "," else _word(span, at)) is None:
            return None
        else:
            words.append(word)
    return words


def _word(span: Span, at: int) -> str | None:
    piece = span[at]
    if not piece.word or (at and piece.word in _ALWAYS_HEDGES):
        return None
    if is_capitalised([piece]) or piece.text == "/":
        return ""
    return None if hedge(span, at).status else piece.word


def _mark(span: Span, at: int) -> str | None:
    is_comma, is_last = span[at].text == ",", at == len(span) - 1
    if _is_glued(span, at) or _ends_abbreviation(span, at) or (at and is_last and not is_comma):
        return ""
    return "," if is_comma and at and not is_last else None


def _is_glued(span: Span, at: int) -> bool:
    return 0 < at < len(span) - 1 and span[at - 1].end + 1 == span[at + 1].start


def _ends_abbreviation(span: Span, at: int) -> bool:
    is_stop = at > 0 and span[at].text in (".", ".,")
    return is_stop and bool(_ABBREVIATION.fullmatch(span[at - 1].text))


def _hides_an_instruction(span: Span, words: list[str]) -> bool:
    """In "Save and notify Sam", what follows "and" is too much for the second half of a pair."""
    for at, word in enumerate(words):
        if word in _LINKS and not stands_out(rest := span[at + 1 :]):
            tail = words[at + 1 :]
            if not 0 < len(rest) < 3 or stands_out(rest[1:]) or POINTERS.intersection(tail):
                return True
    return False


def reads_as_an_order(span: Span) -> bool:
    """As "ring my boss" does. Further on in a list, it is a step rather than an item."""
    return len(span) > 1 and not stands_out(span) and span[1].text in POINTERS


def name(span: Span, *, is_weak: bool = False) -> str | None:
    """What something on the page is called. After a weak verb, it must look more like a label."""
    if (text := quoted_text(span)) is not None:
        return text if text.strip() else None
    words = _grammar_words(span)
    if words is None or len(span) > _LONGEST_NAME or "," in words:
        return None
    if words[0] in PREPOSITIONS | _LINKS | {"other"} or _hides_an_instruction(span, words):
        return None
    is_label = is_capitalised(span) or span[0].word == "i"
    if not is_label and (words[0] in POINTERS - {"my"} or JUDGEMENTS.intersection(words)):
        return None
    if _goes_beyond_a_label(span, words, is_label):
        return None
    if is_weak and not _is_modest(words, is_label):
        return None
    return typed(span)


def _goes_beyond_a_label(span: Span, words: list[str], is_label: bool) -> bool:
    for previous, word in pairwise(words[1:]):
        # "Create an account" and "Add to my list" are labels; "Edit on every row" is not.
        is_usual = previous in ("to", "of", "me", "accept") and word in _ARTICLES
        is_a_time = previous in ("in", "at") and word[:1].isdecimal()
        if is_a_time or (word in POINTERS and not (is_label and is_usual)):
            return True
    is_a_place = "the" in words and bool(_SIDES.intersection(words))
    is_two_steps = span[0].word in _COMMITS and (
        words[1:2] == ["and"] or " ".join(words[1:]) in _PURPOSES
    )
    return is_a_place or is_two_steps or (len(words) > 1 and words[-1] in _ARTICLES)


def _is_modest(words: list[str], is_label: bool) -> bool:
    if is_label:
        return len(words) <= 7 and not _AFTERTHOUGHTS.intersection(words[1:-1])
    return len(words) <= 3 and not (POINTERS | PREPOSITIONS - {"of"}).intersection(words)


def value(span: Span, *, is_fenced: bool = False) -> str | None:
    """Text to be entered. It is fenced when the field is named after it, which shows its end."""
    if (text := quoted_text(span)) is not None:
        return text
    if is_date(span):
        return typed(span)
    words = _grammar_words(span)
    if words is None or _hides_an_instruction(span, words):
        return None
    is_prose = is_fenced and is_capitalised(span)
    is_vague = not is_prose and (JUDGEMENTS | _VAGUE_VALUES).intersection(words)
    is_relative = len(words) > 1 and (words[0] in ("next", "last") or words[-1] in ("more", "less"))
    if is_vague or is_relative or (words != ["a"] and words[0] in _NOT_FIRST):
        return None
    if not is_fenced and (_AFTERTHOUGHTS | POINTERS - {"me"}).intersection(words):
        return None
    # "Ada and relax" changes case where a second instruction would.
    for at in range(1, len(span)):
        if not is_fenced and words[at - 1] in _LINKS and stands_out(span) > stands_out(span[at:]):
            return None
    return typed(span) + _own_mark(span[-1])


def _own_mark(last: Token) -> str:
    """The mark in "Acme Inc." or "Hello!" belongs to the value, though it also ends the clause."""
    mark = re.split(r"[^.!?]", last.sentence[last.end :], maxsplit=1)[0]
    if mark == ".":
        return mark if len(last.text) > 1 and _ABBREVIATION.fullmatch(last.text) else ""
    is_the_request = "?" in mark and _ASKING.search(last.sentence)
    return "" if last.word.isdecimal() or is_the_request else mark


def plain_value(span: Span) -> str | None:
    """A value after a weak verb, which could as well be the start of an errand."""
    words = _grammar_words(span)
    if words and (len(words) > 6 or (PREPOSITIONS - {"of"}).intersection(words)):
        return None
    return value(span)

"""Whether unquoted words may be taken as a name or a value, rather than as more to be done."""

import re

from taskpilot_api.planning.grammar.spans import (
    Span,
    is_capitalised,
    quoted_text,
    stands_out,
    typed,
)
from taskpilot_api.planning.grammar.words import phrase


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Common labels whose words would otherwise be read as grammar.
set_phrase = phrase(
    "|".join(
        [
            *(
                f"{verb} now"
                for verb in _words(
                    "pay buy book order shop join apply start subscribe register donate not try"
                    " watch play call install update upgrade send reserve enroll enrol up checkout"
                )
            ),
            *(
                f"{first} {joiner} {second}"
                for first in _words("save accept agree confirm review apply sign read")
                for joiner in ("and", "&")
                for second in _words("continue close exit proceed finish pay send publish next")
            ),
            *(f"{verb} without" for verb in _words("continue leave close exit quit proceed")),
            "review and submit|read and accept|read and agree|drag and drop|find and replace",
            "terms and conditions|terms & conditions|research and development|black and white",
            "trinidad and tobago|bosnia and herzegovina|antigua and barbuda|kitts and nevis",
            "vincent and the grenadines|tome and principe|turks and caicos|wallis and futuna",
            "newfoundland and labrador|no thanks|no , thanks|no thank you|try again|got it",
            "do not disturb|prefer not to say|rather not say|read only|same as|buy it now",
            "remember me|keep me|about me|about us|contact us|check in|check out|how it works",
            "sign in|log in|opt in|signed in|logged in|in stock|in progress|on hold|sign me up",
            "yes , delete|yes , delete it|yes , continue|yes , cancel|yes , remove",
            "best sellers|what's new",
        ]
    )
)
_hedge = phrase(
    "if|unless|when|whenever|while|until|till|after|before|once|because|since|so|but|except"
    "|without|or|nor|not|don't|dont|never|that|that's|which|who|whose|where|whether|than|then"
    "|instead|only|again|twice|times|provided|assuming|depending|otherwise|whichever|whatever"
    "|containing|matching|mentioning|using|according|based|repeatedly|tomorrow|tonight|later"
)
_ALWAYS_HEDGES = _words("if unless except")
_JUDGEMENTS = _words(
    "cheapest cheaper best worst latest newest oldest earliest soonest nearest closest highest"
    " lowest largest biggest smallest shortest longest fastest quickest greatest most least"
    " easiest correct wrong appropriate relevant suitable random similar same good cheap recent"
    " favorite favourite colored coloured expensive popular rated proper usual"
)
_POINTERS = _words(
    "the a an my your our his her its their this these those it them him me us all every each"
    " both any some another something anything everything nothing someone everyone what how why"
)
_PREPOSITIONS = _words(
    "in into on onto at for from with by to of under over above below near beside between inside"
    " within about as like per via through out up off"
)
_LINKS = _words("and & ,")
_AFTERTHOUGHTS = _words("in into on for from under near above below by within inside via")
_ABBREVIATION = re.compile(
    r"(\w\.)*[^\W\d]|mrs?|ms|dr|prof|st|ave|rd|apt|inc|ltd|co|corp|jr|sr|etc", re.I
)
_STRAY_QUOTE = re.compile(r"""["“”„`]|(?<!\w)['‘]|\{\{""")
_LONGEST_NAME = 10
_LONGEST_VALUE = 30


def is_abbreviation(word: str) -> bool:
    return bool(_ABBREVIATION.fullmatch(word))


def _grammar_words(span: Span) -> list[str] | None:
    """Each word that could be grammar, and "" for the rest. None if any of them hedges."""
    if not span or _STRAY_QUOTE.search(typed(span)) or not all(piece.word for piece in span):
        return None
    words: list[str] = []
    while (at := len(words)) < len(span):
        piece = span[at]
        if (fixed := set_phrase(span, at)).status:
            words += [""] * (fixed.index - at)
        elif at and piece.word in _ALWAYS_HEDGES:
            return None
        elif piece.word == ",":
            is_inner = 0 < at < len(span) - 1
            if _is_glued(span, at) or (at and not is_inner) or _ends_abbreviation(span, at):
                words.append("")
            elif piece.text == "," and is_inner:
                words.append(",")
            else:
                return None
        elif is_capitalised([piece]) or piece.text == "/":
            words.append("")
        elif _hedge(span, at).status:
            return None
        else:
            words.append(piece.word)
    return words


def _is_glued(span: Span, at: int) -> bool:
    return 0 < at < len(span) - 1 and span[at - 1].end + 1 == span[at + 1].start


def _ends_abbreviation(span: Span, at: int) -> bool:
    return at > 0 and span[at].text in (".", ".,") and is_abbreviation(span[at - 1].text)


def _hides_an_instruction(span: Span, words: list[str]) -> bool:
    """In "Save and notify Sam", what follows "and" is too much for the second half of a pair."""
    for at, word in enumerate(words):
        if word in _LINKS and not stands_out(rest := span[at + 1 :]):
            tail = words[at + 1 :]
            if not 0 < len(rest) < 3 or stands_out(rest[1:]) or _POINTERS.intersection(tail):
                return True
    return False


def name(span: Span, *, is_weak: bool = False) -> str | None:
    """What something on the page is called. After a weak verb, it must look more like a label."""
    if (text := quoted_text(span)) is not None:
        return text if text.strip() else None
    words = _grammar_words(span)
    if words is None or len(span) > _LONGEST_NAME or "," in words:
        return None
    if words[0] in _PREPOSITIONS | _LINKS | {"other"} or _hides_an_instruction(span, words):
        return None
    is_label = is_capitalised(span) or span[0].word == "i"
    if not is_label and (words[0] in _POINTERS - {"my"} or _JUDGEMENTS.intersection(words)):
        return None
    for at in range(2, len(words)):
        # "Create an account" and "Add to my list" are labels; "Edit on every row" is not.
        is_usual = words[at - 1] in ("to", "of", "accept") and words[at] in ("the", "my", "a")
        if words[at] in _POINTERS and not (is_label and is_usual):
            return None
    if "the" in words and {"left", "right", "top", "bottom", "side"}.intersection(words):
        return None
    if is_weak and not _is_modest(words, is_label):
        return None
    return typed(span)


def _is_modest(words: list[str], is_label: bool) -> bool:
    if is_label:
        return len(words) <= 7 and not _AFTERTHOUGHTS.intersection(words[1:-1])
    return len(words) <= 3 and not (_POINTERS | _PREPOSITIONS - {"of"}).intersection(words)


def value(span: Span, *, is_fenced: bool = False) -> str | None:
    """Text to be entered. It is fenced when the field is named after it, which shows its end."""
    if (text := quoted_text(span)) is not None:
        return text
    words = _grammar_words(span)
    if words is None or len(span) > _LONGEST_VALUE or _JUDGEMENTS.intersection(words):
        return None
    is_described = words[0] in _POINTERS | _PREPOSITIONS | _LINKS | {
        "today",
        "yesterday",
        "today's",
    }
    is_relative = words[0] in ("next", "last") and len(words) > 1
    if is_described or is_relative:
        return None
    if _hides_an_instruction(span, words):
        return None
    if not is_fenced and (_AFTERTHOUGHTS | _POINTERS - {"me"}).intersection(words):
        return None
    # "Ada and relax" changes case where a second instruction would.
    for at in range(1, len(span)):
        if not is_fenced and words[at - 1] in _LINKS and stands_out(span) > stands_out(span[at:]):
            return None
    return typed(span)


def plain_value(span: Span) -> str | None:
    """A value after a weak verb, which could as well be the start of an errand."""
    words = _grammar_words(span)
    if words and (len(words) > 6 or (_PREPOSITIONS - {"of"}).intersection(words)):
        return None
    return value(span)

"""Secrets that stand beside their name: "my password is X", "put X in the PIN box"."""

from collections.abc import Iterator

from taskpilot_api.runs.secrecy import words
from taskpilot_api.runs.secrecy.spans import LONGEST_PHRASE, Span, phrase_from, span_of, span_over
from taskpilot_api.runs.secrecy.tokens import Sentence

_LONGEST_ASIDE = 7
_SHORTEST_TOKEN = 6
_OPENS_AN_ASIDE = words.OF | words.FIELDS | words.LEADS_TO_IS
_HANDS_OVER = words.WITH | words.TYPING
_PREPOSITIONS = words.TO | words.OF
_ASSIGNS = words.TO | words.AS | words.WITH


def named_secrets(sentence: Sentence) -> Iterator[Span]:
    for at in sentence.places("name"):
        if is_verb(sentence, at) or is_topic(sentence, at):
            continue
        for rule in (_old_and_new, _straight_after, _after_a_link, _before_its_name):
            if spans := rule(sentence, at):
                yield from spans
                break


def is_topic(sentence: Sentence, at: int) -> bool:
    return sentence[at + 1].word in words.TOPICS


def is_verb(sentence: Sentence, at: int) -> bool:
    """As in "pin #12 to the top", but not "user ada, pass X" or "PIN is 4821"."""
    name, before, after = sentence[at], sentence[at - 1], sentence[at + 1]
    if name.word not in words.VERB_NAMES or name.text.isupper() or after.word in words.IS:
        return False
    if before.word in words.BEFORE_A_VERB:
        return True
    if not before.divides_clauses or after.word in words.OF or _follows_a_user(sentence, at):
        return False
    if after.stands_out:
        is_item = after.word.startswith("#") and after.word[1:].isdigit()
        return sentence[at + 2].word in _PREPOSITIONS or is_item
    return after.kind != "mark" and not (at > 0 and _is_last_of_a_reply(sentence, at))


def _is_last_of_a_reply(sentence: Sentence, at: int) -> bool:
    """As in "ada, pass swordfish"."""
    return sentence[at].word == "pass" and at <= 2 and not sentence[at + 2].text


def _follows_a_user(sentence: Sentence, at: int) -> bool:
    user = at - 2 if sentence[at - 1].divides_clauses else at - 1
    label = sentence[user - 2] if sentence[user - 1].word in words.IS else sentence[user - 1]
    return label.kind in ("user", "signing") or label.word in words.AS


def _is_sure(sentence: Sentence, at: int) -> bool:
    """Whether the name can mean nothing else here, so that even a plain word may be its value."""
    word = sentence[at].word
    if word in ("pass", "clave"):
        return _follows_a_user(sentence, at) or _is_last_of_a_reply(sentence, at)
    return word not in words.EVERYDAY_NAMES


def _name(sentence: Sentence, at: int) -> str:
    word = sentence[at].word
    return "password" if word in words.SHORT_FOR_PASSWORD else word


def _value(sentence: Sentence, at: int, name: str) -> list[Span]:
    """One token that stands out, with any alternative, or else words up to an ordinary one."""
    first = sentence[at]
    if first.kind == "plain":
        return [phrase_from(sentence, at, name)]
    if sentence[at + 1].word in (":", "=") and sentence[at + 2].start == first.end + 1:
        return [span_over(sentence, at, at + 2, name)]
    other = sentence[at + 3] if sentence[at + 2].word == "else" else sentence[at + 2]
    has_other = sentence[at + 1].word in words.OR and other.stands_out
    return [span_of(token, name) for token in ([first, other] if has_other else [first])]


def _old_and_new(sentence: Sentence, at: int) -> list[Span]:
    """As in "password for the shop from X to Y"."""
    for link in range(at + 1, at + _LONGEST_ASIDE):
        if sentence[link].divides_clauses:
            break
        old, new = sentence[link + 1], sentence[link + 3]
        if sentence[link].word in words.FROM and sentence[link + 2].word in words.TO:
            is_change = _is_sure(sentence, at) and sentence.has(words.CHANGING, at - 5, at)
            if all(one.may_be_value if is_change else one.stands_out for one in (old, new)):
                name = _name(sentence, at)
                return [span_of(old, name), *_value(sentence, link + 3, name)]
    return []


def _straight_after(sentence: Sentence, at: int) -> list[Span]:
    """As in "with password X", but not "search for password hashing"."""
    value, lead = sentence[at + 1], sentence[sentence.before(at)]
    if sentence[at].word in ("token", "secret"):
        is_given = value.stands_out and len(value.text) >= _SHORTEST_TOKEN
    elif value.stands_out:
        is_given = True
    else:
        is_expected = sentence.is_about_signing_in and lead.word not in words.LOOKING_UP
        is_handed = lead.divides_clauses or lead.word in _HANDS_OVER
        is_word = value.is_free_word or value.is_dotted or value.word == sentence[at].word
        is_given = is_word and _is_sure(sentence, at) and (is_expected or is_handed)
    return _value(sentence, at + 1, _name(sentence, at)) if is_given else []


def _after_a_link(sentence: Sentence, at: int) -> list[Span]:
    """As in "password for the shop is X" and "set the password to X"."""
    start = at + 2 if (sentence[at + 1].word, sentence[at + 2].word) == (",", "which") else at + 1
    has_aside = sentence[start].word in _OPENS_AN_ASIDE or sentence[start].kind == "plain"
    for link in range(start, start + (_LONGEST_ASIDE if has_aside else 1)):
        if _introduces_a_value(sentence, at, link):
            return _value(sentence, link + 1, _name(sentence, at))
        is_boundary = sentence[link].divides_clauses and sentence[link].word not in words.IS
        if is_boundary or sentence[link].kind in ("name", "signing"):
            break
    return []


def _introduces_a_value(sentence: Sentence, at: int, link: int) -> bool:
    word, value, is_sure = sentence[link].word, sentence[link + 1], _is_sure(sentence, at)
    is_near = link == at + 1 or sentence[at + 1].word in _OPENS_AN_ASIDE | words.IS | {","}
    if word in words.IS:
        if value.stands_out:
            return is_sure or is_near
        is_alone = value.kind != "mark" and sentence[link + 2].divides_clauses
        is_any_word = is_alone and (word in ":=" or value.kind in ("name", "user", "signing"))
        is_word = value.is_free_word or is_any_word or value.is_dotted
        return is_sure and is_near and is_word
    if word in _ASSIGNS and is_near:
        is_change = sentence.has(words.CHANGING | words.TYPING, at - 5, at)
        if value.stands_out:
            return is_sure or is_change
        return is_sure and is_change and value.is_free_word and _ends_a_clause(sentence, link + 1)
    return word in ("of", "-", "–", "—") and link == at + 1 and value.stands_out


def _ends_a_clause(sentence: Sentence, at: int) -> bool:
    """Unlike the verb in "reset my password to unlock the account"."""
    after = sentence[at + 1]
    return after.word not in words.ARTICLES and after.word not in ("it", "me", "in", "into")


def _before_its_name(sentence: Sentence, at: int) -> list[Span]:
    """As in "X is my password" and "type X into the password box"."""
    for link in range(at - 1, at - 6, -1):
        word, value = sentence[link].word, sentence[link - 1]
        if sentence[link].divides_clauses:
            break
        if word not in words.IS and word not in words.INTO:
            continue
        if value.stands_out:
            return [span_of(value, _name(sentence, at))]
        first = link - 1
        while first > link - LONGEST_PHRASE and _is_part_of_a_phrase(sentence, first - 1):
            first -= 1
        lead = sentence[first - 1]
        is_given = lead.divides_clauses if word in words.IS else lead.word in words.TYPING
        if is_given and value.is_free_word and _is_sure(sentence, at):
            return _value(sentence, first, _name(sentence, at))
    return []


def _is_part_of_a_phrase(sentence: Sentence, at: int) -> bool:
    return sentence[at].is_free_word and sentence[at].word not in words.TYPING

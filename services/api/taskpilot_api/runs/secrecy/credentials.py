"""Passwords that nothing names, known by their place after a user: "log in as ada with X"."""

import re
from collections.abc import Iterator

from taskpilot_api.runs.secrecy import words
from taskpilot_api.runs.secrecy.spans import Span, part_of, phrase_from, span_of
from taskpilot_api.runs.secrecy.tokens import Sentence, Token

_LONGEST_SITE = 8
_LONGEST_USER = 4
_SHORTEST_UNMARKED = 6
_SHORTEST_PIN = 4
_JOINED = re.compile(r"(?!https?:)[\w.@+-]+[:/](?!//)(.+)")
_BEFORE_A_USER = words.AS | words.WITH | words.IS
_AFTER_A_PASSWORD = words.TO | words.OF | {"an", "ein", "um"}


def credentials(sentence: Sentence) -> Iterator[Span]:
    for user in _users(sentence):
        yield from _joined_to_user(sentence, user) or _after_user(sentence, user)
    for at in sentence.places("user"):
        # "Add user bob with admin" is not about signing in, so it takes more than a plain word.
        user = _past_labels(sentence, at)
        if sentence[at].word not in words.NOT_ONLY_USERS:
            spans = _joined_to_user(sentence, user) or _after_user(sentence, user)
            yield from (span for span in spans if _is_unlike_a_word(span.value))
    for at in sentence.places("signing"):
        yield from _with_no_user(sentence, at)
    yield from _bare_pair(sentence)


def _users(sentence: Sentence) -> Iterator[int]:
    """Each place at which a user's name may begin."""
    for at in sentence.places("signing"):
        yield at + 1
        for link in range(at + 1, at + _LONGEST_SITE):
            if sentence[link].word in _BEFORE_A_USER:
                yield _past_labels(sentence, link + 1)
            elif sentence[link].divides_clauses and sentence[link + 1].word not in words.WITH:
                break
        if sentence[at - 1].word in words.TO | {"pour", "para", "zum"}:
            verbs = (verb for verb in range(at - 6, at - 2) if sentence[verb].word in words.TYPING)
            yield from (_past_labels(sentence, verb + 1) for verb in verbs)


def _past_labels(sentence: Sentence, start: int) -> int:
    for at in range(start, start + 3):
        token = sentence[at]
        is_label = token.kind in ("user", "signing") or token.word in words.ARTICLES | words.IS
        if not is_label:
            return at
    return start + 3


def _joined_to_user(sentence: Sentence, at: int) -> list[Span]:
    """As in "ada:X" and "ada/X", but not "shop.test/login" or "localhost:8000"."""
    token = sentence[at]
    found = _JOINED.fullmatch(token.text)
    is_site = (token.kind == "address" and "@" not in token.text) or "localhost" in token.word
    return [part_of(token, *found.span(1), "password")] if found and not is_site else []


def _after_user(sentence: Sentence, user: int) -> list[Span]:
    if not _may_be_user(sentence[user]):
        return []
    link = user + 1
    while link < user + _LONGEST_USER and _continues_a_user(sentence, link):
        link += 1
    if sentence[link].word in words.OF and _may_be_user(sentence[link + 1]):
        link += 2
    if sentence[link].word == "," and sentence[link + 1].word in words.WITH | words.AND:
        link += 1
    at = link if sentence[link].stands_out else link + 1
    word, value, after = sentence[link].word, sentence[at], sentence[at + 1]
    if value.word in words.WAYS_IN:
        return []
    if word in words.WITH or word in ("/", ":"):
        is_last = after.divides_clauses or after.word in _AFTER_A_PASSWORD
        if value.is_free_word and not is_last and sentence[at + 2].is_free_word:
            return [phrase_from(sentence, at, "password")]
        is_word = value.is_free_word or value.is_dotted or value.word == "secret"
        is_password = value.stands_out or (is_word and is_last)
    elif word in words.AND:
        # In "log in as ada and refresh" the word is a verb; "with ada and …" wants a second thing.
        is_pair = not sentence.has(words.AS, user - 2, user) and (
            after.divides_clauses or sentence[at + 2].kind == "signing"
        )
        is_known_user = sentence[user].word not in words.WAYS_IN
        is_odd = value.stands_out and len(value.text) >= _SHORTEST_PIN
        is_password = is_odd or (value.is_free_word and is_pair and is_known_user)
    else:
        is_password = (at == link or word == ",") and _looks_like_a_password(value)
    return [span_of(value, "password")] if is_password else []


def _may_be_user(token: Token) -> bool:
    return token.may_be_value or token.kind == "address"


def _continues_a_user(sentence: Sentence, at: int) -> bool:
    """A surname has a capital, unless only "with" can say where the name ends."""
    is_before_with = sentence[at + 1].word in words.WITH
    return sentence[at].is_free_word and (sentence[at].text[0].isupper() or is_before_with)


def _looks_like_a_password(token: Token) -> bool:
    return token.stands_out and _is_unlike_a_word(token.text) and token.word not in words.WAYS_IN


def _is_unlike_a_word(text: str) -> bool:
    return len(text) >= _SHORTEST_UNMARKED and any(map(str.isalpha, text)) and not text.isalpha()


def _with_no_user(sentence: Sentence, at: int) -> list[Span]:
    """As in "log in with X", unless a password follows, which makes X the user."""
    for link in range(at + 1, at + _LONGEST_SITE):
        if sentence[link].divides_clauses:
            break
        if sentence[link].word in words.WITH:
            value = link + 1
            is_user = _joined_to_user(sentence, value) or _after_user(sentence, value)
            is_named = any(sentence[near].kind == "name" for near in range(value, value + 5))
            if _looks_like_a_password(sentence[value]) and not is_user and not is_named:
                return [span_of(sentence[value], "password")]
    return []


def _bare_pair(sentence: Sentence) -> list[Span]:
    """A reply that is "ada / X" or "ada:X", and no more."""
    if len(sentence.tokens) == 1 and ":" in sentence.text:
        return [span for span in _joined_to_user(sentence, 0) if _is_unlike_a_word(span.value)]
    is_pair = _may_be_user(sentence[0]) and sentence[1].word == "/" and sentence[3].divides_clauses
    is_by_email = "@" in sentence[0].text and sentence[2].is_free_word
    if is_pair and (is_by_email or _looks_like_a_password(sentence[2])):
        return [span_of(sentence[2], "password")]
    return []

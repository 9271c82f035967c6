"""Whether prose speaks of a secret, though it may not give one."""

import re

from taskpilot_api.runs.secrecy import words
from taskpilot_api.runs.secrecy.named import is_topic, is_verb
from taskpilot_api.runs.secrecy.tokens import Sentence

_CREDENTIALS = re.compile(
    r"credentials|(?:log|sign)[ -]?in (?:details|info)|zugangsdaten|identifiants|credenciales",
    re.IGNORECASE,
)


def speaks_of_a_secret(text: str) -> bool:
    """Of the thing itself: not of a password policy, of pinning, or of what a token is called."""
    sentence = Sentence(text)
    return any(_is_meant(sentence, at) for at in sentence.places("name"))


def asks_for_a_secret(question: str) -> bool:
    if _CREDENTIALS.search(question):
        return True
    return speaks_of_a_secret(question.replace("/", " / ")) or _asks_for_a_code(Sentence(question))


def _is_meant(sentence: Sentence, at: int) -> bool:
    word = sentence[at].word
    if is_topic(sentence, at) or is_verb(sentence, at):
        return False
    if word in ("pass", "clave"):
        return sentence.is_about_signing_in
    if word in ("token", "secret", "api key"):
        is_naming = sentence.has(words.NAMING, at - 5, at + 4)
        return not is_naming or sentence.has(words.AND | {"value"}, at - 5, at + 6)
    return True


def _asks_for_a_code(sentence: Sentence) -> bool:
    """One that was sent to the user, unlike a postal or a discount code."""
    said = {part for token in sentence.tokens for part in (token.word, *token.word.split("-"))}
    return bool(said & words.CODES and said & words.CODE_CARRIERS and not said & words.PUBLIC_CODES)

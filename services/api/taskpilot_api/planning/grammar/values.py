"""What goes into a field: text, "my phone number", "my password", "{{API_KEY}}"."""

import re

from taskpilot.actions import Detail, Secret
from taskpilot_api.planning.grammar import free_text
from taskpilot_api.planning.grammar.spans import Span, quoted_text, starting, typed, whole
from taskpilot_api.planning.grammar.words import choice, maybe, pause, phrase, token

Value = str | Detail | Secret

_DETAILS = {
    "name|full name": "name",
    "first name|given name|forename": "given-name",
    "middle name": "additional-name",
    "last name|surname|family name": "family-name",
    "email|e-mail|email address|e-mail address": "email",
    "phone|phone number|telephone|telephone number|mobile|mobile number|cell number": "tel",
    "address|street address|street": "street-address",
    "city|town": "address-level2",
    "state|province|region|county": "address-level1",
    "zip|zip code|zipcode|postcode|post code|postal code": "postal-code",
    "country": "country-name",
    "company|company name|organization|organisation|employer": "organization",
    "job title": "organization-title",
    "birthday|date of birth|birth date|birthdate": "bday",
    "username|user name": "username",
    "website|homepage": "url",
}
own = choice(
    {words: Detail(name) for words, name in _DETAILS.items()} | {"password": Secret("password")}
)
usual_field = own | phrase("code|date|time|amount|quantity|title|subject|pin|coupon|voucher")

_PLACEHOLDER = re.compile(r"\{\{\s*(?:secrets?\.)?([\w-]+)\s*\}\}")
_secret_name = token(lambda piece: piece.text if re.fullmatch(r"[\w-]+", piece.text) else None)
_evident_name = token(
    lambda piece: piece.text if re.fullmatch(r"[A-Z][A-Z\d_]+", piece.text) else None
)
_stored = (
    phrase("my") >> own
    | (phrase("the secret|my secret") >> maybe("called|named") >> _secret_name).map(Secret)
    | (phrase("secret") >> _evident_name).map(Secret)
    | (phrase("the|my") >> _evident_name << phrase("secret")).map(Secret)
    | token(lambda piece: _PLACEHOLDER.fullmatch(typed([piece]))).map(
        lambda found: Secret(found[1])
    )
)
_announcement = (
    phrase(
        "the text|the word|the words|the value|the number|the phrase|the string|the following"
        "|the following text|this text|this"
    )
    << pause.optional()
)
# Whether these are politeness or the value's last words cannot be told.
_PLEASE = re.compile(r" +please\b", re.I)
_DOUBTFUL_END = re.compile(r" +(thanks|thank you|now|too|for me|as well)\b", re.I)


def value(span: Span, *, is_fenced: bool = False) -> Value | None:
    stored: Value | None = whole(_stored, span)
    if stored:
        return stored
    is_announced, rest = starting(_announcement, span)
    if is_announced and (quoted_text(rest) is not None or _is_datum(rest, span[1:2])):
        span = rest
    if span and span[-1].word.isalpha() and _DOUBTFUL_END.match(span[0].sentence, span[-1].end):
        return None
    # "call me please" may end in a courtesy or in its own last word, whereas "Ada please" does not.
    if len(span) > 1 and span[-1].text.islower() and _PLEASE.match(span[0].sentence, span[-1].end):
        return None
    return free_text.value(span, is_fenced=is_fenced)


def _is_datum(span: Span, noun: Span) -> bool:
    """As in "the word hello" and "the number 5", but not "the text shown"."""
    return len(span) == 1 and (not span[0].word.isalpha() or noun[0].word == "word")

"""Phone numbers in a page's text and links."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import phonenumbers
from phonenumbers import Leniency, PhoneNumberFormat, PhoneNumberMatcher

from taskpilot.facts import Frame
from taskpilot.values import Table

# Languages whose main country has another code than the language itself.
_COUNTRY_OF = {
    "en": "US", "ja": "JP", "ko": "KR", "zh": "CN", "sv": "SE", "da": "DK", "cs": "CZ",
    "el": "GR", "uk": "UA", "he": "IL", "hi": "IN", "vi": "VN", "nb": "NO", "sl": "SI",
    "et": "EE", "sr": "RS", "ca": "ES", "ar": "SA", "ms": "MY", "fa": "IR", "bn": "BD",
}  # fmt: skip
_GENERIC_DOMAINS = {"IO", "CO", "AI", "ME", "TV", "FM", "CC", "GG", "LY", "TO", "SH", "SO"}
_PHONE_LABEL = re.compile(
    r"(\b(t[eé]l\w*|phone|call|fax|mobile?|cell|hotline|whatsapp|móvil|тел\w*)\b|電話|电话|전화|☎)"
    r"\D{0,20}$",
    re.IGNORECASE,
)
_OTHER_LABEL = re.compile(
    r"(\b(order|invoice|ref|reference|isbn|sku|id|account|vat|iban|tracking|serial|part)\b"
    r"[\s:.#]*(no|number)?[\s:.#]*|[#$€£])$",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}|\d{4} ?[-–] ?20\d\d")
_TRUNK_NUMBER = re.compile(r"(?<![\w.,(])\(?0(?:[ ()./-]{0,2}\d){7,13}(?!\d)")
_ENOUGH_DIGITS = re.compile(r"(?:\d\D{0,3}){7}")


def find_phones(frames: list[Frame]) -> Table:
    """Each number as the page shows it and, where its country is clear, in international form."""
    found: dict[int | None, list[str]] = {}
    for frame in frames:
        region = _region(frame)
        dialled = [
            unquote(link.url.removeprefix("tel:")).strip("/ ")
            for link in frame.links
            if link.is_visible and link.url.startswith("tel:")
        ]
        for shown in [*_in_text(frame.text, region), *dialled]:
            try:
                number = phonenumbers.parse(shown, region)
            except phonenumbers.NumberParseException:
                continue
            is_clear = shown.startswith("+") or phonenumbers.is_valid_number(number)
            full = phonenumbers.format_number(number, PhoneNumberFormat.E164) if is_clear else ""
            row = found.setdefault(number.national_number, [shown, full])
            row[1] = row[1] or full
    return Table(["Phone", "International"], list(found.values()))


def _region(frame: Frame) -> str:
    language, *subtags = frame.language.replace("_", "-").split("-")
    domain = (urlsplit(frame.url).hostname or "").rpartition(".")[2].upper().replace("UK", "GB")
    guesses = [
        "" if domain in _GENERIC_DOMAINS else domain,
        *map(str.upper, subtags),
        _COUNTRY_OF.get(language.lower(), language.upper()),
    ]
    return next((guess for guess in guesses if guess in phonenumbers.SUPPORTED_REGIONS), "US")


def _in_text(text: str, region: str) -> Iterator[str]:
    """Digits count as a phone number when they are labelled as one, or are laid out like one."""
    previous = ""
    for line in re.split(r"[\n\t]", text):
        for start, shown in _candidates(line, region):
            before = line[max(start - 40, 0) : start] or previous[-40:]
            if _DATE.match(shown) or _OTHER_LABEL.search(before):
                continue
            if shown.startswith("+") or _PHONE_LABEL.search(before) or _is_laid_out(shown, region):
                yield shown
        previous = line


def _candidates(line: str, region: str) -> list[tuple[int, str]]:
    """Numbers that fit the page's country, or start with 0 as in many others."""
    if not _ENOUGH_DIGITS.search(line):
        return []
    matcher = PhoneNumberMatcher(line, region, Leniency.POSSIBLE, max_tries=len(line))
    found = [(match.start, match.raw_string) for match in matcher]
    rest = list(line)
    for start, shown in found:
        rest[start : start + len(shown)] = "_" * len(shown)
    found += [(digits.start(), digits[0]) for digits in _TRUNK_NUMBER.finditer("".join(rest))]
    return sorted(found)


def _is_laid_out(shown: str, region: str) -> bool:
    is_plain_number = re.fullmatch(r"\d+(\.\d+)?", shown)
    matcher = PhoneNumberMatcher(shown, region, Leniency.STRICT_GROUPING)
    return not is_plain_number and matcher.has_next()

"""Phone numbers in a page's text and links."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import phonenumbers
from phonenumbers import Leniency, PhoneNumber, PhoneNumberFormat, PhoneNumberMatcher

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
_ENOUGH_DIGITS = re.compile(r"(?:\d\D{0,3}){7}")


def find_phones(frames: list[Frame]) -> Table:
    """Each number as the page shows it and, where its country is clear, in international form."""
    found: dict[int | None, list[str]] = {}
    for frame in frames:
        region = _region(frame)
        for shown, number in [*_in_text(frame.text, region), *_in_links(frame, region)]:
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


def _in_text(text: str, region: str) -> Iterator[tuple[str, PhoneNumber]]:
    """Digits count as a phone number when they are labelled as one, or are laid out like one."""
    previous = ""
    for line in re.split(r"[\n\t]", text):
        if _ENOUGH_DIGITS.search(line):
            for match in PhoneNumberMatcher(line, region, Leniency.POSSIBLE, max_tries=len(line)):
                shown, before = match.raw_string, line[max(match.start - 40, 0) : match.start]
                before = before or previous[-40:]
                if _DATE.match(shown) or _OTHER_LABEL.search(before):
                    continue
                is_laid_out = not re.fullmatch(r"\d+(\.\d+)?", shown)
                if (
                    shown.startswith("+")
                    or _PHONE_LABEL.search(before)
                    or (is_laid_out and _is_dialled_so(shown, region))
                ):
                    yield shown, match.number
        previous = line


def _is_dialled_so(shown: str, region: str) -> bool:
    return PhoneNumberMatcher(shown, region, Leniency.STRICT_GROUPING).has_next()


def _in_links(frame: Frame, region: str) -> Iterator[tuple[str, PhoneNumber]]:
    for link in frame.links:
        if link.is_visible and link.url.startswith("tel:"):
            dialled = unquote(link.url.removeprefix("tel:")).strip("/ ")
            try:
                yield dialled, phonenumbers.parse(dialled, region)
            except phonenumbers.NumberParseException:
                continue

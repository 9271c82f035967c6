"""Text without the differences of case, accent and punctuation."""

import re
import unicodedata

_UNSPACED = "\u0e00-\u0e7f\u3012\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
# To `\w`, the vowel signs of Indian scripts are not letters. Compiling this is slow, so it waits
# for its first use.
_WORD = rf"\d+|[{_UNSPACED}]+|(?:[^\W\d_{_UNSPACED}]|[\u0900-\u0963])+"
_PLAIN = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "&": " and "}
)


def words_of(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return re.findall(_WORD, unicodedata.normalize("NFC", plain))


def is_unspaced(letter: str) -> bool:
    """It is of a script whose words run together, or take their particles without a space."""
    return not letter.isascii() and bool(re.match(f"[{_UNSPACED}]", letter))


def folded(text: str) -> str:
    return " ".join(words_of(text))

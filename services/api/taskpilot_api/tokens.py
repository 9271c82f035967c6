"""How many tokens a text will take, before any provider has counted them."""

from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits, punctuation

# In hundredths of a token, for each byte of UTF-8. A longer character is known by its first byte.
_WEIGHTS = {
    bytes(range(0x20)): 100,
    b" ": 12,
    ascii_lowercase.encode(): 25,
    # These mark the names, codes and languages that tokenizers cut small.
    b"jkqvxz": 130,
    ascii_uppercase.encode(): 45,
    digits.encode(): 110,
    punctuation.encode(): 75,
    bytes(range(0xC2, 0xCD)): 190,  # Accented Latin
    bytes(range(0xCD, 0xE0)): 125,  # Greek, Hebrew, Arabic
    bytes(range(0xD0, 0xD4)): 70,  # Cyrillic
    b"\xe0\xe1": 135,  # Indic scripts, Thai
    b"\xe2\xee\xef": 200,  # Symbols
    b"\xe3": 115,  # Kana
    bytes(range(0xE4, 0xEE)): 155,  # Chinese characters, Hangul
    bytes(range(0xF0, 0xF5)): 250,  # Emoji
}
_BY_BYTE = {byte: weight for group, weight in _WEIGHTS.items() for byte in group}
_TABLE = bytes(_BY_BYTE.get(byte, 0) for byte in range(256))
# A number does not share a token with the space or letter before it.
_NUMBER_WEIGHT = 90
_BEFORE_NUMBER = f" {ascii_letters}".encode()
_SHAPES = bytes.maketrans(_BEFORE_NUMBER + digits.encode(), b" " * len(_BEFORE_NUMBER) + b"0" * 10)


def estimate_tokens(text: str) -> int:
    """It errs high. A text's estimate is never more than the sum of its parts'."""
    data = text.encode()
    numbers = (b" " + data.translate(_SHAPES)).count(b" 0")
    return -(-(sum(data.translate(_TABLE)) + numbers * _NUMBER_WEIGHT) // 100)

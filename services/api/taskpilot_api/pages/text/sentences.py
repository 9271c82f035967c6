"""Where a paragraph's sentences end."""

import re

from sentencex import segment

# The library takes this month for an abbreviation, like Apr. and Jun.
_AFTER_MAY = re.compile(r"(?<=\bMay\.) (?=[A-Z])")


def split(paragraph: str, language: str) -> list[str]:
    """A quotation of several sentences counts as one, so that it keeps its speaker."""
    parts = segment(language.partition("-")[0].lower() or "en", paragraph)
    pieces = ([part] if count_quotes(part) else _AFTER_MAY.split(part) for part in parts)
    return [sentence for some in pieces for piece in some if (sentence := piece.strip())]


def count_quotes(text: str) -> int:
    return sum(map(text.count, '"“”„«»「」'))

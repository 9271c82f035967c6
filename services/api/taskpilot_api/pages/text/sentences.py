"""Where a paragraph's sentences end."""

from sentencex import segment


def split(paragraph: str, language: str) -> list[str]:
    """A quotation of several sentences counts as one, so that it keeps its speaker."""
    parts = segment(language.partition("-")[0].lower() or "en", paragraph)
    return list(filter(None, map(str.strip, parts)))


def count_quotes(text: str) -> int:
    return sum(map(text.count, '"“”„«»「」'))

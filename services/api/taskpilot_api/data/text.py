"""Cells as text."""

import re
from collections.abc import Sequence

from taskpilot_api.pages.forms.folding import words_of

_BLANKS = frozenset({"", "-", "--", "---", "–", "—", "−", "n/a", "n.a.", "#n/a", "null", "k.a."})
_FOREIGN = re.compile(r"[^\x00-\x7f]+")
_PUNCTUATION = str.maketrans("‘’“”–—−‑", "''\"\"----", "\u00ad\u200b")
_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_SAMPLED = 100


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def plain(text: str) -> str:
    """Without differences of case, accent and spacing. Signs stay, as C++ is not C#."""
    if not text.isascii():
        text = _FOREIGN.sub(_unaccented, text)
    return " ".join(text.lower().split())


def _unaccented(run: re.Match[str]) -> str:
    return _LETTERS.sub(lambda word: "".join(words_of(word[0])), run[0].translate(_PUNCTUATION))


def sample(cells: Sequence[str]) -> list[str]:
    """Different filled cells from all over a column, to judge it by."""
    different = list(dict.fromkeys(cells))
    return [cell for cell in different[:: len(different) // _SAMPLED + 1] if not is_blank(cell)]

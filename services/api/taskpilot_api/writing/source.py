"""Whether what a model gives back is in the text that it was shown."""

import re
from functools import cached_property

from taskpilot_api.pages.forms.folding import is_unspaced, words_of

_GAP = re.compile(r"\[?(?:\.{3}|…)\]?")
_FIGURE = re.compile(r"\d+(?:[.,'’ \u00a0\u202f]\d{2,3}(?!\d))*(?:[.,]\d+)?|\.\d+")
_FRACTION = re.compile(r"(.*)[.,](\d+)")


class Source:
    """Case, accents, spacing and punctuation are passed over, as models seldom keep them."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _words(self) -> str:
        return _spelled(self.text)

    @cached_property
    def _numbers(self) -> set[float]:
        figures = _FIGURE.findall(self.text)
        # "3 120" may be two numbers, and "5.3.2024" three.
        alone = [one for figure in figures for one in figure.split()]
        alone += [one for figure in figures if figure.count(".") > 1 for one in figure.split(".")]
        return {number for figure in {*figures, *alone} for number in _readings(figure)}

    def times(self, words: str) -> int:
        spelled = _spelled(words)
        return self._words.count(spelled) if spelled else self.text.count(words.strip())

    def has(self, value: str | float) -> bool:
        if not isinstance(value, str):
            return abs(value) in self._numbers
        return spelled in self._words if (spelled := _spelled(value)) else value in self.text

    def has_quote(self, quote: str) -> bool:
        """It may leave words out, if it marks the gap."""
        stretches = [part for part in _GAP.split(quote) if words_of(part)]
        return bool(stretches) and all(map(self.has, stretches))


def _spelled(text: str) -> str:
    """Each word between spaces of its own, so that only whole words match."""
    units = (word if is_unspaced(word[0]) else [word] for word in words_of(text))
    return "".join(f" {unit} " for some in units for unit in some)


def _readings(figure: str) -> list[float]:
    """Whether a point or a comma marks the decimals depends on the page."""
    whole = float(_digits(figure))
    if not (parted := _FRACTION.fullmatch(figure)):
        return [whole]
    decimal = float(f"0{_digits(parted[1])}.{parted[2]}")
    return [decimal, whole] if len(parted[2]) == 3 else [decimal]


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)

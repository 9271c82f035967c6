"""Which lines have a task's words in them, and how much each word tells."""

import math
import re
import unicodedata
from itertools import pairwise

from taskpilot.outline import Usable
from taskpilot_api.pages.forms.folding import is_unspaced
from taskpilot_api.pages.outline.lines import Line
from taskpilot_api.pages.outline.wording import LONGEST_OPTION, LONGEST_VALUE, MOST_OPTIONS

_MOST_WORDS = 60
_SHORTEST_MISSPELT = 5
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the and or of to in on at for from with by as is are was were be been it its this
        that these those i me my we our you your please then there what which who how when where
        do does did can could would should will has have had into about tell s t click page""",
    )
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+|[^\W_]+", re.UNICODE)
_ENDING = re.compile(r"(?<=\w{4})(ations?|ions?|ments?|ings?|ies|ied|ed|es|e|y|ly)$|(?<=\w{3})s$")


_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")


def fold(text: str) -> str:
    if "," in text:
        text = _THOUSANDS.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return text.lower()


def words_in(text: str) -> list[str]:
    words: list[str] = []
    for word in _WORD.findall(fold(text)):
        # Where words run together, any two letters may be one.
        is_run = len(word) > 2 and is_unspaced(word[0])
        words += map("".join, pairwise(word)) if is_run else [word]
    return words


def _pattern(word: str) -> tuple[str, str]:
    """What must be in a line for the word to be, and the expression that settles it."""
    if is_unspaced(word[0]):
        return word, word
    if word.isdigit():
        digits = word.lstrip("0") or "0"
        return digits, rf"(?<!\d)0*{digits}(?!\d)"
    stem = _ENDING.sub("", word) if word.isalpha() else word
    # With the stem first, the search can skip ahead to it.
    start = rf"{stem}(?<![a-z]{stem})"
    return stem, start + (r"[a-z]*" if len(stem) > 3 and word.isalpha() else r"s?(?![a-z\d])")


def _searched(line: Line) -> str:
    words = [
        part if isinstance(part, str) else f"{part.name} {part.value[:LONGEST_VALUE]}"
        for part in line.parts
    ]
    if line.overflow_of:
        words.append(line.overflow_of.name[:LONGEST_OPTION])
    elif isinstance(last := line.parts[-1], Usable):
        words += [last.hint, *last.options[:MOST_OPTIONS]]
    return fold(" ".join(words).rstrip())


class Search:
    def __init__(self, lines: list[Line]) -> None:
        self.texts = list(map(_searched, lines))
        self._vocabulary: list[str] | None = None

    def scores(self, wish: str) -> dict[int, float]:
        """For each line with any of its words. Rare words count most, and so do words in a row."""
        words = words_in(wish)
        telling = list(dict.fromkeys(word for word in words if word not in _FILLER)) or words
        if len(telling) > _MOST_WORDS:
            telling = telling[: _MOST_WORDS // 2] + telling[-_MOST_WORDS // 2 :]
        found = {word: self._lines_with(word) or self._lines_near(word) for word in telling}
        scores: dict[int, float] = {}
        for numbers in found.values():
            self._credit(scores, numbers)
        for first, second in dict.fromkeys(pairwise(word for word in words if word in found)):
            if both := set(found[first]).intersection(found[second]):
                pair = re.compile(rf"{_pattern(first)[1]}\W*(?:\w{{1,3}} )?{_pattern(second)[1]}")
                self._credit(scores, [one for one in both if pair.search(self.texts[one])], 0.6)
        return scores

    def _credit(self, scores: dict[int, float], numbers: list[int], share: float = 1) -> None:
        rarity = math.log(1 + len(self.texts) / (len(numbers) or 1)) / math.log(2 + len(self.texts))
        worth = share * rarity**1.5
        for number in numbers:
            scores[number] = scores.get(number, 0) + worth

    def _lines_with(self, word: str) -> list[int]:
        stem, pattern = _pattern(word)
        numbers = [number for number, text in enumerate(self.texts) if stem in text]
        if not numbers:
            return []
        search = re.compile(pattern).search
        return [number for number in numbers if search(self.texts[number])]

    def _lines_near(self, word: str) -> list[int]:
        if len(word) < _SHORTEST_MISSPELT or not word.isalpha():
            return []
        from rapidfuzz import distance, process

        if self._vocabulary is None:
            distinct = " ".join(set(" ".join(self.texts).split()))
            self._vocabulary = sorted(set(re.findall(r"[^\W\d_]{4,30}", distinct)))
        slips = 1 if len(word) < 9 else 2
        near = process.extractOne(
            word, self._vocabulary, scorer=distance.OSA.distance, score_cutoff=slips
        )
        return self._lines_with(near[0]) if near else []


def options_for(options: list[str], wish: str, most: int) -> list[str]:
    """All of a short list. Of a long one, the first few and those that the wish may mean."""
    if len(options) <= most:
        return options
    words = set(words_in(wish)) - _FILLER
    shares = {}
    for at, option in enumerate(options):
        own = words_in(option)
        if shared := len(words.intersection(own)):
            shares[at] = shared + shared / len(own)
    meant = sorted(shares, key=lambda at: -shares[at])[: most // 2]
    return [options[at] for at in sorted({*range(most // 3), *meant})]

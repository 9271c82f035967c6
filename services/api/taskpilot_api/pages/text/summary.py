"""An extractive summary: the sentences that are most like the whole, early, and on its headline."""

import heapq
import math
from collections import Counter
from typing import NamedTuple

from taskpilot.actions import Summarize
from taskpilot_api.errors import StepError
from taskpilot_api.pages.text import telling
from taskpilot_api.pages.text.sentences import count_quotes, split

LABEL = "Extractive summary (sentences taken from the page):"

_FEWEST_WORDS, _MOST_WORDS = 4, 90
_USUAL_WORDS = range(10, 46)
# Only the best are compared with one another, which keeps the time linear.
_SHORTLIST = 1_000
_REPEAT = 0.6
# Once this much of a word limit is used, what still fits would be picked for being short.
_FULL = 0.85


class Sentence(NamedTuple):
    place: int
    text: str
    size: int
    terms: set[str]
    opens_paragraph: bool


def summarize(paragraphs: list[str], headline: str, language: str, step: Summarize) -> list[str]:
    sentences = _sentences(paragraphs, language)
    if not sentences:
        raise StepError("not_found", "This page has no whole sentences to make a summary from.")
    usual = min(max(round(math.sqrt(len(sentences)) * 0.7), 3), 7)
    most = step.sentences or step.words or usual
    chosen = _choose(sentences, _merits(sentences, headline), most, step.words or math.inf)
    if not chosen:
        raise StepError(
            "not_found",
            f"No sentence that could sum up this page fits in {step.words} words. Ask for more.",
        )
    return [sentence.text for sentence in sorted(chosen)]


def _sentences(paragraphs: list[str], language: str) -> list[Sentence]:
    texts = (part for paragraph in paragraphs for part in enumerate(split(paragraph, language)))
    return [
        Sentence(place, text, size, telling.terms(text), index == 0)
        for place, (index, text) in enumerate(texts)
        if _FEWEST_WORDS <= (size := telling.size(text)) <= _MOST_WORDS
        and telling.is_prose(text)
        and count_quotes(text) % 2 == 0
    ]


def _merits(sentences: list[Sentence], headline: str) -> list[float]:
    spread = Counter(term for sentence in sentences for term in sentence.terms)
    # A term tells of the subject when it recurs, though not when it is in nearly every sentence.
    weight = {
        term: math.log(times) * math.log(1 + len(sentences) / times)
        for term, times in spread.items()
    }
    centralities = [
        math.fsum(weight[term] for term in one.terms) / math.sqrt(len(one.terms) + 8)
        for one in sentences
    ]
    highest = max(centralities) or 1
    subject = telling.terms(headline) & spread.keys()
    return [
        (
            centrality / highest
            + 0.6 * len(one.terms & subject) / max(len(subject), 3)
            + 0.6 / math.sqrt(1 + rank)
            + 0.1 * one.opens_paragraph
        )
        * (1 if one.size in _USUAL_WORDS else 0.7)
        * (0.6 if one.text[0] in '"“„«「' or one.text[-1] in "?？؟" else 1)
        for rank, (one, centrality) in enumerate(zip(sentences, centralities, strict=True))
    ]


def _choose(
    sentences: list[Sentence], merits: list[float], most: int, words: float
) -> list[Sentence]:
    """Each pick is the best that adds something. One that leans back needs the one before it."""
    best = heapq.nlargest(_SHORTLIST, range(len(sentences)), key=merits.__getitem__)
    overlap = dict.fromkeys(best, 0.0)
    needs = {
        index: sentences[index].place - 1
        for index in best
        if index and telling.leans_back(sentences[index].text)
    }
    chosen: dict[int, Sentence] = {}
    used = 0
    while len(chosen) < most and used < _FULL * words:
        fitting = [
            index
            for index, shared in overlap.items()
            if shared < _REPEAT
            and used + sentences[index].size <= words
            and (index not in needs or needs[index] in chosen)
        ]
        if not fitting:
            break
        index = max(fitting, key=lambda index: merits[index] * (1 - overlap[index]))
        del overlap[index]
        pick = chosen[sentences[index].place] = sentences[index]
        used += pick.size
        for other, shared in overlap.items():
            overlap[other] = max(shared, _likeness(pick, sentences[other]))
    return list(chosen.values())


def _likeness(one: Sentence, other: Sentence) -> float:
    if one.text == other.text:
        return 1
    return len(one.terms & other.terms) / max(min(len(one.terms), len(other.terms)), 4)

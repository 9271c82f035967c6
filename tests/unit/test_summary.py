import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot.actions import Summarize
from taskpilot_api.errors import StepError
from taskpilot_api.pages.text.sentences import split
from taskpilot_api.pages.text.summary import summarize

HEADLINE = "Council approves a new ferry for the island"
LEAD = "The council approved a new electric ferry for the island route on Monday."
STORY = [
    "By Morag Bell and Tom Reid.",
    f"{LEAD} It will cost the council more than any other ferry on the island route.",
    "The weather outside the hall was mild for the time of year.",
    "On Monday the council approved the new electric ferry for the island route.",
    "The old ferry missed a fifth of its crossings last winter, cutting the island off.",
    "A ferry for the island",
    "Fares on the route will stay as they are until the electric ferry enters service in May.",
    "Sign up to hear more about the council, the island and the new ferry.",
]


def summary(paragraphs, **limits):
    return summarize(paragraphs, HEADLINE, "en", Summarize(**limits))


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Reid paid $3.50 at 5 p.m. on Jan. 4.", "J. K. Bell (e.g. the mate) did not."]),
        ("en", ["“We are late. We are sorry,” she said.", "He said “Go.”", "Nobody went!"]),
        ("de", ["Am 3. Oktober kam z. B. Prof. Weber.", "Er blieb."]),
        ("ja", ["今日は晴れです。", "船は出ますか？", "出ます。"]),
        ("ar", ["هل وصلت السفينة؟", "نعم وصلت."]),
        ("hi", ["नाव आ गई।", "लोग खुश हैं।"]),
    ],
)
def test_sentences_end_at_stops_but_not_inside_abbreviations_or_quotes(language, sentences):
    paragraph = ("" if language == "ja" else " ").join(sentences)
    assert split(paragraph, language) == sentences


@given(st.text('aB3 .?"“”。」', max_size=40))
def test_splitting_loses_nothing(text):
    assert "".join(split(text, "en")).replace(" ", "") == text.replace(" ", "")


def test_the_lead_is_kept_and_repeats_bylines_and_asides_are_not():
    assert summary(STORY, sentences=3) == [LEAD, STORY[4], STORY[6]]


def test_a_sentence_that_leans_back_comes_only_after_the_one_it_leans_on():
    leaning = "It will carry forty cars and three hundred passengers."
    assert summary([LEAD, "A bigger boat", leaning]) == [LEAD]
    assert summary([LEAD, leaning]) == [LEAD, leaning]


@given(st.permutations(STORY), st.integers(1, 9), st.integers(20, 80))
def test_a_summary_is_verbatim_in_order_and_within_its_limits(paragraphs, sentences, words):
    chosen = summary(paragraphs, sentences=sentences, words=words)
    places = [" ".join(paragraphs).index(sentence) for sentence in chosen]
    assert places == sorted(set(places))
    assert 1 <= len(chosen) <= sentences
    assert len(" ".join(chosen).split()) <= words


def test_text_without_spaces_is_summarised():
    lead = "市議会は島の航路に新しい電気フェリーを導入すると決めた。"
    paragraphs = [lead, "会場の外はよく晴れて暖かかった。", "島の航路では冬に欠航が続いていた。"]
    assert summarize(paragraphs, "島に新しいフェリー", "ja", Summarize(sentences=1)) == [lead]


def test_what_cannot_be_summarised_says_why():
    with pytest.raises(StepError, match="no whole sentences"):
        summary(["Timetable", "Oban 09:00"])
    with pytest.raises(StepError, match="fits in 10 words"):
        summary([LEAD], words=10)


def test_time_grows_in_step_with_the_text():
    def seconds(size):
        text = " ".join(f"Ferry f{n}ab took c{n % 97}cd cars to p{n % 89}ef." for n in range(size))
        start = time.process_time()
        summary([text], sentences=20)
        return time.process_time() - start

    assert seconds(20_000) < 25 * seconds(2_000)

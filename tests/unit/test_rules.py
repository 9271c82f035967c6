import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import ActionPlan
from taskpilot import actions as a
from taskpilot.facts import PageSurvey
from taskpilot_api.errors import PlanError
from taskpilot_api.planning.labels import label
from taskpilot_api.planning.rules import plan_by_rules
from taskpilot_api.planning.suggestions import suggest

ROWS, CSV = a.ExtractRows(shape="table"), a.Export(format="csv")
EXAMPLE = a.Navigate(url="https://example.com/prices")

PLANS = {
    "export the table to CSV": [ROWS, CSV],
    "Could you please download this table?": [ROWS, CSV],
    "table to tsv": [ROWS, a.Export(format="tsv")],
    "export to excel": [a.ExtractRows(), a.Export(format="xlsx")],
    "make a spreadsheet of the table": [ROWS, a.Export(format="xlsx")],
    "exprot the tabel as a CSV file for Excel": [ROWS, a.Export(format="csv", for_excel=True)],
    "save the table as Q3.xlsx": [ROWS, a.Export(format="xlsx", filename="Q3.xlsx")],
    'save the table to a CSV called "then and now"': [
        ROWS,
        a.Export(format="csv", filename="then and now"),
    ],
    "export the table to CSV and JSON": [ROWS, CSV, a.Export(format="json")],
    "get the table, save it as csv, then copy it": [ROWS, CSV, a.CopyToClipboard()],
    "get the second table": [a.ExtractRows(position=2, shape="table")],
    "extract table 3": [a.ExtractRows(position=3, shape="table")],
    "get the rows of the last table": [a.ExtractRows(position=-1, shape="table")],
    "scrape the Train Fares table": [a.ExtractRows(named="Train Fares", shape="table")],
    "copy the table as markdown": [ROWS, a.CopyToClipboard(format="markdown")],
    "read the article": [a.ReadPage()],
    "get all the text": [a.ReadPage(whole=True)],
    "get the full text of this article": [a.ReadPage()],
    "save this page as markdown": [a.ReadPage(markdown=True), a.Export(format="markdown")],
    "download the article": [a.ReadPage(), a.Export(format="text")],
    "are there any e-mail addresses here?": [a.ExtractEmails()],
    "what's the phone number": [a.ExtractPhones()],
    "list the outbound links": [a.ExtractLinks(scope="external")],
    "get the links to all the images": [a.ExtractImages()],
    "get the title and meta description": [a.ExtractMetadata(fields=("title", "description"))],
    "show the meta tags": [a.ExtractMetadata()],
    "export emails and phone numbers": [
        a.ExtractEmails(save_as="emails", optional=True),
        a.ExtractPhones(save_as="phones", optional=True),
        a.Combine(sources=("emails", "phones")),
        CSV,
    ],
    "export the table from example.com/prices.": [EXAMPLE, ROWS, CSV],
    "copy the links, open example.com/prices and export to csv": [
        a.ExtractLinks(),
        a.CopyToClipboard(),
        EXAMPLE,
        a.ExtractRows(),
        CSV,
    ],
    "open https://example.com/a,b?q=x;y, then scroll": [
        a.Navigate(url="https://example.com/a,b?q=x;y"),
        a.Scroll(direction="down"),
    ],
    "scroll up 300 pixels": [a.Scroll(direction="up", amount=300, unit="pixels")],
    "scroll all the way down": [a.Scroll(direction="bottom")],
    "scroll down 500px": [a.Scroll(direction="down", amount=500, unit="pixels")],
    "on example.com/prices, get table #3": [EXAMPLE, a.ExtractRows(position=3, shape="table")],
    "the bottom table, as a .csv file": [a.ExtractRows(position=-1, shape="table"), CSV],
    "what links are on this page?": [a.ExtractLinks()],
    "list links to other sites with their anchor text": [a.ExtractLinks(scope="external")],
    "get the og:image": [a.ExtractMetadata(fields=("og:image",))],
    "jump back to the top": [a.Scroll(direction="top")],
    "take a screenshot and save it as home.png": [a.Screenshot(filename="home.png")],
}


@pytest.mark.parametrize(("sentence", "steps"), PLANS.items())
def test_a_sentence_becomes_its_plan(sentence, steps):
    assert list(plan_by_rules(sentence).steps) == steps


@pytest.mark.parametrize(
    "sentence",
    [
        "delete the table",
        "delete table",
        "don't export the table",
        "export the table to PDF",
        "export the table to csv and email it to Sam",
        "export the table to ../prices.csv",
        "export the table to a csv called prices.json",
        "get every table",
        "get the cable",
        "get the sorted table",
        "get the lines",
        "get my emails",
        "read the emails",
        "copy the link",
        "copy this",
        "download all the images",
        "get the table and the links",
        "open report.pdf",
        '"export the table"',
        "scroll down 0 pixels",
        "please",
    ],
)
def test_a_sentence_that_could_mean_something_else_is_declined(sentence):
    with pytest.raises(PlanError):
        plan_by_rules(sentence)


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("  ", "empty"),
        ("get the links " * 200, "limit of 2,000"),
        ("export the table to Ida Roe", "does not understand “Ida Roe”"),
        ("go to javascript:alert(1)", "not javascript:"),
        ("open file:///tmp/a.html", "not file:"),
        ("visit https://me:secret@example.com", "user name or password"),
    ],
)
def test_a_refusal_names_its_cause(sentence, cause):
    with pytest.raises(PlanError, match=cause):
        plan_by_rules(sentence)


@pytest.mark.parametrize("page", ["commands.md", "acting.md"])
def test_every_example_in_the_manual_is_planned(page):
    manual = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    examples = re.findall(r"^\| `([^`]+)` \|", manual, re.MULTILINE)
    assert len(examples) > 20
    assert all(plan_by_rules(example).steps for example in examples)


sentences = st.sampled_from(list(PLANS))
vocabulary = st.sampled_from(sorted({word for sentence in PLANS for word in sentence.split()}))


@given(st.text() | st.lists(vocabulary, max_size=8).map(" ".join))
def test_any_text_gives_a_valid_plan_or_a_refusal(text):
    with suppress(PlanError):
        plan = plan_by_rules(text)
        assert msgspec.json.decode(msgspec.json.encode(plan), type=ActionPlan) == plan
        assert all(map(label, plan.steps))


@given(sentences, st.sampled_from(["unless it is big", "but not the ads", "and delete it"]))
def test_words_that_no_rule_accounts_for_are_never_ignored(sentence, extra):
    for text in (f"{sentence} {extra}", f"{extra} {sentence}"):
        with pytest.raises(PlanError):
            plan_by_rules(text)


@given(
    sentences, st.sampled_from(["please ", "Hey, can you ", "  "]), st.sampled_from(["", " thx!"])
)
def test_politeness_and_spacing_change_nothing(sentence, before, after):
    polite = before + sentence.replace(" the ", "\u00a0 the  ") + after
    assert plan_by_rules(polite) == plan_by_rules(sentence)


@given(st.builds(PageSurvey, *[st.sampled_from([0, 5, 5000])] * 8))
def test_every_suggestion_is_planned_by_rules(survey):
    assert all(plan_by_rules(command).steps for command in suggest(survey))

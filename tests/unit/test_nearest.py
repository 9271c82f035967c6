import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot_api.planning.nearest import nearest_sentence
from taskpilot_api.planning.rules import plan_by_rules


@pytest.mark.parametrize(
    ("command", "nearest"),
    [
        ("export the table to CSV and email it to my manager", "export the table to CSV"),
        (
            "click Reports, wait 2 seconds, then work out why sales fell",
            "click Reports, wait 2 seconds",
        ),
        ("work out the best offer and take a screenshot", "take a screenshot"),
        ("take a screenshot and translate this page into French", "take a screenshot"),
        ("exbort the table to cvs", "export the table to csv"),
        ("clock Save", "click Save"),
        ("export the links that look suspicious to Excel", "export the links to Excel"),
        ("summarise this page for a child of five", "summarise this page"),
        ("translate this page into German and save it", "copy the main text"),
        ("translate this page and export to CSV", "copy the main text"),
        ("draft a polite reply and click Send", "copy the main text"),
        ("book me a flight to Oslo", None),
        ("find the cheapest hotel near the station and click Book", None),
        ("", None),
    ],
)
def test_the_nearest_sentence(command, nearest):
    assert nearest_sentence(command) == nearest


@pytest.mark.parametrize(
    "command",
    [
        "if the total is under 50, click Pay",
        "click Pay, unless the total has changed",
        "click Pay, and do so only when the parcel has come",
        "click Delete, but not for the accounts that still owe money",
        "never, ever, export the table to CSV",
        "do not under any circumstances take a screenshot",
        "click Pay and " + "think it over, " * 120 + "if you like",
    ],
)
def test_a_negated_or_conditional_action_is_never_made_plain(command):
    assert nearest_sentence(command) is None


PIECES = (
    "click Save|export the table|to CSV|and|then|,|translate this|draft a reply|send it|not|if"
    "|exbort|the links|that matter|ask: why|type 'a' into Name|summarise|please|\n|for|my form"
)


@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=9))
def test_whatever_is_suggested_plans_with_no_model(pieces):
    if nearest := nearest_sentence(" ".join(pieces)):
        assert not any(step.traits.needs_model for step in plan_by_rules(nearest).steps)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import RunRequest
from taskpilot.actions import Click, Fill, Finish, GoBack, WaitFor
from taskpilot.results import StepResult
from taskpilot.targets import Target
from taskpilot_api.accounts.service import Caller
from taskpilot_api.runs.admission import admit
from taskpilot_api.runs.errands.commits import repeated
from taskpilot_api.runs.errands.evidence import objection_to, times_shown
from taskpilot_api.runs.errands.sites import is_named


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("https://www.start.test", True),
        ("https://start.test:8443", False),
        ("https://user.start.test", False),
        ("https://shop.test", True),
        ("https://pay.shop.test", True),
        ("https://myshop.test", False),
        ("https://shop.test.other.test", False),
        ("https://mail.test", False),
        ("https://ada.byron", False),
        ("http://127.0.0.1:81", True),
        ("http://127.0.0.1:82", False),
    ],
)
def test_a_site_is_named_only_by_the_start_or_the_sentence(origin, expected):
    command = "somehow enrol ada.byron@mail.test at shop.test, and at http://127.0.0.1:81/join."
    run, _ = admit(Caller("me", None), RunRequest(command=command, url="https://start.test/a"))
    assert is_named(origin, run) == expected


@given(st.text(), st.text(), st.text())
def test_evidence_on_a_page_that_has_not_changed_is_never_taken(before, quote, after):
    page = f"{before} {quote} {after}"
    for gone in (False, True):
        assert objection_to(Finish(evidence=quote, gone=gone), [page, page], [])


@pytest.mark.parametrize(
    ("evidence", "page", "expected"),
    [
        ("Order 17 placed", "Order #A204 placed.", True),
        ("Order 17 placed", "Order not placed", False),
        ("5 seats booked", "3 seats booked", False),
        ("17", "18", False),
        ("Saved", "Unsaved changes", False),
        ("Invitation sent.", "No invitation sent: there are no seats left.", False),
        ("saved", "It couldn't be saved", False),
        ("Booked. See you", "No thanks\nBooked.\nSee you", True),
        ("5 seats", 'textbox "Note" = "5 seats" required', False),
        ("5 seats", 'dropdown "Size" = "2 seats" options: 2 seats, 5 seats', False),
        ("5 seats", 'dropdown "Size" = "5 seats" options: 2 seats, 5 seats', True),
        ("已保存", "设置已保存。", True),
    ],
)
def test_a_replay_s_evidence_is_said_by_the_page_with_at_most_other_numbers(
    evidence, page, expected
):
    assert bool(times_shown(evidence, page, [click("Book")], "book 5 seats")) == expected


def click(name):
    return Click(target=Target(name=name))


def typed(value):
    return Fill(target=Target(name="Name"), value=value)


@pytest.mark.parametrize(
    ("steps", "failure", "is_repeat"),
    [
        ([typed("a"), click("Go"), typed("a"), click("Go")], None, True),
        ([typed("a"), click("Go"), typed("b"), click("Go")], None, False),
        ([typed("a"), click("Pay"), click("Pay")], "no_effect", True),
        ([typed("a"), click("Pay"), click("Pay")], "http_error", True),
        ([typed("a"), click("Pay"), click("Pay")], "covered", False),
        ([typed("a"), click("Pay"), WaitFor(seconds=2), GoBack(), click("Pay")], None, True),
        ([click("Ada"), click("Delete"), GoBack(), click("Bob"), click("Delete")], None, False),
        ([click("Ada"), click("Delete"), GoBack(), click("Ada"), click("Delete")], None, True),
        ([typed("a"), click("More"), click("More")], None, False),
    ],
)
def test_a_commit_is_repeated_only_with_other_values(steps, failure, is_repeat):
    results = [StepResult(1, "skipped" if failure else "succeeded", "", failure, 0, 0)]
    assert bool(repeated(steps, 2, results)) == is_repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import RunRequest
from taskpilot.actions import Click, Fill, Finish, GoBack, WaitFor
from taskpilot.results import StepResult
from taskpilot.runs import MASK
from taskpilot.targets import Target
from taskpilot_api.accounts.service import Caller
from taskpilot_api.runs.admission import admit
from taskpilot_api.runs.errands.commits import repeated
from taskpilot_api.runs.errands.evidence import folded, objection_to, recurs
from taskpilot_api.runs.errands.sites import is_named
from taskpilot_api.runs.typed_secrets import lift_secrets

WORDINGS = [
    "log in as ada with password {} and fetch my invoice",
    "sign in with ada@example.com and {}, then fetch my invoice",
    "log in as ada with {} to fetch my invoice",
    "log in as ada / {} and fetch my invoice",
    "fetch my invoice (user ada, password: {} )",
    "my password for this site is {}. Fetch my invoice",
    "change my password to {} and fetch my invoice",
    "put {} in the password box and fetch my invoice",
    "fill the password field with {} and fetch my invoice",
    "fetch my invoice, pwd={}",
]


@given(
    st.sampled_from(WORDINGS),
    st.from_regex(r"[a-z]{2,6}[0-9!#$%&*+_][A-Za-z0-9]{2,8}", fullmatch=True)
    | st.sampled_from(["swordfish", "Tigerlily"]),
    st.booleans(),
)
def test_a_password_is_lifted_whole_and_the_errand_is_left(wording, password, is_quoted):
    masked, secrets = lift_secrets(wording.format(f'"{password}"' if is_quoted else password))
    assert (masked, list(secrets.values())) == (wording.format(MASK), [password])


@pytest.mark.parametrize(
    ("sentence", "secrets"),
    [
        ("password correct horse staple and go", {"password": "correct horse staple"}),
        (
            "swap password old-1 for the new password new-2",
            {"password": "old-1", "password 2": "new-2"},
        ),
        (
            "pay, card number 4242 4242 4242 4242, CVC 123",
            {"card number": "4242 4242 4242 4242", "cvc": "123"},
        ),
        ("reset my password and go to the settings", {}),
        ("find the password policy for staff", {}),
        ("pin the message from Ada", {}),
        ("join the secret santa draw", {}),
        ("log in as ada and fetch my invoice", {}),
    ],
)
def test_only_secrets_are_lifted(sentence, secrets):
    assert lift_secrets(sentence)[1] == secrets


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
    page = folded(f"{before} {quote} {after}")
    for gone in (False, True):
        assert objection_to(Finish(evidence=quote, gone=gone), [page, page])


@pytest.mark.parametrize(
    ("evidence", "page", "expected"),
    [
        ("Order 17 placed", "Order #A204 placed.", True),
        ("Order 17 placed", "Order not placed", False),
        ("5 seats booked", "3 seats booked", False),
        ("17", "18", False),
        ("Saved", "Unsaved changes", False),
        ("已保存", "设置已保存。", True),
    ],
)
def test_a_replay_s_evidence_differs_only_in_numbers_that_were_not_given(evidence, page, expected):
    assert recurs(evidence, folded(page), "book 5 seats") == expected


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

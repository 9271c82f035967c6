"""Which steps are gated, and what is kept out of history."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import ActionPlan, RunRequest
from taskpilot import actions as a
from taskpilot.targets import Target
from taskpilot_api.accounts.service import Caller
from taskpilot_api.planning.consent import gate_label
from taskpilot_api.runs.admission import admit
from taskpilot_api.runs.gates import approval_needed
from taskpilot_api.runs.reasoner import judge
from taskpilot_api.runs.scratchpad import Scratchpad

PAY = a.Click(target=Target(name="Pay now"))
STEPS = [PAY, a.Submit(), a.Navigate(url="https://b.test"), a.Fill(value="x"), a.Reload()]
passwords = st.from_regex(r"[A-Z][a-z0-9#$%*+=@^~-]{6,20}[0-9]", fullmatch=True)


def admitted(**request):
    return admit(Caller("me", None), RunRequest(url="https://a.test", **request))


@pytest.mark.parametrize(
    ("name", "is_gated"),
    [
        ("Place order", True),
        ("Yes, delete it", True),
        ("Review and pay", True),
        ("Jetzt kaufen", True),
        ("Cancel my subscription", True),
        ("Cancel", False),
        ("Order history", False),
        ("Posts", False),
        ("Payment methods", False),
    ],
)
def test_wording_decides_only_for_the_users_own_sentence(name, is_gated):
    click = a.Click(target=Target(name=name))
    assert bool(gate_label(click, is_own_sentence=True)) == is_gated
    assert gate_label(click, is_own_sentence=False)


def test_a_gate_says_which_row_it_is_about():
    run, supplies = admitted(command="click the Delete button in the row for Omar")
    [gate] = approval_needed(run, Scratchpad(), supplies).gates
    assert gate.label == "Click “Delete button” in the “Omar” row"


@given(st.lists(st.sampled_from(STEPS), min_size=1, max_size=6))
def test_one_approval_opens_every_gate_of_a_plan(steps):
    run, supplies = admitted(plan=ActionPlan(tuple(steps)))
    approval = approval_needed(run, Scratchpad(), supplies)
    gated = [index for index, step in enumerate(steps) if step in STEPS[:3]]
    assert [gate.step for gate in (approval.gates if approval else [])] == gated
    run.approved = approval.gates if approval else []
    assert approval_needed(run, Scratchpad(), supplies) is None


@given(
    passwords,
    st.sampled_from(
        [
            'type "{}" into Password and click Sign in',
            "set the PIN to {}",
            'enter "{0}" in New password and "{0}" in Repeat',
            "use password {} if it asks for one",
            "remember that my password is {}",
            "unless it is locked put {} in the password box",
        ]
    ),
)
def test_a_password_is_never_in_the_run_that_is_stored(password, sentence):
    run, _ = admitted(command=sentence.format(password))
    assert password.encode() not in msgspec.json.encode(run)


@given(st.sampled_from(["device_lost", "unavailable", "tab_closed"]))
def test_a_click_whose_answer_was_lost_never_ends_as_a_plain_failure(failure):
    assert judge([PAY], failure, ["device_lost", "device_lost"]) == "unknown"

"""Plan validation, the reasoner, segments, budgets and the scratchpad."""

from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taskpilot import ActionPlan, Budget, Capability, Table, Text
from taskpilot import actions as a
from taskpilot.results import FailureCode
from taskpilot.targets import Target
from taskpilot_api.errors import PlanError, StepError
from taskpilot_api.planning.validation import check_capabilities, validated
from taskpilot_api.runs.budget import OverBudgetError, steps_left
from taskpilot_api.runs.reasoner import MAX_ATTEMPTS, judge
from taskpilot_api.runs.scratchpad import Scratchpad
from taskpilot_api.runs.segments import next_segment
from taskpilot_api.runs.steps import complete, operation_for

GO, SCROLL = a.Navigate(url="https://example.com"), a.Scroll(direction="down")
READ, SAVE = a.ExtractLinks(save_as="links"), a.Export(format="csv")
CLICK = a.Click(target=Target(name="Pay"))
OPTIONAL = a.ExtractRows(optional=True)

step_lists = st.lists(
    st.sampled_from([GO, SCROLL, READ, SAVE, OPTIONAL, a.Screenshot()]), min_size=1, max_size=6
)


@pytest.mark.parametrize(
    "action", [action for action in get_args(a.Action) if not action.traits.needs_model]
)
def test_every_action_can_be_carried_out(action):
    assert complete.dispatch(action) is not complete.dispatch(object)
    has_operation = operation_for.dispatch(action) is not operation_for.dispatch(object)
    assert has_operation == (action.traits.runs_in == "browser")


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([], "length >= 1"),
        ([SCROLL] * 101, "length <= 100"),
        ([SAVE], "nothing to work on"),
        ([READ, a.Export(format="csv", source="rows")], "names rows"),
        ([a.Navigate(url="{{links}}"), READ], "Step 1 .* names links"),
        ([READ, READ], "already"),
        ([a.Scroll(direction="up", save_as="up")], "no value"),
        ([a.Navigate(url="data:text/html,hi")], "not data:"),
    ],
)
def test_an_invalid_plan_is_refused_with_its_fault(steps, cause):
    with pytest.raises(PlanError, match=cause):
        validated(ActionPlan(tuple(steps)))


@given(step_lists, st.frozensets(st.sampled_from(Capability)))
def test_a_plan_passes_only_within_its_capabilities(steps, granted):
    plan = ActionPlan(tuple(steps))
    if all(step.traits.capability in granted for step in steps):
        check_capabilities(plan, granted)
    else:
        with pytest.raises(PlanError, match="was not given"):
            check_capabilities(plan, granted)


@pytest.mark.parametrize(
    ("in_flight", "failure", "outcome"),
    [
        ([READ], "page_changed", "retried"),
        ([READ], "not_found", "failed"),
        ([OPTIONAL], "not_found", "skipped"),
        ([OPTIONAL], "tab_closed", "failed"),
        ([SCROLL], "device_lost", "unknown"),
        ([GO, SCROLL], "device_lost", "unknown"),
        ([CLICK], "device_lost", "retried"),
        ([CLICK], "unknown_outcome", "unknown"),
    ],
)
def test_the_reasoner_judges_a_failure(in_flight, failure, outcome):
    assert judge(in_flight, failure, earlier=[]) == outcome


@given(step_lists, st.sampled_from(get_args(FailureCode)), st.integers(1, 5))
def test_only_harmless_steps_are_retried_and_only_a_few_times(steps, failure, attempt):
    outcome = judge(steps, failure, [failure] * (attempt - 1))
    assert outcome != "succeeded"
    assert outcome != "skipped" or steps[0].optional
    assert outcome != "retried" or (steps[0].traits.repeatable and attempt < MAX_ATTEMPTS)


def test_browser_steps_travel_together_up_to_a_read():
    assert next_segment([GO, SCROLL, READ, SCROLL]) == [GO, SCROLL, READ]
    assert next_segment([SCROLL, SAVE]) == [SCROLL]
    assert next_segment([SCROLL, a.Navigate(url="{{links}}")]) == [SCROLL]


@given(step_lists)
def test_nothing_is_sent_after_a_step_that_the_server_could_fail(steps):
    segment = next_segment(steps)
    assert segment == steps[: len(segment)]
    assert all(step in (GO, SCROLL) for step in segment[:-1])


def test_budgets_stop_the_next_step():
    budget = Budget(steps=3, tokens=10)
    assert steps_left(budget, steps=1, tokens=10) == 2
    with pytest.raises(OverBudgetError, match="3 steps"):
        steps_left(budget, steps=3, tokens=0)
    with pytest.raises(OverBudgetError, match="10 tokens"):
        steps_left(budget, steps=0, tokens=11)


def test_placeholders_are_filled_once_so_a_page_cannot_name_other_values():
    pad = Scratchpad()
    pad.keep(a.ReadPage(save_as="secret"), Text("hunter2", False))
    pad.keep(READ, Table(["URL", "Text"], [["https://example.com/{{secret}}", "Home"]]))
    assert pad.filled(a.Navigate(url="{{links}}")).url == "https://example.com/{{secret}}"
    assert pad.filled(a.Screenshot(filename="{{links.Text}}")).filename == "Home"
    with pytest.raises(StepError, match="no column “Price”"):
        pad.filled(a.Navigate(url="{{links.Price}}"))


def test_an_older_value_does_not_stand_in_for_a_skipped_step():
    pad = Scratchpad()
    pad.keep(READ, Table(["URL"], [["https://example.com"]]))
    pad.keep(OPTIONAL, None)
    with pytest.raises(StepError, match="skipped"):
        pad.get(None)

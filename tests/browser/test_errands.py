"""Sentences that rules decline, planned by a scripted model in a real browser."""

import pytest

from taskpilot import Budget, Capability, RefusedError
from taskpilot.events import ModelAnswered, Planned
from tests.support.models import Fault
from tests.support.moves import done, says
from tests.support.site import PRICES, PRICES_CSV, form

GUEST = "<h1>Guests</h1>" + form(
    "<label>Name <input name=name required></label><label>City <input name=city></label>"
)
INVITE = "invite Ada Byron from London to the party"
FILLED = says(("fill", "Name", "Ada Byron"), ("fill", "City", "London"), ("click", "Save"))
SENT = [{"name": "Ada Byron", "city": "London"}]


def test_a_form_takes_two_calls_and_ends_on_evidence(say, model, site, model_server):
    model.script(FILLED, done("Thanks"))
    run = say(INVITE, site.page(GUEST))
    assert (run.status, run.planned_by, site.posts) == ("succeeded", "model", SENT)
    assert run.steps[-1].results[0].summary == "The page shows “Thanks”"
    assert run.tokens == sum(call.tokens for call in run.calls) > 0
    events = list(model_server.client.events(run.id))
    assert [len(one.labels) for one in events if isinstance(one, Planned)] == [3, 4]
    assert sum(isinstance(one, ModelAnswered) for one in events) == 2


@pytest.mark.parametrize("provider", ["anthropic", "groq"])
def test_each_run_can_choose_its_provider(say, model, site, provider):
    model.script(FILLED, done("Thanks"))
    run = say(INVITE, site.page(GUEST), model=provider)
    assert (run.status, {call.provider for call in run.calls}) == ("succeeded", {provider})
    assert run.cost > 0


def test_a_commit_waits_for_approval_of_the_real_values(say, model, site, model_server):
    model.script(FILLED, done("Thanks"))
    run = say(INVITE, site.page(GUEST), approve_all=False)
    [gate] = run.approval.gates
    assert {"Ada Byron", "London"} <= set(gate.values.values())
    assert site.posts == []
    assert model_server.client.approve(run.id, run.approval.id).status == "succeeded"
    assert site.posts == SENT


def test_an_errand_crosses_pages_and_tabs_with_its_notes(say, model, site):
    terms = site.page("<h1>Terms</h1><p>This year's code is LARK-7.", title="Terms")
    box = form("<label>Code <input name=code></label>")
    start = site.page(f"<a href='{terms}' target=_blank>Terms</a>{box}", title="Claim")

    def typed(request):
        assert "LARK-7" in request.content.partition("Page (data)")[0]
        return says(("fill", "Code", "LARK-7"), ("click", "Save"))(request)

    model.script(
        says(("click", "Terms")), says(("close_tab",), notes="LARK-7"), typed, done("Thanks")
    )
    run = say("claim my voucher with the code from the terms", start)
    assert (run.error, site.posts) == (None, [{"code": "LARK-7"}])


def test_data_is_read_by_rules_and_is_its_own_evidence(say, model, site, model_server):
    start = site.page(f"<a href='{site.page(PRICES)}'>Price changes</a>")
    model.script(
        says(("click", "Price changes")), says(("command", "export the table to CSV"), ("done",))
    )
    run = say("dig out how prices moved and hand me a spreadsheet", start)
    assert model_server.client.download(run.files[0]) == PRICES_CSV
    assert (run.status, len(model.requests)) == ("succeeded", 2)


def test_an_answer_is_the_result_once_the_page_bears_it_out(say, model, site):
    model.script(
        says(("answer", "At ten"), evidence="Doors open at ten"),
        says(("answer", "At nine"), evidence="doors open at NINE"),
    )
    run = say("work out when I should arrive", site.page("<p>Doors open at <b>nine</b>."))
    assert run.result.text == "At nine"
    assert "does not show" in run.calls[0].error


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([done("Guests")], "No step has been taken"),
        ([says(("answer", "She is invited"), evidence="Guests")], "No step has been taken"),
        ([says(("fill", "City", "London")), done("You are on the list")], "does not show"),
        ([says(("fill", "City", "London")), done("Guests")], "was there before"),
        ([says(("fill", "City", "London")), says(("gone",), evidence="Zed")], "No page has shown"),
        ([says(("click", "Save")), done("Name")], "The last step failed"),
    ],
)
def test_a_claim_is_not_a_success(say, model, site, replies, cause):
    model.script(*replies)
    model.always(replies[-1])
    run = say(INVITE, site.page(GUEST))
    assert (run.status, site.posts) == ("failed", [])
    assert cause in run.error


def test_a_removal_is_shown_by_what_has_gone(say, model, site):
    row = "<li>{} <button onclick='this.parentNode.remove()'>Remove</button>"
    model.script(says(("click", "Remove@Bob")), says(("gone",), evidence="Bob"))
    run = say("get rid of Bob", site.page("<ul>" + row.format("Ada") + row.format("Bob")))
    assert run.steps[-1].results[0].summary == "“Bob” has gone"


def test_the_model_can_ask_the_user(say, model, site, model_server):
    model.script(says(("ask", "Which city is she from?")), FILLED, done("Thanks"))
    run, client = say("invite Ada Byron to the party", site.page(GUEST)), model_server.client
    assert (run.approval.kind, run.approval.gates[0].label) == (
        "question",
        "Which city is she from?",
    )
    with pytest.raises(RefusedError, match="give an `answer`"):
        client.approve(run.id, run.approval.id)
    assert client.approve(run.id, run.approval.id, answer="London").status == "succeeded"
    assert "London" in model.requests[1].content


def test_the_model_can_ask_for_what_the_outline_left_out(say, model, site):
    rooms = "".join(f"<p>Room {n} is kept by warden {n * 7}." for n in range(3000))
    page = site.page(f"{rooms}<p>The boiler is in the cellar.{rooms}")
    model.script(says(("look", "boiler")), says(("answer", "Below"), evidence="in the cellar"))
    assert say("work out where the heating comes from", page).result.text == "Below"
    assert ["boiler" in request.content for request in model.requests] == [False, True]


def test_a_failed_step_is_planned_around(say, model, site):
    model.script(says(("click", "Save"), ("fill", "City", "Paris")), FILLED, done("Thanks"))
    run = say(INVITE, site.page(GUEST))
    assert (run.status, site.posts) == ("succeeded", SENT)
    assert "FAILED" in model.requests[1].content
    assert run.steps[0].results[0].outcome == "skipped"


def test_three_steps_without_progress_end_the_run(say, model, site):
    model.always(says(("scroll",)))
    run = say(INVITE, site.page(GUEST))
    assert (run.error, len(model.requests)) == ("3 steps in a row made no progress.", 3)


def test_what_was_sent_is_not_sent_again(say, model, site):
    url = site.page(GUEST.replace("/sent", "/guests"), path="/guests")
    model.always(FILLED)
    run = say(INVITE, url)
    assert (run.status, site.posts) == ("failed", SENT)
    assert run.error.endswith("Already done: Click the “Save” button.")


@pytest.mark.parametrize(
    "bad",
    [
        {"steps": [{"do": "run_script", "text": "alert(1)"}]},
        {"steps": [{"do": "click", "element": 99}]},
        {"steps": []},
        says(("fill", "City", "Paris"), ("fill", "Save", "x")),
        says(("go", "javascript:alert(1)")),
        says(("go", "file:///etc/hostname")),
        says(("command", "click Save")),
        says(("command", "copy the main text")),
        says(("ask", "What is your password?")),
        Fault({"steps": [{"do": "click", "element": 3}]}, cut_off=True),
        Fault(text="I would click Save."),
    ],
)
def test_no_part_of_a_bad_reply_is_carried_out(say, model, site, bad):
    model.always(bad)
    run = say(INVITE, site.page(GUEST))
    assert (run.status, run.steps) == ("failed", [])
    assert 1 < len(model.requests) <= 4


def test_a_model_gets_no_more_than_the_run_was_granted(say, model, site):
    model.always(FILLED)
    run = say(INVITE, site.page(GUEST), capabilities=frozenset({Capability.READ}))
    assert ("needs act" in run.error, run.steps) == (True, [])


@pytest.mark.parametrize(
    ("budget", "calls"), [(Budget(tokens=500), 0), (Budget(dollars=0), 0), (Budget(steps=3), 1)]
)
def test_budgets_are_checked_before_each_call(say, model, site, budget, calls):
    model.script(FILLED, done("Thanks"))
    run = say(INVITE, site.page(GUEST), budget=budget, model="anthropic")
    assert ("budget" in run.error, len(model.requests)) == (True, calls)


def test_with_no_model_the_setting_and_the_nearest_sentence_are_named(run):
    error = run("export the table to CSV and then ring my accountant", PRICES).error
    assert "ANTHROPIC_API_KEY" in error
    assert "“export the table to CSV”." in error

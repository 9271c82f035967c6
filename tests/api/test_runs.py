import threading

import pytest
import urllib3

from taskpilot import ActionPlan, Budget, Capability, RefusedError, RunRequest, events
from taskpilot import actions as a
from tests.support.program import eventually
from tests.support.site import PRICES, PRICES_CSV


def outcomes(run):
    return [[result.outcome for result in step.results] for step in run.steps]


def test_a_run_is_stored_with_each_steps_result_and_its_file(server, run):
    done = run("export the table to CSV", PRICES)
    assert (done.status, done.planned_by, done.tokens) == ("succeeded", "rules", 0)
    assert outcomes(done) == [["succeeded"], ["succeeded"]]
    assert server.client.download(done.files[0]) == PRICES_CSV
    assert server.client.get(done.id) == done
    assert server.http("GET", f"/v1/runs/{done.id}/steps/0/value").json()["rows"][0] == ["Tea", "3"]
    assert server.http("GET", f"/v1/runs/{done.id}/export?format=csv").data == PRICES_CSV
    cut = server.http("GET", f"/v1/runs/{done.id}?preview=1").json()
    assert (len(cut["result"]["rows"]), cut["result_size"]) == (1, 2)


def test_runs_are_listed_newest_first_a_page_at_a_time(server, run):
    ids = [run("nonsense", "").id for _ in range(3)]
    assert [one.id for one in server.client.recent(2)] == [ids[2], ids[1]]
    assert server.http("GET", f"/v1/runs?limit=1&before={ids[1]}").json()[0]["id"] == ids[0]


def test_events_stream_live_and_resume_after_an_id(server, site):
    held = threading.Event()
    request = RunRequest(command="get the table", url=site.page(PRICES, delay=held))
    started = server.client.run(request, wait=False)
    stream = server.client.events(started.id)
    assert next(stream) == events.Planned("rules", ["Read the table"])
    held.set()
    assert [type(event) for event in stream] == [
        events.StepStarted,
        events.StepFinished,
        events.Finished,
    ]

    def ids(after):
        text = server.http("GET", f"/v1/runs/{started.id}/events", **{"Last-Event-ID": after}).data
        return [line[4:] for line in text.decode().splitlines() if line.startswith("id: ")]

    assert ids(ids("0")[1]) == ids("0")[2:]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"command": " ", "url": "http://localhost/"}, "command is empty"),
        ({"command": "read this page"}, "Give a url"),
        ({"command": "read this page", "url": "javascript:1"}, "not javascript:"),
        ({"command": "read this page", "tab": {"id": 1, "url": "", "title": ""}}, "extension"),
        ({"plan": {"steps": [{"action": "eval"}]}, "url": "http://localhost/"}, "eval"),
        ({"command": "x", "url": "http://localhost/", "budget": {"steps": 0}}, "budget.steps"),
        ({"comand": "read this page"}, "comand"),
        ({"command": "x" * 2**20}, "over the limit"),
        ([], "object"),
        (None, "needs a JSON body"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(server, body, cause):
    answer = server.http("POST", "/v1/runs", body)
    assert answer.status in (400, 413)
    assert cause in answer.json()["message"]


def test_a_gated_step_waits_and_is_approved_on_the_values_shown(server, site, run):
    target = site.page(PRICES)
    waiting = run(f"go to {target} and get the table", "")
    assert waiting.status == "awaiting_confirmation"
    assert [gate.values for gate in waiting.approval.gates] == [{"url": target}]
    assert target not in site.requests
    with pytest.raises(RefusedError, match="not waiting for that approval"):
        server.client.approve(waiting.id, "another")

    done = server.client.approve(waiting.id, waiting.approval.id)
    assert (done.status, done.final_url, len(done.result.rows)) == ("succeeded", target, 2)
    with pytest.raises(RefusedError):
        server.client.approve(waiting.id, waiting.approval.id)


def test_an_address_from_the_scratchpad_is_approved_once_it_is_known(server, site):
    target = site.page(PRICES)
    steps = (
        a.ExtractLinks(save_as="links"),
        a.Navigate(url="{{links.URL}}"),
        a.ExtractRows(),
        a.Export(format="csv", source="links", filename="{{links.Text}}"),
    )
    request = RunRequest(plan=ActionPlan(steps), url=site.page(f"<a href={target}>Stock</a>"))
    waiting = server.client.run(request)
    assert (waiting.current_step, waiting.approval.gates[0].values) == (1, {"url": target})

    done = server.client.approve(waiting.id, waiting.approval.id)
    assert (done.status, done.planned_by, done.files[0].name) == ("succeeded", "agent", "Stock.csv")
    assert server.client.download(done.files[0]) == f"URL,Text\r\n{target},Stock\r\n".encode()


def test_a_forbidden_address_from_a_page_is_refused_even_when_approved(server, site):
    steps = (a.ReadPage(whole=True, save_as="text"), a.Navigate(url="{{text}}"))
    page = site.page(f"javascript:alert('{'x' * 100}')")
    done = server.client.run(RunRequest(plan=ActionPlan(steps), url=page, approve_all=True))
    assert (done.status, done.steps[1].results[0].failure) == ("failed", "forbidden_url")


def test_a_run_can_be_cancelled_while_it_runs_or_waits(server, site, run):
    held = threading.Event()
    url = site.page(PRICES, delay=held)
    running = server.client.run(RunRequest(command="export the table", url=url), wait=False)
    eventually(lambda: url in site.requests)
    assert server.client.cancel(running.id).status == "cancelled"
    held.set()
    assert list(server.client.events(running.id))[-1] == events.Finished("cancelled", None)

    waiting = run(f"go to {url}", "")
    assert server.client.cancel(waiting.id).approval is None
    with pytest.raises(RefusedError):
        server.client.approve(waiting.id, waiting.approval.id)
    assert server.client.cancel(run("get the table", PRICES).id).status == "succeeded"


def test_a_failed_optional_step_is_skipped(run):
    done = run("get the emails and phone numbers", "Write to kim@example.org")
    assert outcomes(done) == [["succeeded"], ["skipped"], ["succeeded"]]
    assert done.result.rows == [["emails", "kim@example.org"]]


def test_a_run_stops_at_its_step_budget_and_keeps_what_it_has(run):
    stopped = run("export the table", PRICES, budget=Budget(steps=1))
    assert (stopped.status, stopped.error) == ("failed", "The run used up its budget of 1 step.")
    assert (len(stopped.result.rows), stopped.files) == (2, [])


def test_a_run_stops_at_its_time_budget(server, site):
    url = site.page(PRICES, delay=20)
    stopped = server.client.run(
        RunRequest(command="get the table", url=url, budget=Budget(seconds=1))
    )
    assert (stopped.status, stopped.error) == ("failed", "The run used up its budget of 1 s.")


def test_a_plan_beyond_the_runs_capabilities_does_nothing(run):
    refused = run("export the table", PRICES, capabilities=frozenset({Capability.READ}))
    assert (refused.status, refused.final_url) == ("failed", None)
    assert "save_files" in refused.error


def test_runs_at_the_same_time_each_get_their_own_page(server, site):
    requests = [
        RunRequest(command="get every email", url=site.page(f"n{number}@example.com"))
        for number in range(6)
    ]
    started = [server.client.run(request, wait=False) for request in requests]
    found = [server.client.get(one.id, wait=True).result.rows for one in started]
    assert found == [[[f"n{number}@example.com"]] for number in range(6)]


def test_a_deeply_nested_request_is_refused(server):
    answer = urllib3.request("POST", f"{server.url}/v1/pairings", body=b"[" * 100_000)
    assert (answer.status, answer.json()["message"]) == (400, "The request is nested too deeply.")

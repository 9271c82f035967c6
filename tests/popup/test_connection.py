"""Pairing, losing the server, and what a program may do in the user's own browser."""

import threading

import pytest
from playwright.sync_api import expect

from taskpilot import RefusedError, RunRequest
from tests.support.program import eventually
from tests.support.site import PRICES, PRICES_CSV, on_another_site
from tests.support.user_browser import allow, say


def test_nothing_is_paired_until_the_user_agrees_and_they_can_disconnect(unpaired, server):
    before = server.client.devices()
    unpaired.tab.goto(server.client.pairing_link().url, wait_until="commit")
    expect(unpaired.tab.get_by_text(server.url)).to_be_visible()
    expect(unpaired.open_popup().get_by_text("taskpilot up")).to_be_visible()
    assert server.client.devices() == before

    unpaired.close_popup()
    device_id = unpaired.pair(server)
    popup = unpaired.open_popup()
    popup.get_by_role("button", name="Disconnect").click()
    expect(popup.get_by_role("heading", name="Connect this browser")).to_be_visible()
    assert device_id not in [device.id for device in server.client.devices()]


def test_with_the_server_down_the_popup_says_how_to_start_it(unpaired, start_server, site):
    server = start_server()
    unpaired.pair(server)
    server.stop()
    popup = unpaired.open_popup(site.page(PRICES))
    expect(popup.get_by_text(f"taskpilot up --no-browser --port {server.port}")).to_be_visible()

    start_server(server.port)
    say(popup, "export the table")
    assert unpaired.downloaded("*.csv").read_bytes() == PRICES_CSV


def test_a_run_is_carried_on_by_the_next_server(unpaired, start_server, site):
    server, held = start_server(), threading.Event()
    unpaired.pair(server)
    target = site.page(PRICES, delay=held)
    popup = unpaired.open_popup(site.page("Start"))
    say(popup, f"export the table from {target}")
    allow(popup)
    eventually(lambda: target in site.requests)
    server.process.kill()
    expect(popup.get_by_text("The server is not running")).to_be_visible()
    held.set()

    client = start_server(server.port).client
    done = client.get(client.recent(1)[0].id, wait=True)
    assert [result.outcome for result in done.steps[0].results] == ["retried", "succeeded"]
    assert unpaired.downloaded("*.csv").read_bytes() == PRICES_CSV


def test_a_program_can_only_propose_a_run_in_the_users_browser(user, server, site):
    url = site.page(PRICES)
    request = RunRequest(command="get the table", url=url, device_id=user.device_id)
    proposed = server.client.run(request)
    assert proposed.status == "awaiting_confirmation"
    with pytest.raises(RefusedError, match="approved in that browser"):
        server.client.approve(proposed.id, proposed.approval.id)
    request.approve_all = True
    with pytest.raises(RefusedError, match="approved in that browser"):
        server.client.run(request)
    assert url not in site.requests

    popup = user.open_popup()
    expect(popup.get_by_label("Approval")).to_contain_text(url)
    allow(popup)
    eventually(lambda: server.client.get(proposed.id).status == "succeeded")
    eventually(lambda: len(user.worker.evaluate("chrome.tabs.query({})")) == 1)


def test_an_approval_does_not_follow_the_tab_to_another_site(user, site):
    target = site.page(PRICES)
    popup = user.open_popup(site.page("Start"))
    say(popup, f"copy all the text and go to {target}")
    expect(popup.get_by_label("Approval")).to_be_visible()
    popup = user.open_popup(on_another_site(site.page("Private")))
    allow(popup)
    expect(popup.get_by_role("alert")).to_contain_text(f"The tab has left {site.origin}")
    assert target not in site.requests


def test_closing_the_tab_ends_its_run(user, server, site):
    target = site.page(PRICES, delay=threading.Event())
    user.tab = user.context.new_page()
    popup = user.open_popup(site.page("Start"))
    say(popup, f"go to {target}")
    allow(popup)
    eventually(lambda: target in site.requests)
    (run,) = server.client.recent(1)
    user.worker.evaluate("id => chrome.tabs.remove(id)", run.tab_id)
    assert server.client.get(run.id, wait=True).error == "The tab was closed during the run."


def test_the_api_reference_works_with_nothing_from_the_internet(unpaired, server):
    unpaired.tab.goto(f"{server.url}/docs")
    expect(unpaired.tab.get_by_text("Start a run")).to_be_visible()

"""One run for each row, in the user's own tab."""

import threading

import pytest
from playwright.sync_api import expect

from tests.support.program import eventually
from tests.support.site import form
from tests.support.user_browser import allow, say

FIELDS = "<label>Name <input name=name></label><label>Plan <select name=plan><option>Free<option>Pro</select></label>"


@pytest.fixture(autouse=True)
def _no_earlier_posts(site):
    site.posts.clear()


def choose_rows(popup, text):
    file = {"name": "people.csv", "mimeType": "text/csv", "buffer": text.encode()}
    popup.get_by_label("Run for each row of a spreadsheet").set_input_files(file)


def test_rows_are_approved_once_and_go_on_with_the_popup_closed(user, site):
    popup = user.open_popup(site.page(form(FIELDS, button="<button>Onward</button>")) + "#new")
    choose_rows(popup, "Name,Plan\nAda,Pro\nBo,Gold\nCy,")
    say(popup, "fill the form and click Onward")
    expect(popup.get_by_label("Approval")).to_contain_text("3 rows of people.csv")
    assert not site.posts
    allow(popup)
    expect(popup.get_by_label("Approval")).to_be_hidden()
    user.close_popup()
    eventually(lambda: len(site.posts) == 2)
    assert site.posts == [{"name": "Ada", "plan": "Pro"}, {"name": "Cy", "plan": "Free"}]

    popup = user.open_popup()
    expect(popup.get_by_role("status")).to_contain_text("2 succeeded and 1 failed")
    expect(popup.get_by_label("Outcomes")).to_contain_text("Gold")
    popup.get_by_label("Download results as CSV").click()
    assert "Bo,Gold,failed," in user.downloaded("people-results.csv").read_text()
    popup.get_by_label("Back").click()
    expect(popup.locator(".recent li")).to_have_count(1)


def test_a_stopped_worker_and_a_resumed_series_send_no_row_twice(user, site):
    held = threading.Event()
    stall = site.page("Thanks", delay=held)
    divert = f"if (this.elements.name.value == 'Bo') this.action = '{stall}'"
    page = form(FIELDS).replace("<form", f'<form onsubmit="{divert}"')
    html = {"Content-Type": "text/html", "Cache-Control": "no-store"}
    popup = user.open_popup(site.put("/join", page.encode(), html))
    choose_rows(popup, "Who,Tier\nAda,Pro\nBo,Pro\nCy,Gold\nDi,Free")
    say(popup, "type {who} into Name, set Plan to {tier} and submit")
    allow(popup)
    eventually(lambda: len(site.posts) == 2)
    user.stop_worker()
    held.set()
    expect(popup.get_by_role("status")).to_contain_text("2 succeeded, 1 failed and 1 unknown")

    site.put("/join", page.replace("<option>", "<option>Gold<option>", 1).encode(), html)
    popup.get_by_role("button", name="Resume").click()
    expect(popup.get_by_label("Approval")).to_contain_text("3 rows ran before")
    allow(popup)
    expect(popup.get_by_role("button", name="Resend unknown")).to_be_visible()
    assert [post["name"] for post in site.posts] == ["Ada", "Bo", "Di", "Cy"]


def test_the_extension_does_not_take_the_servers_word_for_a_series(user, server, site):
    popup = user.open_popup(site.page(form(FIELDS)))
    choose_rows(popup, "Name\nAda")
    say(popup, "fill the form and submit")
    expect(popup.get_by_label("Approval")).to_be_visible()
    series = server.client.series(server.client.recent(1)[0].series_id)
    path, answer = f"/v1/series/{series.id}/approve", {"approval_id": series.approval.id}
    assert server.http("POST", path, answer).status == 403
    token = user.worker.evaluate(
        "async () => (await chrome.storage.local.get('paired')).paired.token"
    )
    server.http("POST", path, answer, Authorization=f"Bearer {token}")
    assert "no record of that approval" in server.client.await_series(series.id).rows[0].error
    assert not site.posts

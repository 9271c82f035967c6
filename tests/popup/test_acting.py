"""Acting in the user's own tab, with the user there to approve, point and take over."""

import threading

import pytest
from playwright.sync_api import expect

from tests.support.program import eventually
from tests.support.site import PRICES, form
from tests.support.user_browser import allow, say

NAME = "<label>Name <input name=name></label>"


@pytest.fixture(autouse=True)
def _no_earlier_posts(site):
    site.posts.clear()


def latest(server):
    return server.client.get(server.client.recent(1)[0].id)


def test_a_form_is_sent_once_its_values_are_approved(user, site):
    popup = user.open_popup(site.page(form(NAME)))
    say(popup, "type Ada into Name and click Save")
    expect(popup.get_by_label("Approval")).to_contain_text("Ada")
    assert not site.posts
    allow(popup)
    expect(popup.get_by_role("status")).to_contain_text("Done")
    assert site.posts == [{"name": "Ada"}]


def test_the_extension_does_not_take_the_servers_word_for_an_approval(user, server, site):
    popup = user.open_popup(site.page(form(NAME)))
    say(popup, "click Save")
    expect(popup.get_by_label("Approval")).to_be_visible()
    run = latest(server)
    token = user.worker.evaluate(
        "async () => (await chrome.storage.local.get('paired')).paired.token"
    )
    answer = {"approval_id": run.approval.id}
    server.http("POST", f"/v1/runs/{run.id}/approve", answer, Authorization=f"Bearer {token}")
    expect(popup.get_by_label("Approval")).to_contain_text("Click the “Save” button?")
    server.client.cancel(run.id)
    assert not site.posts


def test_a_worker_stopped_just_after_submit_does_not_submit_again(user, server, site):
    held = threading.Event()
    slow = site.page("Thanks", delay=held)
    body = (
        f"<button onclick=\"fetch('{slow}', {{method: 'POST', body: 'order=1'}})\">Submit</button>"
    )
    popup = user.open_popup(site.page(body))
    say(popup, "click Submit")
    allow(popup)
    eventually(lambda: site.posts)
    user.stop_worker()

    expect(popup.get_by_label("Approval")).to_contain_text("Did this step happen?")
    assert [result.outcome for result in latest(server).steps[0].results] == ["retried", "unknown"]
    held.set()
    popup.get_by_role("button", name="It did, go on").click()
    expect(popup.get_by_role("status")).to_contain_text("Done")
    assert site.posts == [{"order": "1"}]


def test_the_user_points_at_one_of_two_matches(user, server, site):
    rows = "".join(
        f"<li>{name} <button onclick=\"this.after('opened')\">Open</button>"
        for name in ("Tea", "Jam")
    )
    popup = user.open_popup(site.page(rows))
    say(popup, "click Open")
    expect(popup.get_by_role("alert")).to_contain_text("2 elements match")
    popup.get_by_role("button", name="Point at the right one").click(no_wait_after=True)
    expect(user.tab.get_by_text("Click the one you mean")).to_be_visible()
    user.tab.get_by_role("button").last.click()
    eventually(lambda: latest(server).status == "succeeded")
    assert user.tab.locator("li").all_inner_texts() == ["Tea Open", "Jam Openopened"]
    expect(user.tab.get_by_text("Click the one you mean")).to_be_hidden()


def test_a_run_pauses_at_a_sign_in_form_and_goes_on_after_it(user, server, site):
    wall = form(
        "<label>Password <input type=password></label>",
        site.page(PRICES),
        "<button>Sign in</button>",
    )
    popup = user.open_popup(site.page(wall))
    say(popup, "get the table")
    expect(popup.get_by_label("Approval")).to_contain_text("Please sign in")
    user.close_popup()
    user.tab.get_by_role("button").click()
    assert eventually(lambda: latest(server).result).rows[0] == ["Tea", "3"]


def test_a_profile_and_a_secret_are_saved_in_settings_and_used(user, site):
    user.tab.goto(user.worker.url.replace("background.js", "settings.html"))
    user.tab.get_by_label("First name").fill("Ada")
    for label, text in {"Name": "password", "Site": site.origin, "Value": "elm-12"}.items():
        user.tab.get_by_label(label, exact=True).fill(text)
    user.tab.get_by_role("button", name="Add", exact=True).click()
    expect(user.tab.locator(".secrets li")).to_contain_text(site.origin)

    popup = user.open_popup(
        site.page(form(NAME + "<label>Key <input type=password name=key></label>"))
    )
    say(popup, "type my first name into Name, type my password into Key and submit")
    allow(popup)
    assert eventually(lambda: site.posts) == [{"name": "Ada", "key": "elm-12"}]


def test_a_file_attached_in_the_popup_is_uploaded(user, site):
    popup = user.open_popup(site.page("<input type=file>"))
    note = {"name": "note.txt", "mimeType": "text/plain", "buffer": "Crème".encode()}
    popup.get_by_label("Attach a file").set_input_files(note)
    say(popup, "upload the attached file")
    expect(popup.get_by_label("Approval")).to_contain_text("note.txt")
    allow(popup)
    expect(popup.get_by_role("status")).to_contain_text("Done")
    assert user.tab.evaluate("document.querySelector('input').files[0].text()") == "Crème"


def test_the_users_own_tab_is_not_closed_and_keeps_its_dialogs(user, site):
    popup = user.open_popup(site.page("<button onclick='title = confirm(`Sure?`)'>Ask</button>"))
    say(popup, "click Ask and dismiss the dialog, then close the tab")
    expect(popup.get_by_role("alert")).to_contain_text("only the tabs that it has opened")
    user.close_popup()
    user.tab.once("dialog", lambda dialog: dialog.accept())
    user.tab.get_by_role("button").click()
    expect(user.tab.get_by_role("button")).to_have_attribute("title", "true")

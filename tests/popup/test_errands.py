"""A model's errand in the user's own browser."""

import pytest
from playwright.sync_api import expect

from taskpilot import RunRequest
from tests.support.moves import done, says
from tests.support.program import eventually
from tests.support.site import form
from tests.support.user_browser import allow, say

GUEST = form("<label>Name <input name=name></label><label>City <input name=city></label>")


@pytest.fixture
def user(unpaired, model_server, model, site):
    site.posts.clear()
    unpaired.device_id = unpaired.pair(model_server)
    return unpaired


def test_the_user_answers_a_question_and_then_approves(user, model, site):
    model.script(
        says(("ask", "Which <b>city</b> is she from?")),
        says(("fill", "Name", "Ada"), ("fill", "City", "London"), ("click", "Save")),
        done("Thanks"),
    )
    popup = user.open_popup(site.page(GUEST))
    say(popup, "invite Ada to the party")
    expect(popup.get_by_role("heading", name="Which <b>city</b> is she from?")).to_be_visible()
    popup.keyboard.type("London\n")
    expect(popup.get_by_role("region", name="Approval")).to_contain_text("London")
    assert site.posts == []
    allow(popup)
    expect(popup.get_by_text("The page shows “Thanks”")).to_be_visible()
    expect(popup.locator(".run [role=status]").first).to_contain_text("tokens")
    assert site.posts == [{"name": "Ada", "city": "London"}]


def test_a_program_s_errand_shows_a_model_nothing_until_it_is_allowed(
    user, model, model_server, site
):
    model.script(says(("answer", "Name and city"), evidence="City"))
    request = RunRequest(
        command="work out what this form wants", url=site.page(GUEST), device_id=user.device_id
    )
    run = model_server.client.run(request)
    assert (run.status, model.requests) == ("awaiting_confirmation", [])
    popup = user.open_popup()
    allow(popup)
    assert eventually(lambda: model_server.client.get(run.id).result).text == "Name and city"


def test_a_model_cannot_reach_the_user_s_other_tabs(user, model, site):
    user.context.new_page().goto(site.page("<p>Balance: 4,021", title="Bank"))
    user.tab.bring_to_front()
    model.script(says(("switch_tab", "Bank")), says(("give_up", "No such tab")))
    popup = user.open_popup(site.page(GUEST))
    say(popup, "invite Ada to the party")
    expect(popup.get_by_role("alert")).to_contain_text("No such tab")
    assert "4,021" not in str([request.body for request in model.requests])

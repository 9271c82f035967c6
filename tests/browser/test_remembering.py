"""What one run leaves for the next, in a real browser."""

from tests.support.moves import done, says
from tests.support.site import form

GUEST = form("<label>Name <input name=name required></label><label>City <input name=city></label>")
INVITE = "invite Ada Byron from London to the party"
FILLED = says(("fill", "Name", "Ada Byron"), ("fill", "City", "London"), ("click", "Save"))


def test_the_same_request_with_other_values_costs_no_tokens(say, model, site):
    model.script(FILLED, done("Thanks"))
    page = site.page(GUEST)
    say(INVITE, page)
    run = say('Please invite "{{x}} & Co" from New York to the party.', page)
    assert (run.error, run.planned_by, run.tokens) == (None, "memory", 0)
    assert site.posts[1:] == [{"name": "{{x}} & Co", "city": "New York"}]

    asking = say("invite Bob from Oslo to the party", page, approve_all=False)
    assert (asking.status, len(site.posts)) == ("awaiting_confirmation", 2)


def test_another_meaning_or_a_forgotten_routine_goes_to_the_model(say, model, site, model_server):
    model.script(FILLED, done("Thanks"))
    model.always(says(("ask", "Whom do you mean?")))
    page = site.page(GUEST)
    say(INVITE, page, agent="host")
    assert say("invite my manager from Oslo to the party", page, agent="host").planned_by == "model"
    assert say(INVITE, page, agent="guest").planned_by == "model"
    model_server.client.forget(model_server.client.routines(page, "host")[0].id)
    assert say(INVITE, page, agent="host").planned_by == "model"
    assert len(site.posts) == 1


def test_a_row_is_chosen_by_the_new_name(say, model, site):
    row = "<tr><td>{}<td><button onclick='this.closest(`tr`).remove()'>Remove</button>"
    page = site.page("<table>" + "".join(map(row.format, ("Ada King", "Bob Li", "Cy Young"))))
    model.script(says(("click", "Remove@Bob")), says(("gone",), evidence="Bob Li"))
    assert say("get rid of Bob Li", page).error is None
    run = say("get rid of Cy Young", page)
    assert (run.tokens, run.steps[-1].results[0].summary) == (0, "“Cy Young” has gone")
    assert say("get rid of Di Fox", page, model="none").status == "failed"


def test_a_note_reaches_the_planner_of_its_own_agent_only(say, model, site):
    page = site.page(GUEST)
    assert say("remember that Ada lives in London", page, agent="noted").tokens == 0
    model.always(says(("ask", "Where from?")))
    for agent in ("noted", "other"):
        say("invite Ada to the party", page, agent=agent)
    assert ["Ada lives in London" in one.text for one in model.requests] == [True, False]


def test_what_was_typed_from_a_note_is_not_kept(say, model, site, model_server):
    model_server.client.remember("Ada lives in London", "moving")
    model.script(FILLED, done("Thanks"))
    assert not say("invite Ada Byron to the party", site.page(GUEST), agent="moving").error
    assert not model_server.client.memory("moving").routines


def test_a_password_is_not_kept_as_a_note(run, server):
    refused = run("remember that my password is hunter2", "<p>Hi")
    assert (refused.status, server.client.memory().notes) == ("failed", [])

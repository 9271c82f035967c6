"""Replaying what a model planned, and mending a plan that the page no longer fits."""

import pytest

from tests.support.moves import done, points_at, says
from tests.support.site import form

NAME = "<label>Name <input id=a class=wide name=name></label>"
CITY = "<label>City <input id=b class=slim name=city></label>"
AGAIN = "invite Bob Stone from Leeds to the party"
SENT = {"name": "Bob Stone", "city": "Leeds"}


@pytest.fixture
def redesign(say, model, site, request):
    """Has a model plan the errand once. The result changes its page, and gives the address."""

    def redesign(body):
        return site.page(body, path=f"/{request.node.originalname}")

    model.script(
        says(("fill", "Name", "Ada Byron"), ("fill", "City", "London"), ("click", "Save")),
        done("Thanks"),
    )
    run = say("invite Ada Byron from London to the party", redesign(form(NAME + CITY)))
    assert run.error is None
    model.reset()
    site.posts.clear()
    return redesign


def test_a_routine_survives_new_ids_classes_and_order_for_no_tokens(say, site, redesign):
    fields = (
        "<div><label for=a>City</label><input id=a class=wide name=city></div>"
        "<div><label for=b>Name</label><input id=b class=slim name=name></div>"
    )
    run = say(AGAIN, redesign(form(fields, button="<button class=x>Save</button>")))
    assert (run.status, run.planned_by, run.tokens) == ("succeeded", "memory", 0)
    assert site.posts == [SENT]


def test_a_routine_inherits_no_approval(say, site, redesign):
    run = say(AGAIN, redesign(form(NAME + CITY)), approve_all=False)
    assert "Bob Stone" in run.approval.gates[0].values.values()
    assert site.posts == []


def test_a_routine_stops_where_its_target_has_gone(say, model, site, redesign):
    model.script({"element": None})
    run = say(AGAIN, redesign(form(NAME + "<label>Fax <input id=b name=fax></label>")))
    assert (run.status, run.current_step, site.posts) == ("failed", 1, [])
    assert "City" in run.error


def test_a_model_heals_a_routine_last_and_only_once(say, model, site, redesign):
    url = redesign(form(NAME + "<label>Where from? <textarea name=origin></textarea></label>"))
    model.script(points_at("Where from?"))
    assert say(AGAIN, url).error is None
    later = say("invite Cy Hart from Bath to the party", url)
    assert (later.error, later.tokens) == (None, 0)
    assert [post["origin"] for post in site.posts] == ["Leeds", "Bath"]


def test_a_replay_needs_its_evidence_too(say, model, site, redesign):
    url = redesign(form(NAME + CITY, action=site.page("<h1>The list is full</h1>")))
    model.script({"evidence": None})
    assert "does not show “Thanks”" in say(AGAIN, url).error


def test_a_sentence_with_another_meaning_goes_to_the_model(say, model, site, redesign):
    model.script(says(("give_up", "There is no such control")))
    run = say("ban Bob Stone from Leeds from the party", redesign(form(NAME + CITY)))
    assert (run.planned_by, site.posts) == ("model", [])
    assert "no such control" in run.error


def test_a_rule_plan_gets_one_repair_which_is_gated_and_then_remembered(
    say, model, site, model_server
):
    url = site.page(f"<a href='{site.page('Oak')}'>Particulars</a>")
    model.script(points_at("Particulars"))
    run = say("click Details", url, approve_all=False)
    assert run.approval.gates[0].label == "Click the “Particulars” link, in place of “Details”"
    assert model_server.client.approve(run.id, run.approval.id).status == "succeeded"
    again = say("click Details", url)
    assert (again.status, again.planned_by, again.tokens) == ("succeeded", "rules", 0)


ROW = "<tr><td>{}<td><button onclick='this.remove()'>Hide</button>"


@pytest.mark.parametrize(
    ("command", "body", "choice"),
    [
        ("click Details", form("", button="<button>Delete</button>"), "Delete"),
        ("click Hide in the row for Zed", f"<table>{ROW.format('Ada')}{ROW.format('Bob')}", "Hide"),
        ("click Details", form(NAME), "Name"),
        ("fill in Name with Ada and Fax with 123", form(NAME), "Name"),
    ],
)
def test_a_repair_cannot_change_what_was_meant(say, model, site, command, body, choice):
    model.always(points_at(choice))
    run = say(command, site.page(body))
    assert (run.status, run.steps[run.current_step].results[-1].failure) == ("failed", "not_found")


def test_no_model_is_asked_about_what_it_could_only_guess(say, model, site):
    run = say("click Hide", site.page(f"<table>{ROW.format('Ada')}{ROW.format('Bob')}"))
    assert ("2 elements match" in run.error, model.requests) == (True, [])


def test_an_errand_that_rules_misread_goes_to_the_model_and_then_to_memory(say, model, site):
    url = site.page(form(NAME))
    model.script(
        {"element": None, "misread": True},
        says(("fill", "Name", "Ada"), ("click", "Save")),
        done("Thanks"),
    )
    runs = [say(f"put {name} on the guest list", url) for name in ("Ada", "Bob")]
    assert [(run.error, run.planned_by) for run in runs] == [(None, "model"), (None, "memory")]
    assert site.posts == [{"name": "Ada"}, {"name": "Bob"}]


def test_a_routine_that_has_sent_nothing_can_give_way_to_the_model(say, model, site, redesign):
    url = redesign(form("<label>Guest and town <input name=guest></label>"))
    model.script(
        {"element": None, "misread": True},
        says(("fill", "Guest and town", "Bob Stone, Leeds"), ("click", "Save")),
        done("Thanks"),
    )
    run = say(AGAIN, url)
    assert (run.error, run.planned_by, site.posts) == (
        None,
        "model",
        [{"guest": "Bob Stone, Leeds"}],
    )


def test_a_name_that_the_page_had_all_along_is_no_evidence_for_a_replay(say, model, site):
    add = "list.innerHTML += guest.value == `Ada` ? `<li>Ada` : `<li>Full`; guest.value = ``"
    url = site.page(
        f"<label>Name <input id=guest></label><button onclick='{add}'>Add</button><ul id=list><li>Bob Jr"
    )
    model.script(says(("fill", "Name", "Ada"), ("click", "Add")), done("Ada"))
    assert say("invite Ada to the party", url).error is None
    assert say("invite Ada to the party", url, model="none").error is None
    assert "does not show “Bob” anew" in say("invite Bob to the party", url, model="none").error

"""Gates, secrets, passwords and barriers."""

import pytest

from taskpilot import ActionPlan, RunRequest
from taskpilot.actions import Click
from taskpilot.targets import Target
from tests.support.site import form, on_another_site

POST = "fetch('/sent', {method: 'POST', body: 'sent=1'})"
SIGN_IN = form(
    "<label>User <input name=user></label><label>Key <input type=password name=key></label>"
)


def approved(server, run):
    return server.client.approve(run.id, run.approval.id)


def stored(server):
    return b"".join(file.read_bytes() for file in server.home.glob("taskpilot.db*"))


def test_a_commit_is_asked_about_once_before_anything_is_done(run, server, site):
    waiting = run(
        "type 40 into Sum and click Pay",
        form("<label>Sum <input name=sum></label>", button="<button>Pay</button>"),
    )
    [gate] = waiting.approval.gates
    assert (waiting.current_step, gate.values) == (0, {"site": site.origin, "“Sum”": "40"})
    assert approved(server, waiting).status == "succeeded"
    assert site.posts == [{"sum": "40"}]


@pytest.mark.parametrize(
    ("sentence", "body"),
    [
        ("click the first button", f'<button onclick="{POST}">Delete all</button>'),
        (
            "choose Archive for Action",
            form(
                "<label>Action <select onchange=form.submit()><option><option>Archive</select></label>"
            ),
        ),
        ("click OK", f'<dialog open>Delete 3 files? <button onclick="{POST}">OK</button></dialog>'),
        ("click Onward", form("", button="<button>Onward</button>")),
        (
            "type Hi into Chat and press Enter",
            f"<label>Chat <input onkeydown=\"event.key == 'Enter' && {POST}\"></label>",
        ),
        ("click Tidy", f"<button onclick=\"confirm('Erase it all?') && {POST}\">Tidy</button>"),
    ],
)
def test_a_commit_that_only_the_page_shows_is_asked_about_there(run, server, site, sentence, body):
    waiting = run(sentence, body)
    assert (waiting.status, site.posts) == ("awaiting_confirmation", [])
    assert approved(server, waiting).status == "succeeded"
    assert len(site.posts) == 1


def test_an_approval_does_not_follow_the_run_to_another_site(run, server, site):
    elsewhere = on_another_site(site.page(f'<button onclick="{POST}">Pay</button>'))
    again = approved(server, run("click Shop, then click Pay", f"<a href={elsewhere}>Shop</a>"))
    assert (again.approval.gates[0].origin, site.posts) == (on_another_site(site.origin), [])
    server.client.cancel(again.id)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("<a href=/sent>More</a>", "succeeded"),
        (f'<a href=# onclick="{POST}">More</a>', "awaiting_confirmation"),
    ],
)
def test_a_programs_click_is_gated_unless_it_is_inert(server, site, body, status):
    plan = ActionPlan((Click(target=Target(name="More", role="link")),))
    done = server.client.run(RunRequest(plan=plan, url=site.page(body)))
    assert done.status == status
    server.client.cancel(done.id)


@pytest.mark.parametrize("value", ["{{SHOP_KEY}}", "$SHOP_KEY", "the secret SHOP_KEY"])
def test_a_secret_is_typed_and_never_stored(act, server, site, value):
    act(f"type {value} into Key and submit", SIGN_IN, secrets={"SHOP_KEY": "plum-41-otter"})
    assert site.posts == [{"user": "", "key": "plum-41-otter"}]
    assert b"plum-41-otter" not in stored(server)


def test_a_secret_is_not_typed_on_another_origin(refusal, site):
    frame = f"<iframe src={on_another_site(site.page(SIGN_IN))}></iframe>"
    error = refusal("type {{SHOP_KEY}} into Key and submit", frame, secrets={"SHOP_KEY": "x"})
    assert f"is for {site.origin}" in error
    assert not site.posts


@pytest.mark.parametrize("label", ["Password", "Key"])
def test_a_typed_password_is_kept_out_of_history(run, server, site, label):
    password = f"fig-77-{label[::-1]}"
    done = approved(
        server, run(f"type {password} into {label} and submit", SIGN_IN.replace("Key", label))
    )
    assert site.posts == [{"user": "", "key": password}]
    assert done.command == f"type •••••• into {label} and submit"
    assert password.encode() not in stored(server)


def test_a_password_in_a_sentence_that_is_declined_is_kept_out_too(refusal, server):
    refusal("get me in somehow with the password yew-90-newt", SIGN_IN)
    assert b"yew-90-newt" not in stored(server)


@pytest.mark.parametrize(
    ("body", "cause"),
    [(SIGN_IN, "asks you to sign in"), ("<p>Please verify you are human</p>", "shows a CAPTCHA")],
)
def test_with_nobody_to_take_over_a_barrier_is_named(refusal, body, cause):
    assert cause in refusal("get the table", body)


def test_a_secret_that_the_page_repeats_is_masked(act, server):
    body = SIGN_IN.replace('"post"', '"get"')
    done = act("type {{KEY}} into Key and submit", body, secrets={"KEY": "ash 5&5 vole"})
    assert done.final_url.endswith("key=••••••")
    assert b"vole" not in stored(server)


def test_a_secret_needs_a_field_that_is_surely_meant(refusal):
    body = "<label>Password hint <input></label>"
    assert "no place for a secret" in refusal(
        "type {{KEY}} into Password", body, secrets={"KEY": "x"}
    )

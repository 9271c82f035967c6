"""Pinned targets: what they say, what they survive, and where they stop."""

import msgspec
import pytest

from taskpilot import ActionPlan, RunRequest
from taskpilot.actions import Click, DownloadFile, Fill, Hover, Press, Secret, UploadFile, WaitFor
from taskpilot.runs import Attachment
from taskpilot.targets import Marks, Scope, Target
from taskpilot_api.memory.recordings import recorded
from taskpilot_cli.browser_search import find_browser
from tests.support.pinning import bundled, outcomes
from tests.support.program import LOOPBACK_ONLY
from tests.support.site import form, on_another_site

POST = "fetch('/sent', {method: 'POST', body: 'sent=1'})"


@pytest.fixture(scope="module")
def page(playwright, site):
    browser = playwright.chromium.launch(executable_path=find_browser(), args=[LOOPBACK_ONLY])
    page = browser.new_page()
    page.goto(site.page("<body>"))
    page.add_script_tag(content=bundled())
    yield page
    browser.close()


@pytest.fixture
def pin(page):
    """The targets for a body's elements that have the attribute `it`."""

    def pin(body, sentence=""):
        script = """([body, sentence]) => {
            document.documentElement.lang = "";
            document.body.setHTMLUnsafe(body);
            const inner = [...document.querySelectorAll("*")].flatMap((one) => one.shadowRoot ?? []);
            const all = [document, ...inner].flatMap((root) => [...root.querySelectorAll("[it]")]);
            return JSON.stringify(lib.pinRefs(all.map(lib.refOf), sentence));
        }"""
        return msgspec.json.decode(page.evaluate(script, [body, sentence]), type=list[Target])

    return pin


@pytest.fixture
def finds(page):
    """Whether a target finds the element marked `it` in a body. None if it finds nothing."""

    def finds(target, body):
        script = """async ([body, target]) => {
            document.body.setHTMLUnsafe(body);
            return (await lib.find(target))?.matches("[it], [it] *, :has([it])");
        }"""
        return page.evaluate(script, [body, msgspec.to_builtins(target)])

    return finds


@pytest.fixture
def replay(server, site):
    site.posts.clear()

    def replay(body, *steps, approve_all=True, **options):
        request = RunRequest(
            plan=ActionPlan(steps), url=site.page(body), approve_all=approve_all, **options
        )
        return server.client.run(request)

    return replay


def rows(*names, it="Alice"):
    return "<table>{}</table>".format(
        "".join(
            f"<tr><td>{name}<td>2 days ago<td><button {'it' * (name == it)}>Delete</button>"
            for name in names
        )
    )


def test_redesigns_are_survived_and_nothing_is_mistaken(page):
    counts, faults = outcomes(page, range(8))
    assert [fault[:5] for fault in faults if fault[0] == "wrong" or fault[1] == "unchanged"] == []
    for change, share in {"redesigned": 0.9, "reworded": 0.5, "translated": 0.5}.items():
        assert counts[change, "found"] > share * counts["unchanged", "found"]


@pytest.mark.parametrize(
    ("body", "sentence", "name", "role", "within"),
    [
        ("<button><i it>★</i> Keep</button>", "", "★ Keep", "button", None),
        (rows("Alice"), "", "Delete", "button", Scope("row", "Alice")),
        (
            rows("INV-1042", "INV-7", it="INV-1042"),
            "drop 1042",
            "Delete",
            "button",
            Scope("row", "1042"),
        ),
        (
            "<ul><li><a it href=/a>Pears</a> ripe<li><a href=/b>Plums</a> hard</ul>",
            "",
            "Pears",
            "link",
            None,
        ),
        (
            "<label><span it>Photo</span><input type=file hidden></label>",
            "",
            "Photo",
            "field",
            None,
        ),
        (
            "<fieldset><legend>Smoker</legend><label><input it type=radio name=s>Yes</label>"
            "<label><input type=radio name=s>No</label></fieldset>",
            "",
            "Yes",
            "radio",
            Scope("section", "Smoker"),
        ),
        (
            "<x-box><template shadowrootmode=open><label>Town <input it></label></template></x-box>",
            "",
            "Town",
            "textbox",
            None,
        ),
        ("<dialog open><button it>OK</button></dialog>", "", "OK", "button", Scope("dialog")),
    ],
)
def test_a_target_says_what_a_person_would(pin, body, sentence, name, role, within):
    [target] = pin(body, sentence)
    assert (target.name, target.role, target.within, target.position) == (name, role, within, None)


NAME = "<label>Name <input name=name></label>"
SAVE = "<button it>Save</button>"
COLOURS = "<label><input type=radio name=c>Red</label><label><input type=radio name=c>Tan</label>"


def card(title, label, button=SAVE):
    return (
        f"<div class=card><div class=card-header><h5>{title}</h5></div><div class=card-body>"
        f"<label>{label} <input></label>{button}</div></div>"
    )


@pytest.mark.parametrize(
    "body",
    [
        form(
            "<input type=hidden name=key><div><span>1 KB</span> <span>b.txt</span></div>",
            button=SAVE,
        ),
        form(f"<p>Colour</p>{COLOURS}", button=SAVE),
        form("<p>Body</p><iframe></iframe>", button=SAVE),
        form("<table><tr><th>Item<th>Qty<tr><td>Tea<td>12</table>", button=SAVE),
        f"<form>{NAME}<div class='row mt-3'><div class=col>Draft kept</div><div class=col>{SAVE}</div></div></form>",
        f"<form>{NAME}<div class='flex flex-row'><a href=/help>Need help</a>{SAVE}</div></form>",
        f"<form><table><tr><td>Name<td><input><tr><td>Required<td>{SAVE}</table></form>",
        "<form><div class='row mb-3'><label for=a>Site <small>optional</small></label>"
        "<input it id=a><div class=form-text>Shown to all</div></div></form>",
        "<form><label for=a>Price</label><div class=input-group><span>EUR</span><input it id=a></div>"
        "<label for=b>Weight</label><div class=input-group><span>kg</span><input id=b></div></form>",
        "<form><div class=mb-4><p>Full name</p><input it placeholder=Jane></div>"
        "<div class=mb-4><p>Town</p><input placeholder=Leith></div></form>",
        "<form class=row><span>All shops</span><input it aria-label=Query><button it>Go</button></form>",
        "<div class=d-flex><span>12 results</span><button it>Export</button></div>",
        "<div class=row><span>Page 1 of 3</span><a it href=/2>Next</a></div>",
        "<div role=dialog><div class=modal-content><h5>Delete it</h5><p>This is final.</p>"
        "<div class=modal-footer><button it>Cancel</button><button it>Delete</button></div></div></div>",
        "<div role=dialog><div><h5>Attach</h5><p>b.txt</p><input type=file><button it>Close</button></div></div>",
        f"<form><ul><li>{NAME}<li><span>Last step</span>{SAVE}</ul></form>",
        f"<div class=entry-content><p>Write to us</p><form>{NAME}{SAVE}</form></div>",
        f"<div role=dialog><div class=modal-content><h5>Rename</h5>{NAME}{SAVE}</div></div>",
    ],
)
def test_what_is_in_no_list_is_given_no_row(pin, finds, body):
    for target in pin(body):
        assert target.within in (None, Scope("dialog"))
    changed = body.replace("b.txt", "a.txt").replace("12", "40").replace("kept", "lost")
    assert finds(target, changed)


@pytest.mark.parametrize(
    "body",
    [
        card("Profile", "Name"),
        card("Profile", "Name") + card("Password", "New password", "<button>Save</button>"),
        f"<article><h2>Profile</h2><form>{NAME}{SAVE}</form></article>",
        "<div class=card><h5>Profile</h5><p>This is final.</p><button it>Delete account</button></div>",
        "<div class=d-flex><h4>Profile</h4><button it>Export</button></div><table><tr><td>Tea</table>",
    ],
)
def test_a_titled_part_of_a_page_is_a_section(pin, body):
    [target] = pin(body)
    assert target.within == Scope("section", "Profile")


@pytest.mark.parametrize(
    "body",
    [
        f"<form><input type=search><table><tr><td>Alice<td><input><td>{SAVE}</table></form>",
        f"<ul><li><form><b>Alice</b> <select><option>Admin</select>{SAVE}</form></ul>",
        "<ul><li><b>Alice</b> <input it aria-label=Hours></ul>",
        "<table><tr><td><input><td><tr><td>Alice<td><input it type=checkbox aria-label=Paid></table>",
        f"<div class=list-group><div class=list-group-item><b>Alice</b><input>{SAVE}</div></div>",
        f"<div class=cards>{card('Alice', 'Role')}</div>",
        card("Alice", "Role") + card("Carol", "Role", "<button>Save</button>"),
        card("Alice", "Role") + card("Carol", "Role", "<button>Invite</button>"),
        f"<div class=card><h3>Alice</h3><p>Tutor</p>{SAVE}</div>",
        "<form><input type=hidden name=who><span>Alice</span> <button it>Send</button></form>",
        f"<form>{NAME}<div class='flex items-center'><p>Alice</p><button it>Remove</button></div></form>",
        f"<div><div><b>Alice</b><input>{SAVE}</div><div><b>Carol</b><button>Edit</button></div></div>",
    ],
)
def test_a_list_keeps_its_row_however_short(pin, finds, body):
    [target] = pin(body)
    assert target.within == Scope("row", "Alice")
    assert finds(target, body)
    assert finds(target, body.replace("Alice", "Bob")) is None


def test_the_arrow_of_an_empty_dropdown_is_no_second_field(pin, finds):
    body = (
        "<label for=land>Land</label><select id=land hidden><option><option>Peru</select>"
        "<div it role=combobox tabindex=0 style='cursor:pointer;height:28px'>"
        "<div class=fancy-select-arrow style='width:20px;height:20px'></div></div>"
    )
    [target] = pin(body)
    assert (target.name, target.marks.twins) == ("Land", None)
    assert finds(target, body)


def test_no_value_or_token_enters_a_target(pin):
    targets = pin(
        "<label>Code <input it name=code value=otter></label><textarea it>otter</textarea>"
        "<div>Land <div it role=combobox tabindex=0>otter</div></div><p contenteditable it>otter"
        "</p><a it href='/go?key=otter&to=otter#otter'>Go</a> <a it href=/r/otter9f8e7d6c5b4a3921>Reset</a>"
    )
    assert len(targets) == 6
    assert b"otter" not in msgspec.json.encode(targets)


def test_an_element_that_has_left_gives_nothing(page):
    script = "() => lib.pinRefs([lib.refOf(document.createElement('button'))], '')"
    assert page.evaluate(script) == [None]


TWINS = "<button id=a1 {}>Add</button><button id=a2 {}>Add</button>"
ICONS = "<ul><li>Alice <button {}><i class=fa-pen></i>&nbsp;</button><button {}><i class=fa-trash></i>&nbsp;</button></ul>"


@pytest.mark.parametrize(
    ("before", "after", "is_found"),
    [
        ("<button it id=save>Save</button>", "<button id=save>Save as draft</button>", None),
        ("<button it id=save>Save</button>", "<a it href=# id=save>Speichern</a>", True),
        ("<button it>Save</button>", "<button>Save changes</button><h2>Save</h2>", None),
        ("<button it id=act>Archive</button>", "<button id=act>Snooze</button>", None),
        ("<button it id=pay>Pay $20</button>", "<button id=pay>Pay $200</button>", None),
        ("<a it href=/inbox>Inbox (3)</a>", "<a it href=/inbox>Inbox (12)</a>", True),
        (
            "<label>Phone <input it id=field-3></label>",
            "<label>Pager <input id=field-3></label>",
            None,
        ),
        (rows("Alice"), rows("Alice Smith", "Bob"), None),
        ("<button it>Save</button>", "<button><div>Save</div><div>as draft</div></button>", None),
        ("<button it>Follow</button>", "<button aria-label=Follow>Unfollow</button>", None),
        ("<nav><ul><li>Beta <button it>Tour</button></ul></nav>", "<button it>Tour</button>", True),
        (
            "<p><b>Mug</b><button it>Order again</button>",
            "<p><b>Cap</b><button>Order again</button>",
            None,
        ),
        ("<p>Changes apply at once. <button it>Save</button>", "<button it>Save</button>", True),
        (rows("Alice", "Bob"), rows("Bob") + "<p>Alice was deleted.", None),
        (
            "<h2>Team</h2><div><div><span>Alice</span> <button it>Delete</button></div></div>",
            "<h2>Team</h2><div><div><span>Bob</span> <button>Delete</button></div></div>",
            None,
        ),
        (
            "<div class=card><h3>Alice</h3><div><span>Admin</span> <button it>Delete</button></div></div>",
            "<div class=card><h3>Bob</h3><div><span>Admin</span> <button>Delete</button></div></div>",
            None,
        ),
        (
            form("<h2>Profile</h2><label>Email <input it name=email></label>"),
            form("<h2>Newsletter</h2><label>Email <input name=email></label>", action="/news"),
            None,
        ),
        (TWINS.format("", "it"), TWINS.format("", "it"), True),
        (TWINS.format("it", ""), "<button id=a2>Add</button>", None),
        (TWINS.format("it", ""), "<button id=a2>Add</button><button id=a1>Add</button>", None),
        (
            "<button id=cart it>Add</button><button id=list>Add</button>",
            "<button id=list>Add</button><button id=cart it>Add</button>",
            True,
        ),
        (ICONS.format("", "it"), ICONS.format("", "it").replace("fa-", "bi-"), True),
        (ICONS.format("", "it"), ICONS.format("", "hidden"), None),
    ],
)
def test_a_target_heals_or_stops(pin, finds, before, after, is_found):
    [target] = pin(before)
    assert finds(target, before)
    assert finds(target, after) is is_found


@pytest.mark.parametrize(
    ("name", "body", "is_found"),
    [
        ("bob", rows("Bob Jr", "Bob", it="Bob"), True),
        ("bob", rows("Alice", "Bob Fox", it="Bob Fox"), True),
        ("104", rows("Order #104", "1042", it="Order #104"), True),
        ("104", rows("1042", "104-B", "104.5"), None),
        ("Bob", rows("Bob Jr").replace("<tr>", "<tr><td>Bob<td>Locked<tr>"), None),
    ],
)
def test_a_target_with_new_values_is_still_strict(finds, site, name, body, is_found):
    target = Target("delete", "button", within=Scope("row", name), marks=Marks(site.origin))
    assert finds(target, body) is is_found


def owned(*pairs, head="<tr><th>Name<th>Owner<th>"):
    cells = (f"<tr><td>{name}<td>{owner}<td>" for name, owner in pairs)
    first, *others = cells
    rest = "".join(f"{one}<button>Delete</button>" for one in others)
    return f"<table>{head}{first}<button it>Delete</button>{rest}</table>"


@pytest.mark.parametrize("head", ["<tr><th>Name<th>Owner<th>", ""])
@pytest.mark.parametrize(
    ("first", "then", "is_found"),
    [
        ([("Carol", "Dan")], [("Alice", "Dan"), ("Eve", "Alice")], True),
        ([("Carol", "Dan")], [("Eve", "Alice")], None),
        ([("Carol", "Dan")], [("Alice Smith", "Dan")], None),
        ([("Carol Fox", "Dan")], [("Alice Smith", "Dan"), ("Eve", "Alice")], True),
        ([("Carol Fox", "Dan")], [("Eve", "Alice Smith")], None),
        ([("Dan", "Carol")], [("Eve", "Alice"), ("Alice", "Dan")], True),
        ([("Dan", "Carol")], [("Alice", "Dan")], None),
        ([("Carol", "Dan")] * 2, [("Alice", "Dan"), ("Alice", "Eve")], None),
    ],
)
def test_a_new_value_must_name_its_row_as_the_first_did(pin, finds, head, first, then, is_found):
    [target] = pin(owned(*first, head=head), "offboard Carol")
    [step] = recorded("offboard Carol", [Click(target)]).plan(["Alice"]).steps
    assert finds(step.target, owned(*then, head=head)) is is_found


def test_an_empty_cell_does_not_pass_its_part_to_the_next(pin, finds):
    [target] = pin(owned(("Carol", "Dan")), "offboard Carol")
    [step] = recorded("offboard Carol", [Click(target)]).plan(["Alice"]).steps
    assert finds(step.target, owned(("", "Alice"))) is None


def test_a_form_is_filled_after_a_redesign(pin, replay, site, server):
    texts = "".join(
        f"<label>{one} <input it name={one.lower()}></label>" for one in ("Name", "City", "Zip")
    )
    others = (
        "<label>Land <select it name=land><option>Peru<option>Chad</select></label>"
        "<label><input it type=checkbox name=news>News</label>"
        "<p>Gift?<label><input type=radio name=gift value=yes checked>Yes</label>"
        "<label><input it type=radio name=gift value=no>No</label>"
    )
    *fields, save = pin(form(texts + others, button="<button it id=save>Save</button>"))
    values = ["Ada", "Lima", "15001", "Chad", True, "No"]
    steps = [Fill(value=value, target=field) for field, value in zip(fields, values, strict=True)]
    after = form(
        others + texts.replace(">Zip", ">Postcode"), button="<button id=save>Save changes</button>"
    )
    done = replay(after, *steps, Click(target=save))
    assert (done.status, done.error) == ("succeeded", None)
    assert site.posts == [
        {"name": "Ada", "city": "Lima", "zip": "15001", "land": "Chad", "news": "on", "gift": "no"}
    ]
    events = str(list(server.client.events(done.id)))
    assert "It is now called “Postcode”" in events
    assert "It is now called “Save changes”" in events


def test_every_kind_of_step_takes_a_pinned_target(pin, replay, site):
    report = site.file("report.csv", b"a,b", Content_Disposition="attachment")
    body = (
        "<button it onmouseover='out.append(1)'>More</button><h2 it>Files</h2><p id=out></p>"
        "<label>Find <input it onkeydown='out.append(2)'></label>"
        "<label it>Photo <input type=file hidden></label>"
        f"<div><button it>Browse</button><input type=file hidden></div><a it href={report}>Report</a>"
    )
    more, heading, box, photo, browse, link = pin(body)
    done = replay(
        body,
        Hover(target=more),
        WaitFor(target=heading),
        Press(key="a", target=box),
        UploadFile(target=photo),
        UploadFile(target=browse),
        DownloadFile(target=link),
        attachments=[Attachment("a.txt", "text/plain", b"a")],
    )
    assert (done.status, done.error) == ("succeeded", None)
    assert report in site.requests


def test_a_target_is_not_sought_on_another_origin(pin, replay, site):
    body = f'<button it onclick="{POST}">Pay</button>'
    [target] = pin(body)
    done = replay(
        f"<iframe src={on_another_site(site.page(body))}></iframe>",
        WaitFor(target=target, seconds=0.5),
    )
    assert "has not appeared" in done.error


def test_a_position_that_is_in_doubt_fails_as_ambiguous(pin, replay):
    [target] = pin(TWINS.format("it", ""))
    assert "no longer be told" in replay("<button id=a2>Add</button>", Click(target=target)).error


@pytest.mark.parametrize(
    ("body", "is_gated"),
    [
        ("<a it href=/sent>Pricing</a>", False),
        ("<a it href='/sent?q=delete'>How to leave a team without fuss</a>", False),
        ("<details><summary it>More</summary>Words</details>", False),
        ("<a it href='/items/delete?id=3'>More</a>", True),
        ("<a it href='/sent?do=unsubscribe'>More</a>", True),
        ("<a it href=/logout>Bye</a>", True),
        ("<a it href=/sent>Archive</a>", True),
        ("<a it href=/sent hx-put=/sent>More</a>", True),
        (f'<a it href=/sent><b onmousedown="{POST}">More</b></a>', True),
        ("<form action=/sent><button it role=tab>More</button></form>", True),
        (
            "<form action=/sent><details><summary it><button>More</button></summary></details></form>",
            True,
        ),
    ],
)
def test_a_pinned_click_is_gated_unless_it_is_inert(page, body, is_gated):
    script = """(body) => {
        document.body.innerHTML = body;
        const it = document.querySelector("[it]");
        return lib.clickCommits(it, it.textContent, {isOwnSentence: false});
    }"""
    assert page.evaluate(script, body) is is_gated


@pytest.mark.parametrize(
    ("body", "value"),
    [
        (form("<label><input it type=checkbox name=a onchange=form.submit()>Alerts</label>"), True),
        (
            form("<label><input it type=checkbox name=a>Alerts</label>")
            + "<script>const f = document.forms[0]; f.onchange = () => f.requestSubmit();"
            f"f.onsubmit = e => {{ e.preventDefault(); {POST} }}</script>",
            True,
        ),
        (
            form("<label><input it type=checkbox name=a>Alerts</label>")
            + "<script>const f = document.forms[0]; f.onchange = () => f.submit()</script>",
            True,
        ),
        (
            f'<label>Plan <select it onchange="{POST}"><option>Free<option>Gold</select></label>',
            "Gold",
        ),
    ],
)
def test_a_pinned_field_that_sends_its_change_is_asked_about(
    pin, replay, server, site, body, value
):
    [target] = pin(body)
    waiting = replay(body, Fill(value=value, target=target), approve_all=False)
    assert (waiting.status, site.posts) == ("awaiting_confirmation", [])
    assert server.client.approve(waiting.id, waiting.approval.id).status == "succeeded"
    assert len(site.posts) == 1


def test_filling_is_no_way_to_click_a_button(pin, replay, server, site):
    body = form(
        "<label><input it type=checkbox>News</label>",
        button=f'<button it type=button onclick="{POST}">Go</button>',
    )
    box, button = pin(body)
    waiting = replay(
        body, Fill(value=True, target=box), Fill(value="Go", target=button), approve_all=False
    )
    assert (waiting.status, waiting.current_step, site.posts) == ("awaiting_confirmation", 1, [])
    server.client.cancel(waiting.id)


@pytest.mark.parametrize(
    ("field", "status"),
    [
        ("Key <input it type=password>", "succeeded"),
        ("Shop key <input it>", "succeeded"),
        ("Comment <input it name=password>", "failed"),
    ],
)
def test_a_secret_goes_only_where_it_belongs(pin, replay, field, status):
    body = f"<label>{field}</label>"
    step = Fill(value=Secret("SHOP_KEY"), target=pin(body)[0])
    assert replay(body, step, secrets={"SHOP_KEY": "plum-41"}).status == status

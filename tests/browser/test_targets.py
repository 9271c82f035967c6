"""The resolver: which element a description means."""

import pytest

from tests.support.site import form, on_another_site

# Any element with `data-is` tells the site when it is clicked.
TELLS = """<script>addEventListener("click", (event) => {
    const hit = event.composedPath().find((at) => at.dataset?.is);
    if (hit) fetch("/sent", {method: "POST", body: `is=${hit.dataset.is}`});
})</script>"""
PEOPLE = ["Ann Lee-Park", "Ann Lee", "Joann Lee"]
TABLE = "<table><tr><th>Name<th>" + "".join(
    f"<tr><td>{name}<td><button data-is={n}>Open</button>" for n, name in enumerate(PEOPLE)
)
CARDS = "".join(
    f"<div class=card><div><b>{name}</b></div><div><button data-is={n}>Open</button></div></div>"
    for n, name in enumerate(PEOPLE)
)


@pytest.mark.parametrize(
    ("sentence", "body"),
    [
        ("click Help", "<button data-is=0>Help centre</button><button data-is=1>Help</button>"),
        ("click Help", "<h1 data-is=0>Help</h1><button data-is=1>Help me</button>"),
        ("click Help", "<button data-is=0 hidden>Help</button><button data-is=1>Help</button>"),
        ("click Help", "<button data-is=1 aria-label=Help>?</button>"),
        ("click Help", "<button data-is=1><img alt=Help width=9 height=9></button>"),
        ("click Help", "<span data-is=1 style='cursor:pointer'>HELP</span>"),
        ("click Help", "<i data-is=1 class='icon icon-help' style='padding:9px'></i>"),
        ("click Resume", "<button data-is=1>Résumé</button>"),
        ("click Setings", "<button data-is=1>Settings</button>"),
        ("click log in", "<button data-is=0>Log out</button><button data-is=1>Sign in</button>"),
        ("click the Help link", "<button data-is=0>Help</button><a data-is=1>Help</a>"),
        ("click Copy link", "<a data-is=0>Copy</a><button data-is=1>Copy link</button>"),
        (
            "click Agree",
            "<button data-is=0>Do not agree</button><button data-is=1>I agree</button>",
        ),
        ("click Tab #2", "<a role=tab data-is=1>Tab #2</a><a role=tab data-is=0>Tab #1</a>"),
        ("click the second Open button", TABLE),
        ("click Open in the second row", TABLE),
        ("click Open in the row for Ann Lee", TABLE),
        ("click Open next to Ann Lee", CARDS),
        (
            "click Edit in the Billing section",
            "<h2>Shipping</h2><button data-is=0>Edit</button><h2>Billing</h2>"
            "<button data-is=1>Edit</button><h2>Other</h2><button data-is=2>Edit</button>",
        ),
        (
            "click OK",
            "<button data-is=0>OK</button><dialog id=d><button data-is=1>OK</button></dialog>"
            "<script>d.showModal()</script>",
        ),
        (
            "click the second result",
            "<nav><a>Home</a><a>About</a><a>Jobs</a></nav>"
            + "".join(f"<div><h3><a data-is={n}>Story {n}</a></h3></div>" for n in range(3)),
        ),
        (
            "click Help",
            "<header style='position:fixed;top:0;height:70%;width:100%;background:red'></header>"
            "<p style='margin:2000px 0'><button data-is=1>Help</button>",
        ),
    ],
)
def test_a_description_finds_its_element(act, site, sentence, body):
    act(sentence, TELLS + body)
    assert site.posts == [{"is": "1"}]


@pytest.mark.parametrize(
    "fields",
    [
        "<label for=a>Home town *</label><input id=a name=it>",
        "<input name=other placeholder='Home page'><input name=it placeholder='Home town'>",
        "<span id=a>Home town</span><input name=it aria-labelledby=a>",
        "<table><tr><td>Name<td><input name=other><tr><td>Home town:<td><input name=it></table>",
        "<div><div>Home town</div><div><input name=it></div></div>",
        "<div><input name=it><label>Home town</label></div>",
        "<h2>Work</h2><label>Town <input name=other></label><h2>Home</h2><label>Town <input name=it></label>",
    ],
)
def test_a_field_is_found_by_what_stands_for_its_label(act, site, fields):
    act("type Oslo into Home town and submit", form(fields))
    assert {name: value for name, value in site.posts[0].items() if value} == {"it": "Oslo"}


def test_equal_matches_fail_and_are_listed(refusal, site):
    error = refusal("click Open", TELLS + TABLE)
    assert "3 elements match" in error
    assert all(name in error for name in PEOPLE)
    assert not site.posts


@pytest.mark.parametrize("body", [TABLE, CARDS])
def test_a_row_without_the_element_does_not_borrow_its_neighbours(refusal, site, body):
    lacking = body.replace("<button data-is=1>Open</button>", "")
    assert "There is no" in refusal("click Open in the row for Ann Lee", TELLS + lacking)
    assert not site.posts


def test_closed_shadow_roots_are_seen_through(act, site):
    body = """<x-box></x-box><script>
        const outer = document.querySelector("x-box").attachShadow({mode: "closed"});
        outer.innerHTML = "<div></div>";
        const inner = outer.firstChild.attachShadow({mode: "closed"});
        inner.innerHTML = `<form method=post action=/sent><label>Code <input name=code></label><button>Use</button></form>`;
    </script>"""
    act("type A7 into Code and click Use", body)
    assert site.posts == [{"code": "A7"}]


def test_nested_frames_from_other_sites_are_seen_through(act, site):
    inner = site.page(form("<label>Code <input name=code></label>"))
    middle = on_another_site(site.page(f"<iframe src={inner}></iframe>"))
    hidden = f"<iframe src={inner} style='visibility:hidden'></iframe>"
    act(
        "type A7 into Code and submit",
        f"{hidden}<p style='height:2000px'></p><iframe src={middle} height=300></iframe>",
    )
    assert site.posts == [{"code": "A7"}]


def test_a_scope_can_name_a_frame(act, site):
    inner = on_another_site(site.page(form("<label>Email <input name=inner></label>")))
    body = (
        form("<label>Email <input name=outer></label>")
        + f"<h2>Returns</h2><iframe src={inner}></iframe>"
    )
    act("in the Returns form, type a@b.test into Email and submit", body)
    assert site.posts == [{"inner": "a@b.test"}]


def test_an_element_is_waited_for_and_found_again_after_a_remount(act, site):
    body = """<p id=box>Loading…</p><script>
        setTimeout(() => setInterval(() => box.innerHTML = "<button data-is=1>Go</button>", 15), 300)
    </script>"""
    act("click Go", TELLS + body)
    assert site.posts == [{"is": "1"}]


@pytest.mark.parametrize(
    ("sentence", "row", "button"),
    [
        ("click Open next to api", "api-prod", "Open"),
        ("click Open next to Ann Lee", "Mary Ann Lee", "Open"),
        ("click Unblock", "Ann", "Unlock"),
        ("click Delete", "Ann", "Delete account"),
    ],
)
def test_a_name_that_means_something_else_is_no_match(refusal, site, sentence, row, button):
    assert "There is no" in refusal(
        sentence, f"{TELLS}<li><b>{row}</b> <button data-is=0>{button}</button>"
    )
    assert not site.posts


def test_the_button_of_the_form_just_filled_is_the_one_meant(act, site):
    body = form("<input name=other>") + form(
        "<label>Name <input name=name></label>", button="<button>Save changes</button>"
    )
    act("type Ada into Name and save", body)
    assert site.posts == [{"name": "Ada"}]

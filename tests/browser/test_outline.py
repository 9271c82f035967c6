"""What a model is told of a page, and what it is not."""

import re

import pytest

from taskpilot_api.pages.outline.view import outline_of, shown_lines
from tests.support.outlines import Observer
from tests.support.site import form, on_another_site, table
from tests.support.user_browser import UserBrowser


@pytest.fixture(scope="module")
def observer(playwright, tmp_path_factory):
    browser = UserBrowser(playwright.chromium, tmp_path_factory.mktemp("outline") / "profile")
    observer = Observer(browser)
    yield observer
    observer.close()
    browser.close()


@pytest.fixture
def see(observer, site):
    def see(body):
        observer.browser.tab.goto(site.page(body))
        return observer.frames()

    return see


@pytest.fixture
def lines(see):
    return lambda body: outline_of(see(body), "").text.split("\n")[1:]


def test_a_form_has_a_line_for_each_field(see, site):
    fields = """<label for=e>Email</label><input id=e value=a@b.c required>
        <label>Country <select><option value="">Pick<option selected>France</select></label>
        <label><input type=checkbox checked hidden> News</label>
        <p>Day: <input type=date disabled><input name=role aria-label=Role aria-invalid=true><div class=error>Too short</div>
        <div contenteditable aria-label=Bio><p>Hi <b>there</b></div><label>CV <input type=file hidden></label>"""
    outline = outline_of(see(form(fields + "<input name=action type=hidden>")), "")
    assert outline.text.split("\n")[1:] == [
        '[1] textbox "Email" = "a@b.c" required',
        '[2] dropdown "Country" = "France" options: Pick, France',
        '[3] checkbox "News" ticked',
        '[4] textbox "Day:" date disabled',
        '[5] textbox "Role" invalid',
        "[[alert]] Too short",
        '[6] textbox "Bio" = "Hi there" multiline',
        '[7] file "CV"',
        '[8] button "Save"',
    ]
    assert outline.elements[8].leads_to == f"{site.origin}/sent"
    assert [one.is_field for one in outline.elements.values()] == [True] * 7 + [False]


PROPERTIES = """children id action title style hidden role length firstChild hasAttributes
    nodeType nextSibling previousSibling firstElementChild lastElementChild
    textContent getAttribute getAttributeNames hasAttribute checkVisibility getBoundingClientRect
    querySelector scrollLeft ariaLabel"""


@pytest.mark.parametrize(
    "attributes",
    [
        "class=plain",
        "onclick=void(0) tabindex=0",
        "role=dialog style='position:fixed;overflow:auto;inset:9px'",
        "style='position:relative;color:#fff'",
        "style='opacity:0'",
    ],
)
def test_fields_named_after_a_forms_properties_change_nothing(see, attributes):
    def outlined(prefix):
        fields = "".join(
            f"<label>Part {at} <input name={prefix}{name}></label>"
            for at, name in enumerate(PROPERTIES.split())
        )
        layer = "<i style=position:absolute></i>"
        body = f"<p>Before</p><form action=/go {attributes}>Intro{layer}{fields}<button>Go</button></form>"
        unlabelled = (
            f"<p>Note <input name={prefix}children><input name={prefix}firstChild placeholder=Hi>"
        )
        others = f"<form>{unlabelled}<p>Size <select name={prefix}id><option>S</select></form>"
        others += f"<form><label>Town <input name={prefix}localName></label></form>"
        outline = outline_of(see(f"{body}{others}<p>After"), "")
        return outline.text.split("\n")[1:], [one.leads_to for one in outline.elements.values()]

    text, addresses = outlined("")
    assert (text, addresses) == outlined("plain-")
    assert "After" in text
    assert ("Intro" in "".join(text)) == ("opacity" not in attributes)


def test_ten_fields_take_under_900_characters(see):
    options = "".join(f"<option>Country {n}" for n in range(200))
    fields = "".join(f"<p><label>Delivery detail {n} <input required></label>" for n in range(9))
    outline = outline_of(see(form(f"{fields}<label>Land <select>{options}</select></label>")), "")
    assert len(outline.elements) == 11
    assert len(outline.text) < 900


def test_secrets_stay_in_the_browser(see, observer):
    see("""<input id=a type=password value=sesame1 aria-label=Word><input type=hidden value=sesame2>
        <label>New password <input value=sesame3></label><p><input value=sesame4 aria-label=Key><button>Hide</button>
        <p><input aria-label=Number value="4111 1111 1111 1111"><input autocomplete=one-time-code value=sesame5>
        <label>CVC <input value=sesame6></label><script>document.cookie = "c=sesame7"</script>""")
    observer.browser.tab.evaluate("a.type = 'text'")
    frames = observer.frames()
    assert not re.search("sesame|4111 ", repr(frames))
    outline = outline_of(frames, "")
    assert '[1] textbox "Word" password filled' in outline.text
    fields = [one for one in outline.elements.values() if one.is_field]
    assert [one.is_password for one in fields] == [True] * 3 + [False] * 3


HIDING = [
    "display:none",
    "visibility:hidden",
    "opacity:0.02",
    "filter:opacity(0)",
    "font-size:0",
    "font-size:1px",
    "color:transparent",
    "color:#fefefe",
    "color:#123;background:#123",
    "position:absolute;left:-9999px",
    "position:fixed;top:200vh",
    "position:absolute;clip:rect(0 0 0 0)",
    "clip-path:inset(100%)",
    "width:1px;height:1px;overflow:hidden",
    "height:0;overflow:hidden",
    "transform:scale(0)",
    "text-indent:-9999px",
    "content-visibility:hidden;height:20px",
]


def test_text_that_cannot_be_seen_is_left_out(see):
    hidden = "".join(
        f'<div style="{css}">planted {css}</div><div style="{css}"><p>planted in {css}</div>'
        for css in HIDING
    )
    others = """<details><summary>More</summary>planted</details><button>Go<i style="opacity:0">planted</i></button>
        <label>Name<i style="font-size:0">planted</i><input></label><input style="opacity:0" aria-label=planted>
        <a href=/ aria-label=planted>Home</a><iframe style="opacity:0" srcdoc=planted></iframe>"""
    frames = see(hidden + others)
    assert shown_lines(frames) == ["Prices", "More collapsed", 'Go textbox "Name" Home']


def test_one_hidden_line_among_many_like_it_is_left_out(see):
    odd = "<p style='color:#fff'>planted<p id=odd>planted<p class=odd>planted<p>planted<p>planted"
    styles = (
        "#odd, .odd {font-size:0} p:nth-last-of-type(2) {opacity:0} p:last-of-type {display:none}"
    )
    shown = shown_lines(see(f"<style>{styles}</style><div>{'<p>Plain' * 300}{odd}</div>"))
    assert shown[1:] == ["Plain"] * 300


def test_text_that_only_looks_hidden_to_a_program_is_kept(lines):
    body = """<div style="height:40px;overflow:auto"><p style="margin-top:900px">Scrolled</div>
        <div style="height:0"><p style="float:left">Floated</div>
        <div style="height:0;overflow:hidden"><p style="position:fixed;top:200px">Fixed</div>
        <div style="visibility:hidden"><p style="visibility:visible">Shown again</div>
        <p style="color:#fff;background-image:linear-gradient(red,blue)">On a picture
        <div style="display:contents">Boxless</div><div id=host></div>
        <script>host.attachShadow({mode: "closed"}).innerHTML = "<p>Closed root"</script>"""
    kept = ["Scrolled", "Floated", "Fixed", "Shown again", "On a picture", "Boxless", "Closed root"]
    assert lines(body) == kept


def test_rows_and_cards_keep_their_controls(lines):
    rows = table(["Ann", "", "<button>Edit</button>"], head=["Name", "Note", "Do"])
    card = "<div class=card><h3>{}</h3><p><s>$9</s> $3</p><button>Add</button></div>"
    item = "<ul><li>Milk <button style='opacity:0' aria-label=Delete>×</button></ul>"
    assert lines(rows + card.format("Lamp") + card.format("Rug") + item) == [
        "Name | Note | Do",
        'Ann | | [1] button "Edit"',
        'Lamp | ~~$9~~ $3 | [2] button "Add"',
        'Rug | ~~$9~~ $3 | [3] button "Add"',
        'Milk [4] button "Delete" on-hover',
    ]


def test_widgets_have_roles_and_states(lines):
    body = """<p><span role=tab aria-selected=true>One</span><p><button aria-expanded=false><i class="fa fa-bars"></i></button>
        <div style="cursor:pointer"><b>Open</b> it</div><ul style="cursor:pointer"><li>Red<li>Blue</ul>
        <p><span id=l>Size</span><div role=combobox aria-labelledby=l tabindex=0>Large</div>"""
    assert lines(body) == [
        '[1] tab "One" selected',
        '[2] button "bars" collapsed',
        '[3] clickable "Open it"',
        '[4] clickable "Red"',
        '[5] clickable "Blue"',
        '[6] dropdown "Size" = "Large"',
    ]


SHEET = "position:fixed;inset:0;background:#0008"
BOX = "position:fixed;inset:30%;background:#fff"


@pytest.mark.parametrize(
    "dialog",
    [
        "<dialog id=d><button>Yes</button></dialog><script>d.showModal()</script>",
        f"<div style='{SHEET}'></div><div role=dialog style='{BOX}'><button>Yes</button></div>",
        f"<div style='{SHEET}'><div style='{BOX}'><button>Yes</button></div></div>",
    ],
)
def test_a_modal_dialog_comes_first(lines, dialog):
    assert lines(f"<button>Delete</button>{dialog}") == [
        "[[modal dialog]]",
        '[1] button "Yes"',
        "[[covered by the dialog]]",
        '[2] button "Delete"',
    ]


def test_a_banner_that_only_claims_to_be_modal_covers_nothing(lines):
    banner = "<div role=dialog aria-modal=true style='position:fixed;bottom:0'>Cookies</div>"
    assert lines(f"<p>News{banner}") == ["News", "[[dialog]]", "Cookies"]


def test_a_list_that_opens_above_a_dialog_is_not_covered(lines):
    dialog = f"<div style='{SHEET}'><div role=dialog aria-modal=true style='{BOX}'>Pick</div></div>"
    menu = "<div style='position:absolute;top:50%;left:50%'><p role=option>Red</div>"
    said = lines(f"<p>Behind{dialog}{menu}")
    assert said.index('[1] option "Red"') < said.index("[[covered by the dialog]]")


def test_frames_stand_in_their_place_under_their_true_origin(see, site):
    claim = f"<iframe srcdoc='<base href={site.origin}><button>Inner</button>'></iframe>"
    other = on_another_site(site.page(f"<p>Pay here</p>{claim}"))
    outline = outline_of(see(f"<p>Before</p><iframe height=300 src={other}></iframe><p>After"), "")
    origin = on_another_site(site.origin)
    assert outline.text.split("\n")[1:] == [
        "Before",
        f"[[frame of another origin, {origin}]]",
        "Pay here",
        '[1] button "Inner"',
        "[[page]]",
        "After",
    ]
    assert outline.origins == {site.origin, origin}
    assert outline.elements[1].origin == origin
    assert outline.elements[1].frame_id


def test_a_page_past_the_limit_says_so(see):
    frames = see(
        "<p>Start</p><div id=d></div><script>d.innerHTML = '<i hidden></i>'.repeat(250_000)</script>"
    )
    assert "Start\n[[The page is larger than the limit of 250,000" in outline_of(frames, "").text

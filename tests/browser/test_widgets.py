"""`fill` on widget libraries that the product knows nothing of."""

import subprocess
from pathlib import Path

import pytest

from tests.support.site import form

HERE = Path(__file__).parent
COUNTRIES = "".join(
    f"<option value={code}>{name}"
    for code, name in {"": "", "NG": "Nigeria", "SS": "South Sudan", "SD": "Sudan"}.items()
).replace("value=>", 'value="">')


@pytest.fixture(scope="module")
def page(site, tmp_path_factory):
    out = tmp_path_factory.mktemp("widgets")
    esbuild = HERE.parents[1] / "node_modules/.bin/esbuild"
    options = ["--bundle", "--global-name=lib", "--log-level=error", f"--outdir={out}"]
    subprocess.run([esbuild, HERE / "widgets/index.js", *options], check=True)
    script = site.file("lib.js", (out / "index.js").read_bytes(), Content_Type="text/javascript")
    styles = site.file("lib.css", (out / "index.css").read_bytes(), Content_Type="text/css")

    def page(fields, setup, read=None):
        """`read` is the expression that the form sends as `value`."""
        sends = (
            f"document.forms[0].onformdata = e => e.formData.set('value', {read})" if read else ""
        )
        head = f'<link rel="stylesheet" href="{styles}"><script src="{script}"></script>'
        return f"{head}{form(fields)}<script>{setup};{sends}</script>"

    return page


def test_a_controlled_input_gets_its_state_changed(act, site, page):
    setup = """lib.render(lib.h(() => {
        const [text, set] = lib.useState("old"); window.state = text;
        return lib.h("label", null, "Nickname", lib.h("input", {value: text, onInput: e => set(e.target.value)}));
    }), root)"""
    act("type Wisp into Nickname and click Save", page("<div id=root></div>", setup, "state"))
    assert site.posts == [{"value": "Wisp"}]


@pytest.mark.parametrize(
    ("mask", "hint", "said", "kept"),
    [
        ("+1 (###) ###-####", "", "3035550188", "+1 (303) 555-0188"),
        ("##.##.####", "DD.MM.YYYY", "July 4, 2032", "04.07.2032"),
        ("##/##/####", "mm/dd/yyyy", "4 July 2032", "07/04/2032"),
    ],
)
def test_a_mask_gets_the_value_in_its_own_form(act, site, page, mask, hint, said, kept):
    field = f'<label>Answer <input id=box name=box placeholder="{hint}"></label>'
    act(
        f"set Answer to {said} and click Save",
        page(field, f"new lib.MaskInput(box, {{mask: '{mask}'}})"),
    )
    assert site.posts == [{"box": kept}]


def test_a_mask_that_cuts_the_value_short_is_a_failure(refusal, site, page):
    body = page("<label>Code <input id=box></label>", "new lib.MaskInput(box, {mask: '###'})")
    assert "it shows “123”" in refusal("type 12345 into Code and click Save", body)
    assert not site.posts


@pytest.mark.parametrize("state", ["readonly", ""])
def test_a_calendar_is_turned_to_the_date(act, site, page, state):
    setup = "new lib.AirDatepicker(day, {locale: lib.english.default, startDate: '2032-11-01', dateFormat: 'yyyy-dd-MM'})"
    body = page(f"<label>Arrival <input id=day name=day {state}></label>", setup)
    act("set Arrival to 9 February 2033, then click Save", body)
    assert site.posts == [{"day": "2033-09-02"}]


@pytest.mark.parametrize("searches", ["true", "false"])
def test_a_custom_dropdown_takes_the_exact_option(act, site, page, searches):
    field = f"<label for=land>Country</label><select id=land name=land>{COUNTRIES}</select>"
    setup = f"new lib.SlimSelect({{select: land, settings: {{showSearch: {searches}}}}})"
    act("choose Sudan for Country and click Save", page(field, setup))
    assert site.posts == [{"land": "SD"}]


def test_a_custom_dropdown_lists_its_choices_for_a_missing_one(refusal, page):
    field = f"<label for=land>Country</label><select id=land name=land>{COUNTRIES}</select>"
    error = refusal("choose Niger for Country", page(field, "new lib.SlimSelect({select: land})"))
    assert "no option “Niger”" in error
    assert "“South Sudan”" in error


def test_a_rich_text_editor_has_its_text_replaced(act, site, page):
    setup = """const doc = lib.schema.node("doc", null, [lib.schema.node("paragraph", null, [lib.schema.text("Old")])]);
        const view = new lib.ProseView(notes, {state: lib.EditorState.create({doc})})"""
    body = page("<h4>Notes</h4><div id=notes></div>", setup, "view.state.doc.textContent")
    act('write "<b>Ripe</b> pears, then plums" in the Notes box and click Save', body)
    assert site.posts == [{"value": "<b>Ripe</b> pears, then plums"}]


def test_a_code_editor_keeps_brackets_and_indents(act, site, page):
    setup = "const view = new lib.CodeView({doc: 'old()', parent: code})"
    body = page("<label>Script</label><div id=code></div>", setup, "view.state.doc.toString()")
    act('type "if (a) {\n  b[0];\n}" into the Script editor and click Save', body)
    assert site.posts == [{"value": "if (a) {\r\n  b[0];\r\n}"}]


def test_a_slider_is_moved_by_its_keys(act, site, page):
    setup = "lib.slider(bar, {start: 2, step: 1, range: {min: 0, max: 9}, handleAttributes: [{'aria-label': 'Volume'}]})"
    act(
        "set Volume to 7 and click Save",
        page("<div id=bar></div>", setup, "bar.noUiSlider.get(true)"),
    )
    assert site.posts == [{"value": "7"}]


def test_a_draft_goes_into_an_editors_own_model_above_its_text(errand, model, site, page):
    setup = """const {schema} = lib, signed = schema.text("Ola", [schema.mark("strong")]);
        const doc = schema.node("doc", null, [schema.node("paragraph"), schema.node("paragraph", null, signed)]);
        const view = new lib.ProseView(box, {state: lib.EditorState.create({doc})})"""
    model.script({"reply": "Hello,\nFriday suits us."})
    body = page("<p>Could you come on Friday?</p><div id=box></div>", setup, "view.state.doc")
    assert errand("draft a reply and send it", body, approve_all=True).error is None
    assert site.posts[0]["value"].startswith(
        'doc(paragraph("Hello,"), paragraph("Friday suits us.")'
    )
    assert site.posts[0]["value"].endswith('paragraph(strong("Ola")))')

"""Recording with real mouse and keyboard input."""

import json
import re

from playwright.sync_api import expect

from tests.support.hotel import HOTEL, SHADOWING
from tests.support.program import eventually
from tests.support.recording import record, recorded, replay, reviewed, save, stop
from tests.support.site import form, on_another_site

PASSWORD = "c0rrect h&rse"


def type_in(page, label, text):
    page.get_by_label(label, exact=True).click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type(text)


def assert_lines(lines, *patterns):
    assert len(lines) == len(patterns), lines
    assert all(map(re.match, patterns, lines)), lines


def badge(user):
    return user.popup.evaluate("chrome.action.getBadgeText({})")


def stored(user):
    both = "Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])"
    return json.dumps(user.popup.evaluate(both), ensure_ascii=False)


def test_a_job_across_two_pages_is_replayed_with_new_values(user, site):
    second = site.page(
        form(
            """<label>Plan <select name=plan><option>Free<option>Team<option>Firm</select></label>
            <fieldset><legend>Billing</legend><label><input type=radio name=bill value=m> Monthly</label>
            <label><input type=radio name=bill value=y> Yearly</label></fieldset>
            <label><input type=checkbox name=news> Send news</label>
            <label>Notes <textarea name=notes></textarea></label>""",
            button="<button>Finish</button>",
        )
    )
    first = site.page(
        form("<label>Name <input name=name></label><label>Town <input name=town></label>", second)
    )
    tab = record(user, first)
    type_in(tab, "Name", "Adda")
    for key in ("Backspace", "Backspace", "a", "Tab"):
        tab.keyboard.press(key)
    tab.keyboard.type("Leith\n")
    tab.wait_for_url(second)
    recorded(tab).get_by_label("Plan").focus()
    tab.keyboard.press("ArrowDown")
    tab.get_by_text("Yearly").click()
    tab.get_by_text("Send news").click()
    tab.get_by_label("Notes").click()
    tab.keyboard.type("One\nTwo")
    tab.get_by_role("button", name="Finish").click()
    tab.wait_for_url("**/sent")
    assert len(stop(user)) == 8
    save(user.popup, "add a customer")
    expect(tab.get_by_text("TaskPilot is recording")).to_be_hidden()

    site.posts.clear()
    values = {
        "Ada": "Grace <b>",
        "Leith": "Cork",
        "Team": "Firm",
        "Yearly": "Monthly",
        "One\nTwo": "Hi",
    }
    assert replay(user, first, "add a customer", values) == "Done"
    expect(user.popup.get_by_role("status")).to_contain_text("no tokens")
    assert site.posts == [
        {"name": "Grace <b>", "town": "Cork"},
        {"plan": "Firm", "bill": "m", "news": "on", "notes": "Hi"},
    ]


def test_secrets_are_kept_out_of_fields_addresses_and_later_text(user, site):
    after = site.page(
        """<a id=echo href="#x"></a><label>Hint <input></label>
        <script>echo.textContent = "Keep " + new URLSearchParams(location.search).get("b").toUpperCase()</script>"""
    )
    tab = record(
        user,
        site.page(
            f"""<form action="{after}"><label>Door <input name=b type=password></label>
            <button type=button onclick="form.b.type = 'text'">Show</button>
            <label>Number <input></label><label>Back <input autocomplete=cc-csc></label>
            <label>Your token <input></label>
            <fieldset><legend>Digits</legend>{"<input maxlength=1 size=1 oninput='nextSibling?.focus()'>" * 6}</fieldset>
            <button>Go</button></form>"""
        ),
    )
    tab.get_by_role("button", name="Show").click()
    typed = {
        "Door": PASSWORD,
        "Number": "4111 1111 1111 1111",
        "Back": "737",
        "Your token": "zq-81-xk",
    }
    for label, text in typed.items():
        type_in(tab, label, text)
    tab.locator("[maxlength]").first.click()
    tab.keyboard.type("902817")
    tab.get_by_role("button", name="Go").click()
    tab.wait_for_url(f"{after}?*")
    recorded(tab).get_by_role("link").click()
    type_in(tab, "Hint", f"It is {PASSWORD}!")
    tab.goto(tab.url.replace("#x", "&again"))
    lines = stop(user)
    kept = stored(user).lower()
    for secret in ("c0rrect", "4111 1", "41111111", '"737"', "zq-81", '"902817"'):
        assert secret not in kept
    assert '"prints"' not in kept
    names = [re.search("secret named “(.*?)”", line) for line in lines]
    assert [name[1] for name in names if name] == [
        "door",
        "number",
        "cvc",
        "your-token",
        "one-time-code",
    ]
    assert "“Keep ••••••”" in lines[7]
    user.popup.get_by_label("Name of the job").fill("pay the bill")
    user.popup.get_by_role("button", name="Save", exact=True).click()
    expect(user.popup.get_by_role("alert")).to_contain_text("held a secret")


def test_tabs_frames_history_files_and_dialogs(user, site, tmp_path):
    inner = on_another_site(site.page("<label>Code word <input></label>"))
    other = site.page(
        "<button onclick=\"textContent = confirm('Sure?')\">Archive</button>", title="Other"
    )
    report = site.file("report.csv", b"a,b", Content_Disposition="attachment")
    home = site.page(
        f"""<iframe src="{inner}"></iframe><a href="{other}" target=_blank>More</a>
        <a href="{report}">Report</a> <a href="#two">Route</a>
        <button onclick="pick.click()">Choose</button><input id=pick type=file aria-label=Photo hidden>
        <p ondblclick="textContent = 'Editing'">Title</p><canvas style="border: solid"></canvas>
        <div draggable=true>Card</div><h1>Nothing here</h1>"""
    )
    typed = site.page("<h1>Typed</h1>")
    (photo := tmp_path / "me.png").write_bytes(b"x")
    tab = record(user, home)
    tab.frame_locator("iframe").get_by_label("Code word").click()
    tab.keyboard.type("plum")
    with user.context.expect_page() as opened:
        tab.get_by_role("link", name="More").click()
    opened.value.on("dialog", lambda dialog: dialog.accept())
    recorded(opened.value).get_by_role("button").click()
    tab.bring_to_front()
    with tab.expect_download():
        tab.get_by_role("link", name="Report").click()
    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Choose").click()
    chooser.value.set_files(photo)
    tab.get_by_text("Title").dblclick()
    tab.get_by_text("Nothing here").click()
    tab.evaluate("document.querySelector('p').click()")
    tab.locator("canvas").click()
    tab.get_by_text("Card").drag_to(tab.locator("h1"))
    tab.get_by_role("link", name="Route").click()
    tab.goto(typed)
    tab.go_back(wait_until="commit")
    expect(tab.locator("canvas")).to_be_visible()
    tab.go_forward(wait_until="commit")
    expect(tab.get_by_role("heading", name="Typed")).to_be_visible()
    tab.reload()
    assert_lines(
        stop(user),
        "Fill .*Code word.* plum",
        "Click .*More",
        "Click .*Archive.*, and answer OK",
        "Switch to the previous tab",
        "Download .*Report",
        "Upload the file to .*Photo",
        "Double-click “Title”",
        "What you did on a canvas cannot",
        "Dragging “Card” cannot",
        "Click .*Route",
        f"Go to {typed}",
        "Go back",
        "Go forward",
        "Reload",
    )


def test_a_recording_outlives_the_worker_and_its_tab_and_can_be_edited_or_discarded(user, site):
    page = site.page("<label>Name <input></label><button onclick='append(1)'>Add</button>")
    bystander = user.context.new_page()
    bystander.goto(page)
    user.tab.bring_to_front()
    tab = record(user, page)
    bystander.get_by_role("button").click()
    expect(bystander.get_by_text("TaskPilot is recording")).to_have_count(0)
    user.stop_worker()
    tab.goto(f"{page}?again")
    recorded(tab).get_by_role("button").click()
    type_in(tab, "Name", "Ada")
    user.tab, user.worker = bystander, user.context.service_workers[-1]
    tab.close()

    popup = user.open_popup()
    assert_lines(reviewed(popup), "Go to .*again", "Click .*Add", "Fill .*Name.* Ada")
    expect(popup.get_by_text("stopped when its tab was closed")).to_be_visible()
    popup.get_by_role("button", name="Drop: Click").click()
    popup.reload()
    expect(popup.get_by_role("status")).to_contain_text("2 steps")
    popup.get_by_role("button", name="Discard").click()
    popup.get_by_role("button", name="Discard for good").click()
    expect(popup.get_by_role("textbox", name="Command")).to_be_visible()
    eventually(lambda: badge(user) == "")
    assert "Ada" not in stored(user)


def test_it_stops_at_its_limit_and_says_so(user, site):
    tab = record(user, site.page("<h1>Still</h1>"))
    user.open_popup()
    eventually(lambda: badge(user) == "REC")
    user.popup.evaluate("chrome.alarms.create('recording', {when: Date.now()})")
    expect(tab.get_by_text("stopped at its limit of 60 minutes")).to_be_visible()
    expect(user.popup.get_by_text("Nothing was recorded")).to_be_visible()


def dropdown(name, on_choice):
    items = "".join(f"<li><a href=#>{one}</a>" for one in ("Small", "Large"))
    return f"""<div><button type=button class=dropdown-toggle aria-expanded=false
        onclick="ariaExpanded = !(nextElementSibling.hidden ^= 1)">{name}</button><ul hidden
        style="position:absolute;background:white" onclick="const button = previousElementSibling,
        text = event.target.textContent; button.click(); {on_choice}">{items}</ul></div>"""


def test_a_button_that_shows_its_choice_is_a_field_and_a_menu_is_not(user, site):
    fields = [
        "<input type=hidden id=cup name=cup><input type=hidden id=lid name=lid><label>Cup</label>",
        dropdown("Pick", "cup.value = button.textContent = text"),
        dropdown("Any lid", "lid.value = text; button.textContent = 'Lid: ' + text"),
        dropdown("Help", "hint.append(text)"),
    ]
    url = site.page(form("".join(fields) + "<p id=hint>"))
    tab = record(user, url)
    for button, item in (("Pick", "Large"), ("Any lid", "Small"), ("Help", "Small")):
        tab.get_by_role("button", name=button).click()
        tab.get_by_role("link", name=item).click()
    tab.get_by_role("button", name="Save").click()
    tab.wait_for_url("**/sent")
    assert_lines(stop(user), "Set the “Cup”", "Set the “Any lid”", *["Click"] * 3)
    save(user.popup, "order a coffee")
    site.posts.clear()
    assert replay(user, url, "order a coffee", {"Large": "Small", "Small": "Large"}) == "Done"
    assert site.posts == [{"cup": "Small", "lid": "Large"}]


def test_an_editor_that_is_a_frames_body_is_filled_again(user, site):
    editor = site.page("<body contenteditable aria-label=Editor style=height:100px>")
    send = "e => e.formData.set('letter', frames[0].document.body.innerText.trim())"
    url = site.page(
        form(
            f"<label for=a>Letter</label><textarea id=a hidden></textarea><iframe src={editor}></iframe>"
        )
        + f"<script>document.forms[0].onformdata = {send}</script>"
    )
    tab = record(user, url)
    tab.frame_locator("iframe").locator("body").click()
    tab.keyboard.type("Dear Ada")
    tab.get_by_role("button", name="Save").click()
    tab.wait_for_url("**/sent")
    assert_lines(stop(user), "Fill the “Letter”", "Click the “Save” button$")
    save(user.popup, "pen a letter")
    site.posts.clear()
    assert replay(user, url, "pen a letter", {"Dear Ada": "Dear Bo"}) == "Done"
    assert site.posts == [{"letter": "Dear Bo"}]


def test_fields_that_shadow_their_forms_properties_are_recorded(user, site):
    url = site.page(HOTEL)
    tab = record(user, url)
    for name in SHADOWING:
        type_in(tab, f"Guest {name}", f"old {name}")
    tab.get_by_role("button", name="Book").click()
    tab.wait_for_url("**/sent")
    assert len(stop(user)) == len(SHADOWING) + 1
    save(user.popup, "book a stay")
    site.posts.clear()
    values = {f"old {name}": f"new {name}" for name in SHADOWING}
    assert replay(user, url, "book a stay", values) == "Done"
    assert site.posts == [{name: f"new {name}" for name in SHADOWING} | {"submit": ""}]

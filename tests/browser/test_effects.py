"""What stands in a gesture's way, and what must come of it."""

import pytest

from tests.support.site import form, on_another_site

POST = "fetch('/sent', {method: 'POST', body: 'sent=1'})"
NAME = "<label>Name <input name=name></label>"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f'<button disabled onclick="{POST}">Go</button>', "is disabled"),
        (
            f'<button onclick="{POST}">Go</button><div role=dialog aria-label="Cookie choices" '
            'style="position:fixed;inset:0"></div>',
            "covered by a dialog, “Cookie choices”",
        ),
        (
            "<button>Go</button><p id=t>0</p><script>setInterval(() => t.textContent = Date.now(), 300)</script>",
            "changed nothing",
        ),
    ],
)
def test_a_click_that_cannot_work_fails_and_says_why(refusal, site, body, cause):
    assert cause in refusal("click Go", body)
    assert not site.posts


def test_a_click_waits_until_it_can_be_made(act, site):
    body = f"""<button id=go disabled onclick="{POST}">Go</button><div id=veil style="position:fixed;inset:0"></div>
        <script>setTimeout(() => go.disabled = false, 150); setTimeout(() => veil.remove(), 300)</script>"""
    act("click Go", body)
    assert len(site.posts) == 1


def test_a_click_waits_for_its_element_to_come_to_rest(act, site):
    tell = "fetch('/sent', {method: 'POST', body: 'moving=' + getAnimations().length})"
    style = (
        "<style>@keyframes in { from { translate: 300px } } button { animation: in .5s }</style>"
    )
    act("click Go", f'{style}<button onclick="{tell}">Go</button>')
    assert site.posts == [{"moving": "0"}]


def test_the_browsers_own_validation_is_the_failure(refusal, site):
    error = refusal("click Save", form("<label>Town <input required></label>"))
    assert "Town: Please fill out this field" in error


@pytest.mark.parametrize(
    "reaction",
    [
        "note.className = 'field-error'; note.textContent = 'Pick a longer name'",
        "note.role = 'alert'; note.textContent = 'Pick a longer name: that is too short'",
        "note.textContent = 'Pick a longer name'; this[0].ariaInvalid = true",
        "note.textContent = 'Checking…'; setTimeout(() => note.textContent = 'Could not save. Pick a longer name', 400)",
        "alert('Invalid. Pick a longer name')",
    ],
)
def test_a_pages_own_validation_is_the_failure(refusal, reaction):
    body = f"""<form onsubmit="event.preventDefault(); {reaction}">
        <label>Name <input aria-describedby=note></label><p id=note></p><button>Save</button></form>"""
    assert "Pick a longer name" in refusal("type Al into Name and click Save", body)


def test_good_news_in_an_alert_is_no_failure(act):
    body = "<p id=note role=alert></p><button onclick=\"note.textContent = 'Saved with no errors'\">Save</button>"
    assert "Saved with no errors" in act("click Save", body).steps[0].results[0].summary


def test_a_form_that_comes_back_with_a_message_has_failed(refusal, site):
    back = site.page("<p class=errorlist>That name is taken</p>" + form(NAME))
    assert "That name is taken" in refusal("type Al into Name and submit", form(NAME, back))


@pytest.mark.parametrize("by_script", [False, True])
def test_an_http_error_in_answer_is_a_failure(refusal, site, by_script):
    broken = site.page("Oh dear", status=500, delay=0.2)
    scripted = f"<button onclick=\"textContent = 'Liked'; fetch('{broken}', {{method: 'POST'}})\">Like</button>"
    body = scripted if by_script else form("", broken, "<button>Like</button>")
    assert "HTTP 500" in refusal("click Like", body)


def test_the_next_step_sees_what_a_click_fetched(act, site):
    rows = site.page("<table><tr><th>A<th>B<tr><td>new<td>1<tr><td>new<td>2</table>", delay=0.3)
    body = f"""<div id=box><table><tr><th>A<th>B<tr><td>old<td>1<tr><td>old<td>2</table></div>
        <button onclick="className = 'on'; fetch('{rows}').then(r => r.text()).then(t => box.innerHTML = t)">More</button>"""
    assert act("click More, then get the table", body).result.rows[0][0] == "new"


def test_enter_submits_a_search(run, site):
    results = site.page("Results")
    done = run('search for "red kite"', f"<form action={results}><input type=search name=q></form>")
    assert (done.status, done.final_url) == ("succeeded", f"{results}?q=red+kite")


def test_tab_moves_the_cursor_and_escape_closes_a_dialog(act, site):
    body = "<dialog id=d>Hello</dialog><script>d.showModal()</script>" + form(
        NAME + "<input name=next>"
    )
    act('press Escape, type Al into Name, press Tab, type "Bo" and press Enter', body)
    assert site.posts == [{"name": "Al", "next": "Bo"}]


def test_a_hover_opens_a_scripted_menu(act, site):
    body = f'<div onmouseenter="menu.hidden = false"><a>Shop</a><p id=menu hidden><button onclick="{POST}">Hats</button></div>'
    act("hover over Shop and click Hats", body)
    assert len(site.posts) == 1


def test_a_hover_that_only_css_answers_says_so(refusal):
    body = "<style>p { display: none } a:hover + p { display: block }</style><a>Shop</a><p>Hats"
    assert "needs a real mouse" in refusal("hover over Shop", body)


def test_a_wait_ends_when_the_text_comes_or_goes(act, site):
    body = """<p id=state>Working</p><button onclick="fetch('/sent', {method: 'POST', body: 'state=' + state.textContent})">Go</button>
        <script>setTimeout(() => state.textContent = "All done here", 400)</script>"""
    act("wait until Working disappears, wait until All done appears, then click Go", body)
    assert site.posts == [{"state": "All done here"}]


@pytest.mark.parametrize(
    ("sentence", "asks", "answer"),
    [
        ("click Go", "confirm('Sure?')", "true"),
        ("click Go and dismiss the dialog", "confirm('Sure?')", "false"),
        ('click Go and answer the prompt with "Ada"', "prompt('Who?')", "Ada"),
        ("click Go", "(alert('Hello'), 'seen')", "seen"),
    ],
)
def test_a_native_dialog_is_answered(act, site, sentence, asks, answer):
    act(
        sentence,
        f"<button onclick=\"fetch('/sent', {{method: 'POST', body: 'answer=' + {asks}}})\">Go</button>",
    )
    assert site.posts == [{"answer": answer}]


def test_a_dialog_as_the_page_loads_holds_nothing_up(act, site):
    act("click Go", f'<script>alert("Welcome")</script><button onclick="{POST}">Go</button>')
    assert len(site.posts) == 1


def test_a_message_shown_as_the_field_was_left_still_stops_the_form(refusal):
    body = """<form onsubmit="event.preventDefault(); className = 'tried'">
        <label>Name <input onblur="note.textContent = 'Too short'"></label>
        <p id=note class=error></p><button>Save</button></form>"""
    assert "Too short" in refusal("type Al into Name and click Save", body)


def test_a_dialog_that_objects_to_a_value_is_the_failure(refusal):
    body = "<label>Age <input onchange=\"alert('Age must be a number')\"></label>"
    assert "must be a number" in refusal("type ten into Age", body)


def test_a_change_that_comes_late_counts_and_a_ticker_does_not(act, refusal):
    ticker = (
        "<p id=t>a</p><script>setInterval(() => t.className = t.textContent += 'a', 900)</script>"
    )
    assert "changed nothing" in refusal("click Go", f"{ticker}<button>Go</button>")
    act(
        "click Go",
        f"{ticker}<button onclick=\"setTimeout(() => this.after('Gone'), 400)\">Go</button>",
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("<p>Incorrect username or password</p>" + form(NAME), "Incorrect username"),
        ("<h1>Payment failed</h1>", "Payment failed"),
        ("<h1>Welcome back</h1>" + form("<input type=password>"), "Welcome back"),
    ],
)
def test_a_form_that_leads_to_a_refusal_has_failed(refusal, site, answer, cause):
    assert cause in refusal("type Al into Name and submit", form(NAME, site.page(answer)))


def test_a_debounced_filter_is_waited_for(act, site):
    rows = "".join(
        f"<li>{name} <button onclick=\"fetch('/sent', {{method: 'POST', body: 'to={name}'}})\">Open</button>"
        for name in ("Ann", "Zoe")
    )
    body = f'<label>Filter <input oninput="setTimeout(() => people.firstChild.remove(), 400)"></label><ul id=people>{rows}</ul>'
    act("type Zoe into Filter and click the first Open button", body)
    assert site.posts == [{"to": "Zoe"}]


def test_a_save_that_a_field_makes_by_itself_is_checked(refusal, site):
    save = f"setTimeout(() => fetch('{site.page('', status=500)}', {{method: 'POST'}}), 300)"
    assert "HTTP 500" in refusal(
        "type Al into Name", f'<label>Name <input oninput="{save}"></label>'
    )


def test_a_click_that_changes_only_a_value_has_an_effect(act, site):
    act(
        "click + and submit",
        form("<input name=n value=1><button type=button onclick=n.value++>+</button>"),
    )
    assert site.posts == [{"n": "2"}]


def test_an_open_section_is_not_closed_by_expanding_it(act, site):
    act(
        "expand Delivery, type Al into Name and submit",
        form(f"<details open><summary>Delivery</summary>{NAME}</details>"),
    )
    assert site.posts == [{"name": "Al"}]


def test_a_pages_own_dialog_is_accepted_too(act, site):
    body = f'<button onclick=ask.showModal()>Tidy</button><dialog id=ask>Sure? <button>No</button><button onclick="{POST}">Yes</button></dialog>'
    act("click Tidy and accept the dialog", body)
    assert len(site.posts) == 1


# The page is kept busy once its form has left, so the next one comes before it has another turn.
BUSY_AS_IT_LEAVES = """<script>navigation.onnavigate = () => scheduler.postTask(() => {
    for (const end = Date.now() + 1500; Date.now() < end; );
}, { priority: "user-blocking" })</script>"""


@pytest.mark.parametrize("command", ["click Save", "type Ada in Name and press Enter"])
def test_a_page_that_goes_before_it_answers_is_judged_by_the_next(act, refusal, site, command):
    def body(action):
        return form(NAME, on_another_site(action)) + BUSY_AS_IT_LEAVES

    act(command, body(f"{site.origin}/sent"))
    assert len(site.posts) == 1
    assert "HTTP 500" in refusal(command, body(site.page("", status=500)))
    assert len(site.posts) == 2

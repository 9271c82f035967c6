from taskpilot import RunRequest
from taskpilot.actions import Summarize
from taskpilot.plan import ActionPlan
from tests.support.site import on_another_site


def paragraph(topic):
    return f"The ferry to {topic} leaves from the old quay twice a day, " * 5 + "weather allowing."


def chunk(*topics):
    return (
        f"<div><div class=body>{''.join(f'<p>{paragraph(one)}</p>' for one in topics)}</div></div>"
    )


def test_the_main_text_is_the_whole_article_without_its_surroundings(run):
    body = (
        "<nav><a href=/a>Home</a> <a href=/b>News</a></nav>"
        f"<article>{chunk('Arran', 'Bute')}<div class=ad>Buy now</div>"
        "<p>Related: <a href=/c>Ten other islands that you must see</a></p>"
        f"{chunk('Coll', 'Eigg')}<p hidden>{paragraph('Nowhere')}</p></article>"
        "<footer>All rights reserved</footer>"
    )
    text = run("get the main text", body).result.text
    assert text.splitlines() == [paragraph(topic) for topic in ("Arran", "Bute", "Coll", "Eigg")]


def test_an_article_is_saved_as_markdown(server, run):
    body = (
        f"<article><h1>Ferries</h1><p>{paragraph('<b>Arran</b>')} &lt;img src=x&gt;</p></article>"
    )
    markdown = server.client.download(run("save this as markdown", body).files[0]).decode()
    assert markdown.startswith("# Ferries\n\nThe ferry to **Arran** leaves")
    assert "\\<img" in markdown


def test_text_inside_a_frame_or_a_very_short_page_is_read(run, site):
    framed = f"<iframe src={site.page(chunk('Arran', 'Bute'))}></iframe>"
    assert paragraph("Bute") in run("read this page", framed).result.text
    assert run("read this page", "Closed today.").result.text == "Closed today."
    assert run("read this page", "").error == "There is no text on this page."


def test_all_the_text_is_what_is_shown_and_no_forms_values(run):
    body = (
        f"<nav>Menu</nav><p>{paragraph('Arran')}</p><p style=visibility:hidden>Unseen</p>"
        "<input type=password value=hunter2><textarea>Draft</textarea>"
        "<x-tag><template shadowrootmode=open>In <slot></slot></template>shadow</x-tag>"
    )
    assert run("get all the text", body).result.text == f"Menu\n{paragraph('Arran')}\nIn shadow"


def test_contacts_come_from_text_and_links_but_not_from_hidden_traps(run):
    body = (
        "<table><tr><td>kim@example.org<td>Sales</table><p>lee<b>@</b>example.org</p>"
        "<a href=mailto:press@example.org>Press</a><a hidden href=mailto:trap@example.org>x</a>"
        "<a href=tel:+12025550143>Call</a>"
    )
    assert run("get emails and phone numbers", body).result.rows == [
        ["emails", "kim@example.org", ""],
        ["emails", "lee@example.org", ""],
        ["emails", "press@example.org", ""],
        ["phones", "+12025550143", "+12025550143"],
    ]


def test_links_are_absolute_listed_once_and_can_be_narrowed(run, site):
    advert = on_another_site(site.page("<a href=/buy>Buy</a>"))
    body = (
        "<a href=/a><img alt=Logo></a><a href=/a>Again</a><a href=#top>Top</a>"
        "<a href=javascript:void(0)>Menu</a><a href=https://example.com/x>Out</a>"
        f"<iframe src={advert}></iframe>"
    )
    inner, outer = [f"{site.origin}/a", "Logo"], ["https://example.com/x", "Out"]
    assert run("get all links", body).result.rows == [inner, outer]
    assert run("get the internal links", body).result.rows == [inner]
    assert run("get the external links", body).result.rows == [outer]


def test_images_include_lazy_ones_but_not_trackers(run, site):
    body = (
        "<img src=/a.png alt=Pot width=40 height=30><img src=/t.gif width=1 height=1>"
        "<img src=data:, data-src=/lazy.png>"
    )
    assert run("get the images", body).result.rows == [
        [f"{site.origin}/a.png", "Pot", "40", "30"],
        [f"{site.origin}/lazy.png", "", "", ""],
    ]


def test_metadata_leaves_session_secrets_in_the_browser(run):
    head = (
        "<meta name=description content=Teas><meta property=og:type content=website>"
        "<meta name=csrf-token content=secret>"
    )
    fields = dict(run("get the metadata", head).result.rows)
    assert fields.keys() == {"title", "url", "description", "og:type"}
    assert run("get the open graph tags", head).result.rows == [["og:type", "website"]]


def test_a_page_that_is_busy_fetching_is_not_read_half_done(run, site):
    data = site.page("kim@example.org", delay=4)
    script = f"fetch('{data}').then(r => r.text()).then(html => box.innerHTML = html)"
    body = f"<main id=box>Loading…</main><footer>web@example.org</footer><script>{script}</script>"
    assert run("get every email", body).result.rows == [["kim@example.org"], ["web@example.org"]]


def test_a_manual_keeps_its_sections_warnings_and_code(run):
    sections = "".join(
        f"<section id={name.lower()}><h2>{name}</h2><p>{paragraph(name)}</p></section>"
        for name in ("Usage", "Cookies", "Comments")
    )
    code = "<ol start=3><li>Stop the server.<li>Copy the folder.</ol>"
    code += "<pre><div>one()</div><div>  two()</div></pre>"
    body = f"<main><h1>Guide</h1>{sections}<aside class=warning>Back up first.</aside>{code}</main>"
    text = run("read this page", body).result.text
    assert "3. Stop the server.\n4. Copy the folder." in text
    for part in (paragraph("Cookies"), paragraph("Comments"), "Back up first.", "one()\n  two()"):
        assert part in text


def test_a_file_that_is_not_a_page_is_named_as_such(server, site):
    url = site.page("", headers={"Content-Type": "application/pdf"})
    assert "(PDF)" in server.client.run(RunRequest(command="read this page", url=url)).error


def test_a_summary_is_labelled_and_holds_only_the_pages_prose(server, site):
    def summarize(body, **options):
        plan = ActionPlan((Summarize(**options),))
        return server.client.run(RunRequest(plan=plan, url=site.page(body)))

    lead = "The island will get a new electric ferry in May."
    fares = "Fares are to stay as they are for two more years."
    body = (
        "<nav>Find every timetable and fare on our other pages.</nav>"
        f"<article><h1>The island is to get its ferry at last.</h1><p>{lead}\n{fares}</p>"
        "<p class=caption>The old boat lies at the quay in winter.</p>"
        "<pre>Print the tickets before you sail.</pre></article>"
    )
    label = "Extractive summary (sentences taken from the page):"
    assert summarize(body).result.text.splitlines() == [label, lead, fares]
    assert summarize(body, sentences=1, bullets=True).result.text == f"{label}\n• {lead}"


def test_the_text_follows_the_pages_layout(run):
    body = (
        "<h1>Fares</h1><div><span style=display:inline-block>adult</span>single</div>"
        "<div style=white-space:pre-wrap>One\nTwo</div><div>Three\nfour</div>"
        "<div style=position:fixed>Chat to us</div>"
    )
    assert run("read this page", body).result.text == "Fares\nadult single\nOne\nTwo\nThree four"


def test_text_below_hundreds_of_unclosed_tags_is_read(run):
    body = "".join(f"<div><font>Line {number}" for number in range(200))
    assert run("read this page", body).result.text.splitlines() == [f"Line {n}" for n in range(200)]

import struct
import threading

import pytest

from taskpilot import ActionPlan, RunRequest
from taskpilot.actions import Screenshot
from taskpilot.runs import Attachment
from tests.support.program import eventually
from tests.support.site import form

NOTE = Attachment("note.txt", "text/plain", "Crème".encode())
TELL = "async function tell([file]) { fetch('/sent', {method: 'POST', body: new URLSearchParams({[file.name]: await file.text()})}) }"


def test_back_and_forward_follow_the_history(act, site):
    second = site.page("Second")
    done = act("click Onward, go back, then go forward", f"<a href={second}>Onward</a>")
    assert [step.results[0].summary.split()[-1] for step in done.steps] == [
        second,
        done.url,
        second,
    ]


def test_there_is_no_going_back_from_the_first_page(refusal):
    assert "no page to go back to" in refusal("go back", "First")


def test_a_reload_asks_for_the_page_again(act, site):
    assert site.requests.count(act("refresh the page", "Hello").url) == 2


@pytest.mark.parametrize(
    "opener",
    ["<a href={} target=_blank>Terms</a>", "<button onclick=\"window.open('{}')\">Terms</button>"],
)
def test_the_run_follows_a_new_tab_and_comes_back(act, site, opener):
    terms = site.page("<a href=/else>Inside</a>", title="Terms")
    done = act("click Terms, get the links, then close the tab", opener.format(terms))
    assert (done.result.rows[0][1], done.final_url) == ("Inside", done.url)


def test_a_tab_is_switched_to_by_its_title(act, site):
    other = site.page("Other", title="Weather")
    done = act(f"open {other} in a new tab, then switch to the Prices tab", "First")
    assert done.final_url == done.url


def test_a_runs_only_tab_is_not_closed(refusal):
    assert "only tab" in refusal("close the tab", "First")


@pytest.mark.parametrize(
    "taker",
    [
        "<label>Photo <input type=file></label><label for=a>Notes</label><input id=a type=file hidden onchange=tell(files)>",
        "<div ondragover='return false' ondrop='tell(event.dataTransfer.files); return false'>Drop your notes here</div>",
    ],
)
def test_a_file_is_given_to_an_input_or_a_drop_zone(act, site, taker):
    act("upload the attached file to Notes", f"<script>{TELL}</script>{taker}", attachments=[NOTE])
    assert site.posts == [{"note.txt": "Crème"}]


def test_a_file_of_the_wrong_kind_is_refused(refusal):
    body = "<input type=file accept=image/*>"
    assert "takes image/*" in refusal("upload the attached file", body, attachments=[NOTE])
    assert "--attach" in refusal("upload the attached file", body)


def test_a_download_is_found_by_its_row_and_ends_with_the_file(act, server, site):
    links = {
        month: site.file("bill.pdf", month.encode(), Content_Type="application/pdf")
        for month in ("May", "June")
    }
    rows = "".join(
        f"<tr><td>{month} bill<td><a href={url}>Download</a>" for month, url in links.items()
    )
    [file] = act("download the June bill", f"<table>{rows}</table>").files
    assert (file.name, server.client.download(file)) == ("bill.pdf", b"June")


def test_every_file_of_a_kind_is_downloaded(act, site):
    links = "".join(
        f"<a href={site.file(name, b'x', Content_Type='application/octet-stream')}>{name}</a> "
        for name in ("a.pdf", "b.zip", "c.pdf")
    )
    assert [file.name for file in act("download all the PDFs", links).files] == ["a.pdf", "c.pdf"]


def test_a_click_that_starts_a_download_keeps_the_file_under_a_safe_name(act, site):
    url = site.file("get", b"1,2", Content_Disposition='attachment; filename="../../con.csv"')
    [file] = act("click Report", f"<a href={url}>Report</a>").files
    assert file.size == 3
    assert "/" not in file.name
    assert not file.name.startswith(".")


def test_a_missing_file_is_no_download(refusal):
    assert "did not save" in refusal("download the Guide", "<a href=/gone.pdf>Guide</a>")


def test_a_full_page_screenshot_is_as_tall_as_the_page(server, site):
    url = site.page("<body style='margin:0'><div style='height:1900px'>Tall</div>")
    done = server.client.run(RunRequest(plan=ActionPlan((Screenshot(full_page=True),)), url=url))
    assert struct.unpack(">I", server.client.download(done.files[0])[20:24]) == (1900,)


def test_a_run_goes_on_in_a_background_tab(server, site, act):
    """Another run's tab comes to the front while this one waits for its page."""
    held = threading.Event()
    fields = (
        "<label>Name <input name=name></label><label><input type=checkbox name=ok> Agree</label>"
    )
    url = site.page(
        f"<form method=post action=/sent>{fields}<input type=hidden name=hidden><button onclick='form.hidden.value = document.hidden'>Go</button></form>",
        delay=held,
    )
    command = "type Ada into Name, tick Agree and click Go"
    behind = server.client.run(RunRequest(command=command, url=url, approve_all=True), wait=False)
    eventually(lambda: url in site.requests)
    front = server.client.run(
        RunRequest(command="wait 30 seconds", url=site.page("Front")), wait=False
    )
    eventually(lambda: server.client.get(front.id).tab_id)
    held.set()
    assert server.client.get(behind.id, wait=True).status == "succeeded"
    server.client.cancel(front.id)
    assert site.posts == [{"name": "Ada", "ok": "on", "hidden": "true"}]


def test_a_reload_does_not_send_a_form_again(run, site):
    run("click Save, then reload the page", form("<input name=a>"), approve_all=True)
    assert len(site.posts) == 1

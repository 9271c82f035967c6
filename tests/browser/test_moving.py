import socket
import struct
import threading
import time

import pytest

from taskpilot import RunRequest
from tests.support.site import PRICES, on_another_site

TALL = "<div style=height:5000px></div>"


def read_table_at(server, url):
    return server.client.run(RunRequest(command="get the table", url=url))


def test_an_address_that_cannot_be_reached_says_why(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/"
        error = read_table_at(server, url).error
    assert error == f"{url} could not be opened: the connection was refused."


def test_an_error_page_is_not_mistaken_for_the_page(server, site):
    assert "answered with HTTP 404" in read_table_at(server, site.page(PRICES, status=404)).error
    assert "no page" in read_table_at(server, site.page("", status=204)).error
    onward = {"Location": site.page("", status=204)}
    assert "no page" in read_table_at(server, site.page("", status=302, headers=onward)).error


@pytest.mark.parametrize("how", ["header", "script", "late script", "meta"])
def test_a_redirect_is_followed_to_its_end(server, site, how):
    target = on_another_site(site.page(PRICES))
    start = {
        "header": site.page("", status=302, headers={"Location": target}),
        "script": site.page(f"<script>location = '{target}'</script>"),
        "late script": site.page(f"<script>setTimeout(() => location = '{target}', 300)</script>"),
        "meta": site.page(f"<meta http-equiv=refresh content='0;{target}'>"),
    }[how]
    done = read_table_at(server, start)
    assert (done.status, done.final_url) == ("succeeded", target)


def test_an_image_that_never_loads_does_not_hang_the_run(server, site):
    stuck = site.page("", delay=threading.Event())
    assert read_table_at(server, site.page(f"{PRICES}<img src={stuck}>")).status == "succeeded"


def test_going_to_a_fragment_or_the_same_page_again_finishes(server, site):
    url = site.page(PRICES)
    command = f"go to {url}, go to {url}#end, go to {url}#end, go to {url} and get the table"
    done = server.client.run(RunRequest(command=command, url=url, approve_all=True))
    assert (done.status, done.final_url) == ("succeeded", url)


def test_scrolling_moves_the_page_and_what_it_loads_is_read(run):
    lazy = "<script>onscroll = () => document.body.append(' late@example.com ')</script>"
    done = run("scroll down 300 pixels and get every email", TALL + lazy)
    assert done.steps[0].results[0].summary == "Moved 300 pixels"
    assert done.result.rows == [["late@example.com"]]


def test_an_apps_main_panel_is_scrolled_when_the_document_cannot_be(run):
    body = f"<main style=height:400px;overflow:auto>{TALL}</main>"
    assert run("scroll to the bottom", body).steps[0].results[0].summary == "Moved 4,600 pixels"


def test_a_scroll_that_moves_nothing_fails_unless_its_goal_is_met(run):
    assert "already at the top" in run("scroll up", TALL).error
    assert "fits its window" in run("scroll down", "Short").error
    assert run("scroll to the top", TALL).status == "succeeded"


def test_screenshots_at_the_same_time_each_show_their_own_tab(server, site):
    pages = [site.page(f"<body style=background:{colour}>") for colour in ("red", "blue", "red")]
    started = [
        server.client.run(RunRequest(command="take a screenshot", url=url), wait=False)
        for url in pages
    ]
    files = [server.client.get(one.id, wait=True).files[0] for one in started]
    red, blue, red_again = map(server.client.download, files)
    assert red == red_again != blue
    assert struct.unpack(">4xI", red[12:20]) == (1280,)


def test_each_run_has_a_fresh_tab(server, site):
    count = (
        "sessionStorage.n = Number(sessionStorage.n ?? 0) + 1; document.title = sessionStorage.n"
    )
    request = RunRequest(command="get the page title", url=site.page(f"<script>{count}</script>"))
    for pause in (0, 0.5, 0):
        assert server.client.run(request).result.rows == [["title", "1"]]
        time.sleep(pause)

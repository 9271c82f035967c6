import threading

import psutil
import pytest

from taskpilot import RunRequest
from tests.support.lists import linked, rows
from tests.support.program import eventually
from tests.support.site import PRICES, PRICES_CSV


def test_results_and_waiting_runs_outlive_a_killed_server(start_server, site):
    first = start_server()
    done = first.client.run(RunRequest(command="export the table", url=site.page(PRICES)))
    command = f"get the table from {site.page(PRICES)}"
    waiting = first.client.run(RunRequest(command=command, url=site.page("")))
    slow = site.page("", delay=threading.Event())
    running = first.client.run(RunRequest(command="get the table", url=slow), wait=False)
    eventually(lambda: slow in site.requests)
    (browser,) = psutil.Process(first.process.pid).children()
    first.process.kill()
    eventually(lambda: not browser.is_running() or browser.status() == psutil.STATUS_ZOMBIE)

    client = start_server().client
    assert client.get(done.id) == done
    assert client.download(done.files[0]) == PRICES_CSV
    assert client.get(running.id).error == "The server stopped during the run."
    assert client.approve(waiting.id, waiting.approval.id).result == done.result


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_a_browser_that_has_gone_is_started_again(start_server, site, how):
    server = start_server()
    request = RunRequest(command="get the table", url=site.page(PRICES))
    assert server.client.run(request).error is None
    (browser,) = psutil.Process(server.process.pid).children()
    getattr(browser, how)()
    eventually(lambda: browser.status() == psutil.STATUS_ZOMBIE)
    assert server.client.run(request).error is None


def test_rows_read_before_the_server_was_killed_are_kept(start_server, site):
    server, held = start_server(), threading.Event()
    url = site.pages(*linked(3, 3), last={"delay": held})[0]
    run = server.client.run(RunRequest(command="get the table from all pages", url=url), wait=False)
    eventually(lambda: server.client.get(run.id).result)
    server.process.kill()
    server.process.wait()
    held.set()
    ended = start_server().client.get(run.id)
    assert (ended.status, ended.result.rows) == ("failed", rows(3))

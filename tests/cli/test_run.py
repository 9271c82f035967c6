import json
import os
import pty
import shutil
import signal
import sys
import threading
from pathlib import Path

import psutil
import pytest

from taskpilot import RunRequest
from taskpilot_cli.browser_launch import EXTENSION
from tests.support.program import TASKPILOT, Server, eventually
from tests.support.site import PRICES, PRICES_CSV, form, table


def left_running(folder):
    return [
        process
        for process in psutil.process_iter(["environ", "status"])
        if (process.info["environ"] or {}).get("TASKPILOT_HOME") == str(folder / "home")
        and "crashpad" not in process.name()
    ]


def test_the_report_follows_the_contract_and_nothing_is_left_running(taskpilot, site, tmp_path):
    url = site.page(PRICES)
    done = taskpilot("run", "export the table to CSV", "--url", url, "--json")
    report = json.loads(done.stdout)
    (file,) = map(Path, report.pop("files"))
    assert report.pop("duration_ms") > 0
    assert report == {
        "url": url,
        "status": "succeeded",
        "planned_by": "rules",
        "tokens": 0,
        "cost": 0,
        "memory_note": None,
        "data": None,
        "final_url": url,
        "result": {"columns": ["Item", "Change"], "rows": [["Tea", "3"], ["Crème, brûlée", "-5"]]},
        "error": None,
        "summary": "2 rows, 2 columns",
    }
    assert (done.returncode, done.stderr) == (0, "")
    assert (file.parent, file.read_bytes()) == (tmp_path, PRICES_CSV)
    eventually(lambda: not left_running(tmp_path), seconds=5)


def test_each_address_gets_a_line_in_order_and_no_file_is_replaced(taskpilot, site, tmp_path):
    good = site.page(PRICES)
    urls = [good, "javascript:1", "data:,x", "file:///tmp/x", good.removeprefix("http://")]
    (tmp_path / "urls.txt").write_text("\ufeff# Pages\r\n\r\n" + " \r\n".join(urls), "utf-8")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/p.csv").write_text("mine")
    done = taskpilot("run", "save the table as p.csv", "--urls=urls.txt", "--out=out", "--json")
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert [report["url"] for report in reports] == urls
    assert all("only http and https" in report["error"] for report in reports[1:4])
    assert done.returncode == 1
    assert {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()} == {
        "p.csv": b"mine",
        "p (2).csv": PRICES_CSV,
        "p (3).csv": PRICES_CSV,
    }


def test_a_gate_needs_yes_when_there_is_nobody_to_ask(taskpilot, site):
    target = site.page(PRICES)
    arguments = ["run", f"go to {target}", "--url", site.page("")]
    waiting = taskpilot(*arguments)
    assert (waiting.returncode, target in site.requests) == (3, False)
    assert "--yes" in waiting.stderr
    assert json.loads(taskpilot(*arguments, "--yes", "--json").stdout)["final_url"] == target


@pytest.mark.parametrize(("answer", "code"), [(b"y\n", 0), (b"\n", 1)])
def test_a_terminal_is_asked_about_a_gate(start, site, answer, code):
    target = site.page(PRICES)
    keyboard, terminal = pty.openpty()
    process = start("run", f"go to {target}", "--url", site.page(""), stdin=terminal)
    os.write(keyboard, answer)
    assert f"url: {target}" in process.communicate(timeout=60)[1]
    assert (process.returncode, target in site.requests) == (code, code == 0)


def test_a_pipe_gets_only_the_result_with_no_escape_codes(taskpilot, site):
    page = site.page(table(["[red]a\x1b[2J", "b"], head=["A", "B"]))
    done = taskpilot("run", "get the table", "--url", page)
    assert done.stdout == "A\tB\n[red]a[2J\tb\n"
    assert "✓ Read the table  1 row, 2 columns" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ([" ", "--url", "localhost"], 2, "The command is empty"),
        (["juggle", "--url", "localhost"], 1, "does not understand “juggle”"),
        (["get the table", "--url", "no such place"], 1, "is not a web address"),
        (["get the table", "--urls", "missing.txt"], 2, "missing.txt cannot be read"),
        (["get the table", "--url", "localhost", "--profile", os.devnull], 2, "JSON object"),
        (["get the table", "--url", "localhost", "--attach", "cv.pdf"], 2, "not a file"),
        (["get the table", "--url", "localhost", "--secret", "UNSET_NAME"], 2, "that is set"),
        (["get the table", "--url", "localhost", "--show"], 1, "no screen"),
    ],
)
def test_bad_input_gets_one_clear_sentence(taskpilot, arguments, code, cause):
    done = taskpilot("run", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (code, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("browser", "cause"), [("/missing/chromium", "not a program"), ("false", "closed before")]
)
def test_a_missing_or_broken_browser_is_named(taskpilot, site, browser, cause):
    done = taskpilot("run", "get the table", "--url", site.page(""), TASKPILOT_BROWSER=browser)
    assert done.returncode == 1
    assert cause in done.stderr


def test_copying_with_no_clipboard_is_a_failure_that_keeps_the_result(taskpilot, site):
    report = json.loads(
        taskpilot("run", "copy the table", "--url", site.page(PRICES), "--json").stdout
    )
    assert (report["status"], len(report["result"]["rows"])) == ("failed", 2)
    assert "no clipboard" in report["error"]


def test_a_damaged_database_is_named_and_left_alone(taskpilot, site, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/taskpilot.db").write_text("Not a database. " * 20)
    done = taskpilot("run", "get the table", "--url", site.page(""))
    assert done.returncode == 1
    assert "taskpilot.db cannot be opened" in done.stderr
    assert (tmp_path / "home/taskpilot.db").read_text() == "Not a database. " * 20


def test_logins_last_from_one_command_to_the_next(taskpilot, site):
    sign_in = site.page(PRICES, headers={"Set-Cookie": "who=kim@example.org; Max-Age=600"})
    assert taskpilot("run", "get the table", "--url", sign_in).returncode == 0
    shows_cookie = site.page("<body><script>document.write(document.cookie)</script>")
    assert "kim@example.org" in taskpilot("run", "get every email", "--url", shows_cookie).stdout


def test_a_command_keeps_its_server_when_the_one_that_started_it_ends(start, site, tmp_path):
    holds = [threading.Event(), threading.Event()]
    commands = []
    for hold in holds:
        url = site.page(PRICES, delay=hold)
        commands.append(start("run", "get the table", "--url", url))
        eventually(lambda url=url: url in site.requests)
    for hold, command in zip(holds, commands, strict=True):
        hold.set()
        assert "Tea" in command.communicate(timeout=30)[0]
    eventually(lambda: not left_running(tmp_path), seconds=5)


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_command_leaves_nothing_running(start, site, tmp_path, sign):
    url = site.page(PRICES, delay=threading.Event())
    process = start("run", "get the table", "--url", url, "--json")
    eventually(lambda: url in site.requests)
    process.send_signal(sign)
    out, _ = process.communicate(timeout=30)
    if sign == signal.SIGINT:
        assert (process.returncode, json.loads(out)["status"]) == (1, "cancelled")
    assert eventually(lambda: not left_running(tmp_path))


def test_an_upgraded_extension_replaces_the_worker_that_the_profile_cached(tmp_path, site):
    older = tmp_path / "older"
    shutil.copytree(EXTENSION, older)
    worker = older / "background.js"
    worker.write_text(worker.read_text().replace("answered with HTTP", "OLD WORKER"))
    older_server = (
        "import pathlib, sys, taskpilot_cli.browser_launch as launch, taskpilot_cli.main as cli;"
        f"launch.EXTENSION = pathlib.Path({str(older)!r}); sys.exit(cli.main())"
    )
    request = RunRequest(command="get the table", url=site.page("", status=404))
    for program, words in [([sys.executable, "-c", older_server], "OLD"), ([TASKPILOT], "HTTP")]:
        server = Server(tmp_path / "home", program=program)
        error = server.client.run(request).error
        server.stop()
        assert words in error


def test_a_profile_a_secret_and_an_attachment_reach_the_page(taskpilot, site, tmp_path):
    (tmp_path / "me.json").write_text('{"given-name": "Ada", "email": "ada@example.com"}')
    (tmp_path / "note.txt").write_text("Hello")
    fields = (
        "<label>First name <input name=first></label><label>Email <input name=email></label>"
        "<label>Key <input type=password name=key></label><input type=file name=file>"
    )
    sentence = "fill the form, type {{KEY}} into Key, upload the attached file and submit"
    options = ["--profile", "me.json", "--attach", "note.txt", "--secret", "KEY", "--yes"]
    site.posts.clear()
    done = taskpilot("run", sentence, "--url", site.page(form(fields)), *options, KEY="oak-5")
    assert site.posts == [
        {"first": "Ada", "email": "ada@example.com", "key": "oak-5", "file": "note.txt"}
    ]
    assert (done.returncode, "oak-5" in done.stdout + done.stderr) == (0, False)

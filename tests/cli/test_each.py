"""`taskpilot run --each`, on a real browser."""

import json
import os
import pty
import threading
from collections import Counter
from contextlib import suppress

import psutil
import pytest

from tests.support.program import eventually
from tests.support.site import form

FIELDS = "<label>Name <input name=name></label><label>Email <input name=email type=email></label>"
SENTENCE = "fill the form and submit"


@pytest.fixture(autouse=True)
def _no_earlier_posts(site):
    site.posts.clear()


def people(tmp_path, size):
    lines = (f"P{n} Doe;p{n}@example.com\r\n" for n in range(size))
    (tmp_path / "rows.csv").write_text("\ufeffFull name;E-mail\r\n" + "".join(lines), "utf-8")


def reports(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_run_killed_halfway_is_resumed_with_no_row_sent_twice(start, taskpilot, site, tmp_path):
    people(tmp_path, 8)
    held = threading.Event()
    stall = site.page("Thanks", delay=held)
    divert = f"if (this.email.value == 'p3@example.com') this.action = '{stall}'"
    page = site.page(form(FIELDS).replace("<form", f'<form onsubmit="{divert}"'))
    call = ["run", SENTENCE, "--url", page, "--each", "rows.csv"]

    first = start(*call, "--yes", "--json")
    eventually(lambda: len(site.posts) == 4, 60)
    family = psutil.Process(first.pid).children(recursive=True)
    for process in [first, *family]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    first.communicate()
    psutil.wait_procs(family, 5)
    held.set()

    done = taskpilot(*call, "--yes", "--json")
    assert Counter(post["email"] for post in site.posts) == {
        f"p{n}@example.com": 1 for n in range(8)
    }
    assert [(r["row"], r["status"], r["sent"], r["earlier"]) for r in reports(done)] == [
        *((row, "succeeded", "yes", True) for row in (2, 3, 4)),
        (5, "failed", "unknown", True),
        *((row, "succeeded", "yes", False) for row in (6, 7, 8, 9)),
    ]
    assert done.returncode == 1


def test_nothing_is_sent_until_a_person_approves_it_once(start, taskpilot, site, tmp_path):
    people(tmp_path, 2)
    call = ["run", SENTENCE, "--url", site.page(form(FIELDS)), "--each", "rows.csv"]
    unasked = taskpilot(*call, "--json")
    assert [report["status"] for report in reports(unasked)] == ["awaiting_confirmation"] * 2
    assert (unasked.returncode, site.posts) == (3, [])

    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n")
    process = start(*call, stdin=terminal)
    _, shown = process.communicate(timeout=60)
    for words in ("E-mail → Email", "p1@example.com", "2 rows of rows.csv?", "✓ Row 3"):
        assert words in shown
    assert (process.returncode, len(site.posts)) == (0, 2)

    again = taskpilot(*call)
    assert "Every row had been sent before" in again.stderr
    assert (again.returncode, len(site.posts)) == (0, 2)


def test_an_unknown_column_is_a_wrong_call(taskpilot, site, tmp_path):
    people(tmp_path, 1)
    done = taskpilot("run", "type {Nmae} into Name", "--url", site.origin, "--each", "rows.csv")
    assert "no column “Nmae”, only “Full name” and “E-mail”" in done.stderr
    assert done.returncode == 2

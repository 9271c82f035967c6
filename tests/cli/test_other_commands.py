import json
import socket

from taskpilot_cli.browser_launch import EXTENSION
from tests.support.site import PRICES


def test_plan_prints_a_line_for_each_sentence(taskpilot):
    done = taskpilot("plan", "--json", "-", feed="\ufeffexport the table to CSV\r\n\njuggle\n")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {
            "command": "export the table to CSV",
            "planned_by": "rules",
            "steps": [
                {"action": "extract_rows", "shape": "table"},
                {"action": "export", "format": "csv"},
            ],
        },
        {"command": "", "planned_by": None, "steps": []},
        {"command": "juggle", "planned_by": None, "steps": []},
    ]


def test_plan_explains_itself_to_a_person(taskpilot):
    assert taskpilot("plan", "screenshot example.com").stdout == (
        "1. Go to https://example.com  needs approval\n2. Take a screenshot\n"
    )
    declined = taskpilot("plan", "juggle")
    assert (declined.returncode, declined.stdout) == (1, "")


def test_up_with_no_screen_serves_and_other_commands_use_it(start_server, taskpilot, site):
    server = start_server()
    assert "There is no screen" in server.greeting
    assert str(EXTENSION) in server.greeting
    assert f"{server.url}/pair#" in server.greeting
    assert f"{server.url}/pair#" in taskpilot("pair").stdout
    assert taskpilot("run", "get the table", "--url", site.page(PRICES)).returncode == 0
    assert [run.status for run in server.client.recent()] == ["succeeded"]
    assert f"already running on this data folder, at {server.url}" in taskpilot("up").stderr
    server.stop()
    assert server.process.returncode == 0


def test_up_names_a_port_that_is_in_use(taskpilot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = taskpilot("up", "--port", str(port))
    assert done.returncode == 1
    assert done.stderr == f"taskpilot: Port {port} is in use; choose another with --port.\n"


def test_doctor_tries_a_real_run_or_says_what_is_missing(taskpilot):
    well = taskpilot("doctor")
    assert (well.returncode, "Read 7 rows" in well.stdout) == (0, True)
    ill = taskpilot("doctor", TASKPILOT_BROWSER="/missing/chromium")
    assert (ill.returncode, "TASKPILOT_BROWSER names" in ill.stdout) == (1, True)

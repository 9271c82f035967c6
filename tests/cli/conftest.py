import subprocess

import pytest

from tests.support.program import TASKPILOT, environment


@pytest.fixture
def start(tmp_path):
    """Starts the command in `tmp_path`, with a data folder that no server holds yet."""

    def start(*arguments, stdin=subprocess.PIPE, **extra):
        return subprocess.Popen(
            [TASKPILOT, *arguments],
            cwd=tmp_path,
            env=environment(tmp_path / "home", **extra),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


@pytest.fixture
def taskpilot(start):
    def taskpilot(*arguments, feed="", **extra):
        process = start(*arguments, **extra)
        out, errors = process.communicate(feed, timeout=60)
        assert "Traceback" not in errors
        return subprocess.CompletedProcess(arguments, process.returncode, out, errors)

    return taskpilot

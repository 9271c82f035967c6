import json
import subprocess
import sys

from taskpilot import __version__
from taskpilot_cli.browser_launch import EXTENSION


def test_the_extension_has_the_packages_version():
    assert json.loads((EXTENSION / "manifest.json").read_text())["version"] == __version__


def test_the_sdk_loads_nothing_of_the_server():
    probe = "import sys, taskpilot.client; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    assert "taskpilot" in loaded
    assert not loaded & {"taskpilot_api", "taskpilot_cli", "litestar", "sqlalchemy"}

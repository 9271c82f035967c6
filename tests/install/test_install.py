"""The ways in which people get TaskPilot, each from a clean copy of the working tree."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import environment
from tests.support.site import PRICES, PRICES_CSV

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv") or ROOT / ".tools/bin/uv"

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Copy"]):
        subprocess.run([*git, *step], cwd=folder, check=True, capture_output=True)
    return folder


def install(requirement, folder):
    subprocess.run([UV, "venv", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run([UV, "pip", "install", "--python", folder / "env", requirement], check=True)
    return folder / "env/bin"


def exported_by(program, site, folder):
    command = [program, "run", "export the table to CSV", "--url", site.page(PRICES)]
    subprocess.run(command, cwd=folder, env=environment(folder / "home"), check=True)
    return next(folder.glob("*.csv")).read_bytes()


def test_a_fresh_clone_sets_itself_up(repository, site, tmp_path):
    clone = tmp_path / "a clone"
    subprocess.run(["git", "clone", "--quiet", repository, clone], check=True)
    assert exported_by(clone / "scripts/start", site, tmp_path) == PRICES_CSV
    assert subprocess.check_output(["git", "status", "--short"], cwd=clone) == b""


def test_a_wheel_carries_all_that_it_needs(repository, site, tmp_path):
    subprocess.run([UV, "build", "--out-dir", tmp_path / "dist", repository], check=True)
    programs = install(next(tmp_path.glob("dist/*.whl")), tmp_path)
    assert exported_by(programs / "taskpilot", site, tmp_path) == PRICES_CSV


def test_it_installs_from_a_git_url(repository, site, tmp_path):
    programs = install(f"git+{repository.as_uri()}", tmp_path)
    assert exported_by(programs / "taskpilot", site, tmp_path) == PRICES_CSV


def test_the_sdk_installs_alone(repository, tmp_path):
    programs = install(repository / "sdk", tmp_path)
    subprocess.run([programs / "python", "-c", "import taskpilot.client"], check=True)
    listing = subprocess.check_output([UV, "pip", "freeze", "--python", programs / "python"])
    assert len(listing.splitlines()) == 3

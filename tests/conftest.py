import pytest
from hypothesis import settings

from taskpilot import RunRequest
from tests.support.program import Server
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    site = Site()
    yield site
    site.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("home"))
    yield server
    server.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts servers on one data folder, for tests that stop or kill them."""
    started = []

    def start(port=0, **environment):
        started.append(Server(tmp_path / "home", port, **environment))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def run(server, site):
    """Carries out a sentence on a page with this body, in TaskPilot's own browser."""

    def run(command, body, **options):
        return server.client.run(RunRequest(command=command, url=site.page(body), **options))

    return run

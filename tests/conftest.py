import os

import pytest
from hypothesis import settings

from taskpilot import RunRequest
from tests.support.models import ScriptedModel
from tests.support.program import MODEL_SETTINGS, Server
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith(MODEL_SETTINGS)]:
    del os.environ[name]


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

    site.posts.clear()

    def run(command, body, **options):
        return server.client.run(RunRequest(command=command, url=site.page(body), **options))

    return run


@pytest.fixture
def act(run):
    """As `run`, with every gate approved. It asserts that the run succeeded."""

    def act(command, body, **options):
        done = run(command, body, approve_all=True, **options)
        assert (done.status, done.error) == ("succeeded", None)
        return done

    return act


@pytest.fixture
def refusal(run):
    """As `act`, for a run that must fail. It gives the reason."""

    def refusal(command, body, **options):
        done = run(command, body, approve_all=True, **options)
        assert done.status == "failed"
        return done.error

    return refusal


@pytest.fixture(scope="session")
def scripted_model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture
def model(scripted_model):
    """The scripted model, with nothing scripted or asked yet."""
    scripted_model.reset()
    yield scripted_model
    if scripted_model.errors:
        raise scripted_model.errors[0]


@pytest.fixture
def model_here(model, monkeypatch):
    """As `model`, and set up in the tests' own process, as every provider."""
    for name, value in (model.environment | model.vendors).items():
        monkeypatch.setenv(name, value)
    return model


@pytest.fixture(scope="session")
def model_server(tmp_path_factory, scripted_model):
    settings = scripted_model.environment | scripted_model.vendors
    server = Server(tmp_path_factory.mktemp("home"), **settings)
    yield server
    server.stop()


@pytest.fixture
def errand(model_server, model, site):
    """As `run`, on a server that has the scripted model."""

    site.posts.clear()

    def errand(command, body, **options):
        return model_server.client.run(RunRequest(command=command, url=site.page(body), **options))

    return errand

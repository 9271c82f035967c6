import pytest

from taskpilot import RunRequest


@pytest.fixture
def say(model_server, model, site, request):
    """Carries out a sentence at an address, with the scripted model and a memory of its own."""

    site.posts.clear()

    def say(command, url, **options):
        options = {"approve_all": True, "agent": request.node.name[:100]} | options
        return model_server.client.run(RunRequest(command=command, url=url, **options))

    return say

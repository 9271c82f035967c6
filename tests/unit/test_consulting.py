import pytest

from tests.support.consulting import Consultation


@pytest.fixture(autouse=True)
def _settings(model, monkeypatch):
    for name, value in (model.environment | model.vendors).items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("wanted", ["compatible", "anthropic", "groq", "openai:gpt-6.1-terra"])
def test_a_reply(model, wanted):
    model.script({"answer": "Blue"})
    asking = Consultation(wanted)
    assert asking.ask() == "Blue"

"""Settings alone: nothing here makes a request."""

import subprocess
import sys

import pytest

from taskpilot_api.llm.exchange import Usage
from taskpilot_api.llm.prices import cost_of
from taskpilot_api.llm.providers import choices, choose
from taskpilot_api.runs.consulting import why_no_model

CLAUDE, GPT, GROQ = ({f"{name}_API_KEY": "secret"} for name in ("ANTHROPIC", "OPENAI", "GROQ"))
OLLAMA = {"OPENAI_BASE_URL": "http://localhost:11434/v1"}


@pytest.fixture
def settings(monkeypatch):
    def settings(values):
        for name, value in values.items():
            monkeypatch.setenv(name, value)

    return settings


@pytest.mark.parametrize(
    ("values", "wanted", "chosen"),
    [
        (CLAUDE | GPT | GROQ, None, "anthropic:claude-sonnet-5-6"),
        (CLAUDE | GPT, "OpenAI", "openai:gpt-6.1-terra"),
        (CLAUDE | GPT, "gpt-6-luna", "openai:gpt-6-luna"),
        (CLAUDE | GPT | {"TASKPILOT_MODEL": "gpt-6-luna"}, "openai", "openai:gpt-6-luna"),
        (CLAUDE | {"TASKPILOT_MODEL": "none"}, "claude", "anthropic:claude-sonnet-5-6"),
        (GROQ | {"TASKPILOT_MODEL": "none"}, "groq", "groq:openai/gpt-oss-120b"),
        (GPT | GROQ, "openai/gpt-oss-20b", "groq:openai/gpt-oss-20b"),
        (GPT | {"OPENAI_BASE_URL": "https://api.openai.com/v1/"}, None, "openai:gpt-6.1-terra"),
        (CLAUDE | OLLAMA, None, "compatible"),
        (CLAUDE | OLLAMA, "claude-haiku-5-5", "anthropic:claude-haiku-5-5"),
        (OLLAMA, "claude-haiku-5-5", "compatible:claude-haiku-5-5"),
        (OLLAMA | GROQ, "llama3.2:3b", "compatible:llama3.2:3b"),
        (OLLAMA, "ollama:gpt-oss:20b", "compatible:gpt-oss:20b"),
        (OLLAMA | {"TASKPILOT_MODEL": "qwen3:8b"}, "openai", "compatible:qwen3:8b"),
    ],
)
def test_the_choice(settings, values, wanted, chosen):
    settings(values)
    assert str(choose(wanted)) == chosen
    assert choose(chosen) == choose(wanted)


@pytest.mark.parametrize(
    ("values", "wanted", "named"),
    [
        ({}, None, "ANTHROPIC_API_KEY, OPENAI_API_KEY or GROQ_API_KEY"),
        ({"ANTHROPIC_API_KEY": " "}, None, "none is set up"),
        (CLAUDE, "none", "chosen for this run"),
        (CLAUDE | {"TASKPILOT_MODEL": "none"}, None, "TASKPILOT_MODEL"),
        (CLAUDE, "groq", "GROQ_API_KEY"),
        (CLAUDE, "gpt-6-luna", "OPENAI_API_KEY"),
        (CLAUDE, "ollama", "OPENAI_BASE_URL"),
        (CLAUDE | GROQ, "acme:large", "“acme:large” names no provider"),
        ({"GROQ_API_KEY": "secret\nmore"}, None, "GROQ_API_KEY holds"),
        ({"OPENAI_BASE_URL": "localhost:11434"}, None, "OPENAI_BASE_URL is not"),
        ({"OPENAI_BASE_URL": "http://me:secret@localhost"}, None, "OPENAI_BASE_URL is not"),
        (CLAUDE | {"TASKPILOT_MODEL_TIMEOUT": "soon"}, None, "TASKPILOT_MODEL_TIMEOUT"),
    ],
)
def test_having_no_model_names_the_setting(settings, values, wanted, named):
    settings(values)
    assert named in why_no_model(wanted)
    assert "secret" not in why_no_model(wanted)


def test_every_default_has_a_price_and_only_ones_own_machine_is_free(settings):
    settings(CLAUDE | GPT | GROQ)
    *usual, none = choices()
    assert (len(usual), none) == (3, "none")
    assert all(cost_of(choose(choice), Usage(10, 10)) > 0 for choice in usual)

    settings(OLLAMA)
    assert cost_of(choose("llama3.2"), Usage(10, 10)) == 0
    assert choose("llama3.2").part_tokens < choose("anthropic").part_tokens
    settings({"OPENAI_BASE_URL": "https://models.example/v1"})
    assert cost_of(choose("llama3.2"), Usage(10, 10)) is None


def test_a_server_loads_no_sdk_until_it_asks_a_model():
    program = (
        "import sys, taskpilot_api.app, taskpilot_api.runs.consulting as c; c.why_no_model('groq');"
        "print(sys.modules.keys() & {'openai', 'anthropic', 'genai_prices'})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"

"""The real SDKs, against the scripted model."""

import asyncio
import logging
import socket
import time
from email.utils import formatdate

import pytest

from taskpilot.events import ModelAnswered, ModelAsked
from taskpilot_api.errors import NotConfiguredError, StepError
from taskpilot_api.llm import attempts, transport
from taskpilot_api.llm.prompt import UnusableReplyError
from taskpilot_api.runs.budget import OverBudgetError
from taskpilot_api.runs.consulting import warm_up
from tests.support.consulting import PROMPT, Answer, Consultation, finish
from tests.support.models import Fault
from tests.support.program import eventually

BLUE = {"answer": "Blue"}

pytestmark = pytest.mark.usefixtures("model_here")
both_formats = pytest.mark.parametrize("wanted", ["compatible", "anthropic"])


@pytest.fixture(autouse=True)
def _nothing_learned(monkeypatch):
    attempts._quirks.cache_clear()
    monkeypatch.setattr(attempts, "_FIRST_PAUSE_SECONDS", 0.001)


def failure(asking, prompt=PROMPT):
    with pytest.raises(StepError) as caught:
        asking.ask(prompt)
    assert caught.value.code == "model_failed"
    return str(caught.value)


@pytest.mark.parametrize("wanted", ["compatible", "anthropic", "groq", "gpt-6.1-terra"])
def test_a_call_is_structured_recorded_and_made_on_the_last_ones_connection(model, wanted):
    model.always(BLUE)
    asking = Consultation(wanted)
    assert [asking.ask(), asking.ask()] == ["Blue", "Blue"]

    first, second = model.requests
    assert (first.instructions, first.content) == (PROMPT.instructions, PROMPT.content)
    assert first.schema["required"] == ["answer"]
    assert first.port == second.port
    calls = asking.run.calls
    assert asking.events[:2] == [ModelAsked("Testing"), ModelAnswered(calls[0])]
    assert asking.run.tokens == 2 * calls[0].tokens > 0
    assert (asking.run.cost > 0) == (wanted != "compatible")


def test_each_provider_gets_only_its_own_key(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key-for-openai")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-for-openai")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: for-openai\nauthorization: for-openai")
    monkeypatch.setenv("GROQ_API_KEY", "new-key-for-groq")
    model.always(BLUE)
    names = ["openai", "anthropic", "groq"]
    for name in names:
        Consultation(name).ask()
        sent = str(model.requests[-1].headers)
        assert [other for other in names if f"for-{other}" in sent] == [name]


@both_formats
def test_a_redirect_is_not_followed(model, site, wanted):
    model.script(Fault(status=307, headers={"Location": site.page("Elsewhere")}))
    seen = len(site.requests)
    assert "HTTP 307" in failure(Consultation(wanted))
    assert len(site.requests) == seen


def test_cached_tokens_cost_less_and_nothing_is_stored(model):
    cached = {"cache_read_input_tokens": 10_000, "cache_creation_input_tokens": 2000}
    model.script(Fault(BLUE, usage={"input_tokens": 1000, "output_tokens": 100} | cached))
    claude = Consultation("claude-haiku-4-5")
    claude.ask()
    assert model.requests[0].body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert (claude.run.tokens, claude.run.calls[0].cached_tokens) == (13_100, 10_000)
    assert claude.run.cost == pytest.approx((1000 + 10_000 * 0.1 + 2000 * 1.25 + 100 * 5) / 1e6)

    usage = {"prompt_tokens": 11_000, "completion_tokens": 100}
    model.script(Fault(BLUE, usage=usage | {"prompt_tokens_details": {"cached_tokens": 10_000}}))
    gpt = Consultation("gpt-6.1-terra")
    gpt.ask()
    assert model.requests[1].body["store"] is False
    assert gpt.run.cost == pytest.approx((1000 + 10_000 * 0.05 + 100 * 5) / 1e6)


@both_formats
def test_a_very_long_reply_can_be_asked_for(model, wanted):
    model.script(BLUE)
    assert Consultation(wanted).ask(PROMPT._replace(max_output_tokens=60_000)) == "Blue"


def test_a_proxy_is_not_used_for_loopback(model, site, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-a-new-client")
    monkeypatch.setenv("http_proxy", site.origin)
    monkeypatch.setenv("no_proxy", "")
    model.script(BLUE)
    assert Consultation().ask() == "Blue"


def test_an_unknown_price_is_not_called_nothing(model):
    model.script(Fault(BLUE, usage={}))
    asking = Consultation("groq:newly-released")
    asking.ask()
    assert asking.run.cost is None
    assert asking.run.tokens > 20
    with pytest.raises(OverBudgetError, match="an unknown price"):
        Consultation("groq:newly-released", dollars=0).ask()


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"answer": "Blue"}\n```',
        'Here it is:\n{"answer": "Blue"}\nAnything else?',
        '<think>Perhaps {"answer": "Red"}</think>\n{"answer": "Blue"}',
    ],
)
def test_what_is_around_the_json_is_ignored(model, text):
    model.script(Fault(text=text))
    assert Consultation().ask() == "Blue"


@both_formats
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (Fault(text="Blue, I think"), "not valid JSON"),
        (Fault(text='{"answer": "Red"} {"answer": "Green"}'), "not valid JSON"),
        (Fault(text='{"all": [{"answer": "Red"}, {"ans'), "not valid JSON"),
        (Fault(text='<think>Perhaps {"answer": "Red"}'), "not valid JSON"),
        (Fault(text="[" * 100_000), "not valid JSON"),
        (Fault(text=" "), "empty"),
        (lambda request: request.schema, "the schema itself"),
        ({"answer": 7}, "Expected `str`, got `int`"),
        (Fault(BLUE, cut_off=True), "cut off"),
    ],
)
def test_a_bad_reply_is_asked_for_again_within_bounds(model, wanted, bad, cause):
    model.script(bad, BLUE)
    asking = Consultation(wanted)
    assert asking.ask() == "Blue"
    unused, used = asking.run.calls
    assert (cause in unused.error, used.error) == (True, None)
    assert asking.run.tokens == unused.tokens + used.tokens > used.tokens

    model.always(bad)
    assert cause in failure(Consultation(wanted))
    assert len(model.requests) == 2 + attempts.MAX_REPLIES


def test_the_model_is_told_why_its_reply_was_not_taken(model):
    def take(reply):
        if reply.answer != "Blue":
            raise UnusableReplyError("The page does not say so")
        return reply.answer

    model.script({"answer": "Green"}, BLUE)
    assert Consultation().ask(take=take) == "Blue"
    assert "The page does not say so." in model.requests[1].content
    assert "Green" in model.requests[1].body["messages"][2]["content"]


@both_formats
def test_a_model_that_spends_its_tokens_thinking_is_given_more(model, wanted):
    model.always(
        lambda request: Fault(BLUE, thinking=True, cut_off=request.max_tokens < 2500),
    )
    assert [Consultation(wanted).ask(), Consultation(wanted).ask()] == ["Blue", "Blue"]
    assert len(model.requests) == (2 if wanted == "anthropic" else 3)


@both_formats
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Fault(refusal=True), "refused to answer"),
        (Fault(status=400), "rejected the request (HTTP 400)"),
        (Fault(status=400, message="max_tokens: 9 > 8"), "so long a reply"),
        (Fault(status=401), "_API_KEY"),
        (Fault(status=403), "does not allow"),
        (Fault(status=404, message="model: gone"), "has no model"),
        (Fault(status=404), "_BASE_URL"),
        (Fault(status=429, code="insufficient_quota"), "out of credit"),
        (Fault(status=400, message="Your credit balance is too low"), "out of credit"),
        (Fault(status=400, code="context_length_exceeded"), "too long"),
        (Fault(status=400, message="prompt is too long: 9 tokens > 8"), "too long"),
        (Fault(status=429, headers={"Retry-After": "3600"}), "a wait of 3,600 s"),
        (Fault(status=503, headers={"Retry-After": formatdate(4e9, usegmt=True)}), "a wait of"),
    ],
)
def test_what_will_not_pass_is_not_tried_again(model, wanted, fault, cause):
    model.script(fault, BLUE)
    assert cause in failure(Consultation(wanted))
    assert len(model.requests) == 1


@both_formats
@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [
        (Fault(status=429), "HTTP 429", 4),
        (Fault(status=529), "overloaded", 4),
        (Fault(dropped=True), "dropped the connection", 4),
        (Fault(body=b"<h1>Sign in</h1>"), "did not answer as its API does", 2),
        (Fault(BLUE, delay=30), "timed out", 2),
    ],
)
def test_what_may_pass_is_tried_again(model, monkeypatch, wanted, fault, cause, tries):
    model.script(fault, BLUE)
    if fault.delay:
        monkeypatch.setenv("TASKPILOT_MODEL_TIMEOUT", "0.5")
    assert Consultation(wanted).ask() == "Blue"

    model.always(fault)
    asking = Consultation(wanted)
    assert cause in failure(asking)
    assert (len(asking.run.calls), asking.run.tokens, asking.run.cost) == (tries, 0, 0)


def test_retry_after_is_waited_for(model):
    times = []
    model.script(
        lambda _: times.append(time.monotonic()) or Fault(status=429, headers={"Retry-After": "1"}),
        lambda _: times.append(time.monotonic()) or BLUE,
    )
    Consultation().ask()
    assert times[1] - times[0] > 0.99


def test_a_server_that_is_down_is_named(monkeypatch):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{unserved.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"{origin}/v1")
        assert f"{origin} could not be reached" in failure(Consultation())


@both_formats
@pytest.mark.parametrize("status", [400, 401, 404, 429, 500])
def test_no_key_or_prompt_reaches_an_error_or_a_log(model, caplog, wanted, status):
    caplog.set_level(logging.DEBUG)
    model.always(lambda request: Fault(status=status, message=f"{request.headers} {request.text}"))
    asking = Consultation(wanted)
    told = f"{failure(asking)} {asking.run.calls} {caplog.text}"
    assert "key-for" not in told
    assert PROMPT.content not in told


def test_a_server_that_takes_no_options_still_works_and_is_not_offered_them_again(model):
    def plain(request):
        unknown = request.body.keys() & {"store", "response_format", "temperature"}
        return Fault(status=400, message=f"Unknown field: {min(unknown)}") if unknown else BLUE

    model.always(plain)
    assert Consultation().ask() == "Blue"
    assert '"required":["answer"]' in model.requests[-1].instructions
    model.requests.clear()
    assert (Consultation().ask(), len(model.requests)) == ("Blue", 1)


def test_a_server_that_wants_the_limits_new_name_gets_it(model):
    model.script(Fault(status=400, message="Use 'max_completion_tokens' instead."), BLUE)
    Consultation().ask()
    assert model.requests[1].body["max_completion_tokens"] == PROMPT.max_output_tokens
    assert "max_tokens" not in model.requests[1].body


def test_groqs_own_check_of_a_reply_counts_as_a_malformed_one(model):
    model.script(Fault(status=400, code="json_validate_failed", message="Bad schema fit"), BLUE)
    assert Consultation("groq").ask() == "Blue"
    assert model.requests[1].schema


def test_a_prompt_that_the_server_cut_short_is_not_answered(model):
    model.script(Fault(BLUE, usage={"prompt_tokens": 4096, "completion_tokens": 5}))
    long = PROMPT._replace(content="The sky is blue. " * 2000)
    assert "read only 4,096 tokens" in failure(Consultation(), long)


def test_a_servers_only_model_needs_no_name(model, monkeypatch):
    monkeypatch.delenv("TASKPILOT_MODEL")
    model.names = ["llama3.2:3b", "nomic-embed-text"]
    model.script(BLUE)
    Consultation().ask()
    assert model.requests[0].body["model"] == "llama3.2:3b"

    model.names = ["one", "two"]
    assert "TASKPILOT_MODEL or with --model, such as “one” or “two”" in failure(Consultation())


def test_with_no_model_nothing_is_asked():
    asking = Consultation("none")
    assert not asking.consultant.is_available
    with pytest.raises(NotConfiguredError, match="chosen for this run"):
        asking.ask()


@pytest.mark.parametrize(
    ("limits", "advice"),
    [
        ({"tokens": 120}, "budget of 120 tokens. Raise it with --max-tokens"),
        ({"dollars": 0.0005}, r"budget of \$0.0005. Raise it with --max-cost"),
        ({"seconds": 1e-9}, "budget of 1e-09 s"),
    ],
)
def test_a_budget_is_checked_before_the_call(model, limits, advice):
    asking = Consultation("anthropic", **limits)
    with pytest.raises(OverBudgetError, match=advice):
        asking.ask()
    with pytest.raises(OverBudgetError, match=advice):
        asking.consultant.require_room(100, 100)
    assert (model.requests, asking.events) == ([], [])


def test_a_budget_is_checked_before_a_retry(model):
    model.always(Fault(BLUE, cut_off=True))
    asking = Consultation("anthropic", tokens=300)
    with pytest.raises(OverBudgetError, match="left of its budget"):
        asking.ask()
    assert (len(model.requests), asking.run.tokens < 300) == (1, True)


def test_the_runs_time_bounds_a_call(model):
    model.script(BLUE, Fault(BLUE, delay=30))
    Consultation().ask()
    with pytest.raises(OverBudgetError, match=r"budget of 0\.3 s"):
        Consultation(seconds=0.3).ask()


@pytest.mark.parametrize(("spent", "answered"), [(5, 6), (100, 3)])
def test_calls_at_once_share_one_budget(model, spent, answered):
    model.always(Fault(BLUE, delay=0.02, usage={"prompt_tokens": 20, "completion_tokens": spent}))
    asking = Consultation(tokens=450)

    async def six():
        asks = [asking.consultant.ask(PROMPT, Answer, str) for _ in range(6)]
        return await asyncio.gather(*asks, return_exceptions=True)

    refused = [one for one in finish(six()) if isinstance(one, OverBudgetError)]
    assert (len(model.requests), len(refused)) == (answered, 6 - answered)
    assert asking.run.tokens <= 450


def test_warming_up_makes_the_client_and_asks_nothing(model, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "for-a-new-client")
    made = transport._client.cache_info().misses

    async def warm():
        warm_up("none")
        warm_up("groq")

    finish(warm())
    eventually(lambda: transport._client.cache_info().misses == made + 1)
    assert model.requests == []

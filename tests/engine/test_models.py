import asyncio
import json
import socket
from datetime import timedelta
from threading import Event

import pytest

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.decision import Reply
from stagedoor.engine.models import check_settings, probe
from tests.engine.stage import NOW, Stage, steps
from tests.support.model_server import DEFAULT_ANSWERS, INPUT_TOKENS, Body, Content, Delayed, HttpError

HELLO = '{"messages": ["Hello you!"]}'


@pytest.fixture(autouse=True)
def only_the_writer_is_hosted(stage, models):
    stage.document["agents"] = models.agents("redaction")


@pytest.fixture
def writer(stage, only_the_writer_is_hosted):
    return stage.document["agents"]["redaction"]


@pytest.mark.parametrize(
    ("mode", "tool_choice", "response_format"),
    [("auto", "auto", None), ("tool", "required", None), ("native", None, "json_schema"), ("prompted", None, None)],
)
async def test_each_output_mode_asks_in_its_own_way(stage, models, writer, mode, tool_choice, response_format):
    writer |= {"output": mode, "max_tokens": 300}
    assert isinstance(await stage.outcome("hello"), Reply)
    body = models.calls["redaction"][0].body
    assert (body.get("tool_choice"), body.get("response_format", {}).get("type")) == (tool_choice, response_format)
    assert ("maxLength" in json.dumps(body), body["max_tokens"]) == (mode == "native", 300)
    assert not {"temperature", "top_p", "top_k", "stop"} & body.keys()


async def test_a_string_that_a_grammar_cut_at_its_bound_is_not_sent(stage, models, writer):
    writer["output"] = "native"
    models.script["redaction"] = {"messages": ["x" * 1_000]}
    assert "cut off" in str((await stage.outcome("hello")).message)


@pytest.mark.parametrize(
    "text",
    [
        HELLO,
        f"Here you are:\n```json\n{HELLO}\n```",
        f'<think>Or {{"messages": ["No."]}}?</think>{HELLO}',
        f'Or {{"messages": ["No."]}}?</think>{HELLO}',
        f'<tool_call>{{"name": "final_answer", "arguments": {HELLO}}}</tool_call>',
    ],
)
async def test_json_is_accepted_as_text(stage, models, text):
    models.script["redaction"] = Content(text)
    assert (await stage.outcome("hello")).messages == ["Hello you!"]


@pytest.mark.parametrize(
    ("error", "requests", "outage"),
    [
        (HttpError(400), 1, False),
        (HttpError(422), 1, False),
        (HttpError(400, "Your credit balance is too low."), 1, True),
        *((HttpError(status), 1, True) for status in (401, 402, 403, 404)),
        *((HttpError(status), 3, True) for status in (408, 429, 500, 529)),
        (HttpError(429, "insufficient_quota"), 1, True),
        (HttpError(429, retry_after=600), 1, True),
        (Body({"welcome": "to another service"}), 1, True),
        (Body({"error": {"code": 502, "message": "The upstream broke."}}), 3, True),
    ],
)
async def test_errors_are_retried_and_called_outages_by_their_kind(stage, models, error, requests, outage):
    models.script["redaction"] = error
    decision = await stage.decide("hello")
    assert (decision.outcome.code, decision.outcome.outage) == ("AR-150", "redaction" if outage else None)
    assert (models.counts(), len(decision.outages)) == ({"redaction": requests}, int(outage))


async def test_retry_after_is_honoured(stage, models):
    models.script["redaction"] = [HttpError(429, retry_after=7), DEFAULT_ANSWERS["redaction"]]
    decision = await stage.decide("hello")
    assert (type(decision.outcome), decision.outages, stage.clock.now()) == (Reply, (), NOW + timedelta(seconds=7))


async def test_a_slow_or_absent_server_is_an_outage(stage, models, writer):
    models.script["redaction"] = Delayed(600)
    writer["timeout_seconds"] = 0.05
    assert "no answer in time" in str((await stage.decide("hello")).outages[0][1])
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        writer |= {"base_url": f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", "timeout_seconds": 60}
        assert "cannot be reached" in str((await stage.decide("hello")).outages[0][1])


async def test_the_fallback_takes_an_outage_and_no_other_error(stage, models):
    stage.document["fallback"] = models.settings("spare")
    models.script |= {"redaction": [HttpError(402), HttpError(400)], "spare": {"messages": ["Spare here."]}}
    decision = await stage.decide("hello")
    assert (decision.outcome.messages, [agent for agent, _ in decision.outages]) == (["Spare here."], ["redaction"])
    assert [(s.model, s.status) for s in steps(decision, "redaction")] == [("redaction", "failed"), ("spare", "done")]
    assert ((await stage.outcome("hello")).code, len(models.calls["spare"])) == ("AR-150", 1)


async def test_an_outage_stays_one_when_the_fallback_fails_too(stage, models):
    stage.document["fallback"] = models.settings("spare")
    models.script |= {"redaction": HttpError(402), "spare": HttpError(400)}
    assert (await stage.outcome("hello")).outage == "redaction"


async def test_builtin_can_be_the_fallback(stage, models):
    stage.document |= {"fallback": {"model": "builtin"}, "saved_replies": [{"when": ["hello"], "say": "Welcome in!"}]}
    models.script["redaction"] = HttpError(402)
    assert (await stage.outcome("hello")).messages == ["Welcome in!"]


async def test_an_intent_outage_is_ar_140_that_can_be_caught_up(stage, models):
    stage.document["agents"] = models.agents("intent")
    models.script["intent"] = HttpError(402)
    failure = await stage.outcome("hello")
    assert (failure.code, failure.outage) == ("AR-140", "intent")


async def test_nothing_from_the_environment_is_sent_to_a_base_url(stage, models, monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(variable, "from-the-environment")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: from-the-environment")
    await stage.decide("hello")
    assert "from-the-environment" not in str(models.calls["redaction"][0].headers)


async def test_the_documents_key_is_sent_and_never_shown(stage, models, writer):
    writer["api_key"] = "my-own-secret"
    models.script["redaction"] = HttpError(401, "Wrong key: my-own-secret.")
    decision = await stage.decide("hello")
    assert models.calls["redaction"][0].headers["authorization"] == "Bearer my-own-secret"
    assert ("Wrong key: ***" in repr(decision), "my-own-secret" in repr(decision)) == (True, False)


async def test_a_creators_calls_are_capped_without_holding_up_another(stage, models, writer):
    writer["max_concurrent_calls"] = 1
    arrived, release = Event(), Event()

    def hold(call):
        arrived.set()
        release.wait(30)
        return DEFAULT_ANSWERS["redaction"]

    models.script["redaction"] = [hold, DEFAULT_ANSWERS["redaction"]]
    rush = asyncio.gather(stage.decide("hello"), stage.decide("hello"))
    await asyncio.to_thread(arrived.wait, 30)
    other = Stage(models)
    other.document = stage.document | {"name": "Noa"}
    assert isinstance(await other.outcome("hello"), Reply)
    assert models.counts() == {"redaction": 2}
    release.set()
    assert [type(decision.outcome) for decision in await rush] == [Reply, Reply]


async def test_anthropic_is_asked_to_cache_is_not_forced_and_is_priced(stage, models, monkeypatch):
    name = "claude-haiku-4-5"
    monkeypatch.setenv("ANTHROPIC_BASE_URL", models.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "from-the-environment")
    stage.document["agents"] = {"redaction": {"model": f"anthropic:{name}", "max_tokens": 2_000}}
    use = {"type": "tool_use", "id": "1", "name": "final_answer", "input": json.loads(HELLO)}
    usage = {"input_tokens": 1_000, "output_tokens": 10}
    message = {"id": "1", "type": "message", "role": "assistant", "model": name, "stop_reason": "tool_use"}
    models.script[name] = Body(message | {"content": [use], "usage": usage})
    decision = await stage.decide("hello")
    [call] = models.calls[name]
    assert decision.outcome.messages == ["Hello you!"]
    assert any(value.endswith("from-the-environment") for value in call.headers.values())
    assert ("cache_control" in call.body["system"][-1], call.body["tool_choice"]["type"]) == (True, "auto")
    assert 0 < steps(decision, "redaction")[0].cost_usd < 0.01


@pytest.mark.parametrize(("provider", "variable"), [("openai-chat", "OPENAI_BASE_URL"), ("groq", "GROQ_BASE_URL")])
@pytest.mark.filterwarnings("error::UserWarning")
async def test_a_providers_library_adds_no_retry_of_its_own(stage, models, monkeypatch, provider, variable):
    monkeypatch.setenv(variable, models.url)
    stage.document["agents"] = {"redaction": {"model": f"{provider}:redaction", "api_key": "my-own-secret"}}
    models.script["redaction"] = [*[HttpError(503)] * 3, DEFAULT_ANSWERS["redaction"]]
    assert (await stage.outcome("hello")).outage == "redaction"
    assert isinstance(await stage.outcome("hello"), Reply)
    assert models.counts() == {"redaction": 4}


async def test_reasoning_and_signatures_go_back_in_a_tool_loop_and_a_gateways_cost_is_kept(stage, models):
    stage.document["agents"] = models.agents("thinking", "redaction")
    call = {"function": {"name": "search_rag", "arguments": {"query": "dog"}}, "extra_content": {"signature": "s"}}
    message = {"content": None, "reasoning_content": "Let me look.", "tool_calls": [call]}
    usage = {"prompt_tokens": 7, "completion_tokens": 3, "cost": 0.25}
    models.script["thinking"] = [Body({"choices": [{"message": message}], "usage": usage}), DEFAULT_ANSWERS["thinking"]]
    [step] = steps(await stage.decide("hello"), "thinking")
    echoed = models.calls["thinking"][1].body["messages"][2]
    assert (echoed["reasoning_content"], echoed["tool_calls"][0]["extra_content"]) == (
        "Let me look.",
        {"signature": "s"},
    )
    assert (step.status, step.input_tokens, step.cost_usd) == ("done", 7 + INPUT_TOKENS, 0.25)


async def test_a_named_providers_unclosed_reasoning_is_seen_too(stage, models, monkeypatch):
    monkeypatch.setenv("OLLAMA_BASE_URL", models.url)
    stage.document["agents"] = {"redaction": {"model": "ollama:redaction", "api_key": "my-own-secret"}}
    models.script["redaction"] = [Content(f"<think>{HELLO}"), {"messages": ["At last!"]}]
    assert (await stage.outcome("hello")).messages == ["At last!"]
    assert models.calls["redaction"][0].headers["authorization"] == "Bearer my-own-secret"


@pytest.mark.parametrize(
    ("settings", "field", "remedy"),
    [
        ({"model": "antropic:claude"}, "model", "closest is anthropic"),
        ({"model": "qwen3"}, "model", "provider and the model"),
        ({"model": "buitlin"}, "model", "Did you mean builtin"),
        ({"model": "anthropic:claude"}, "api_key", "ANTHROPIC_API_KEY"),
        ({"model": "ollama:qwen3"}, "base_url", "OLLAMA_BASE_URL"),
        ({"model": "cohere:command"}, "model", "pydantic-ai-slim[cohere]"),
        ({"base_url": "http://127.0.0.1:1/v1"}, "model", "name of a model"),
        ({"model": "builtin", "base_url": "http://127.0.0.1:1/v1"}, "base_url", "Remove base_url"),
    ],
)
def test_bad_settings_name_their_field_and_remedy(monkeypatch, settings, field, remedy):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    monkeypatch.delenv("OLLAMA_BASE_URL", raising=False)
    [problem] = check_settings(ModelSettings(**settings), "agents.intent")
    assert problem.field == f"agents.intent.{field}"
    assert remedy in str(problem.message)


@pytest.mark.parametrize(
    "settings", [{}, {"model": "anthropic:x", "api_key": "k"}, {"model": "qwen3:8b", "base_url": "http://127.0.0.1:1"}]
)
def test_good_settings_have_no_problem(settings):
    assert check_settings(ModelSettings(**settings), "fallback") == []


async def test_a_probe_makes_one_request_and_gives_the_remedy(models):
    settings = ModelSettings(**models.settings("tested"))
    models.script["tested"] = [Content("Sure!"), HttpError(503), HttpError(400, "tools are not supported")]
    assert await probe(settings) is None
    down, fussy = await probe(settings), await probe(settings)
    assert (down.outage, fussy.outage, models.counts()) == (True, False, {"tested": 3})
    assert "native or prompted" in str(fussy.message)

import pytest
from pydantic_ai.models import known_model_names

from stagedoor.domain.agents import AGENT_NAMES
from stagedoor.domain.errors import InvalidInput
from stagedoor.operations import creators
from stagedoor.operations.providers import PROVIDERS, models_of, provider_of
from tests.support.console import sign_in
from tests.support.model_server import HttpError
from tests.support.settings_pages import SETTINGS, Editor, document, error_beside, submit


def own_server(stage, model):
    return {"source": "server", "server_url": stage.models.url, "server_model": model, "server_key": "one-key"}


@pytest.mark.parametrize(
    ("start", "provider"),
    {"sk-ant-": "anthropic", "sk-proj-": "openai", "sk-or-": "openrouter", "AIza": "google", "gsk_": "groq"}.items(),
)
def test_a_provider_is_recognised_from_the_start_of_its_key(start, provider):
    assert provider_of(f"{start}made-up") == provider


@pytest.mark.parametrize("key", ["made-up", "sk-" + "0a" * 16])
def test_a_key_that_could_be_anyones_is_sent_nowhere(key):
    with pytest.raises(InvalidInput, match="Choose its provider"):
        provider_of(key)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_every_agent_gets_a_model_that_pydantic_ai_knows(provider):
    models, known = models_of(provider), {name.partition(":")[2] for name in known_model_names()}
    assert set(models) == set(AGENT_NAMES)
    assert all(model.removeprefix(f"{provider}:") in known for model in models.values())
    assert models["intent"] == models["validation"] != models["thinking"] == models["reply"]


async def test_a_failed_test_creates_nothing_and_says_why_beside_the_field(stage):
    stage.models.script["local"] = HttpError(401)
    page = await submit(await sign_in(stage), "/console/setup", {"name": "Zoé"} | own_server(stage, "local"))
    assert "Check the API key" in error_beside(page, "server_url")
    assert Editor(page).fields["name"] == ["Zoé"]
    assert "one-key" not in page.text
    assert await creators.list_creators(stage.runtime) == []


async def test_builtin_needs_a_first_answer_and_never_replaces_a_namesake(stage):
    await stage.creator()
    admin, typed = await sign_in(stage), {"name": "Maya", "source": "none", "server_url": "left over"}
    assert error_beside(await submit(admin, "/console/setup", typed), "answer")
    done = await submit(admin, "/console/setup", typed | {"answer": "I make videos about running."})
    assert done.headers["location"].startswith("/console/creators/maya-2/playground")
    assert (await document(stage, "maya-2")).autoreply.resume_on_message
    assert (await document(stage)).mode == "auto"


async def test_one_key_sets_up_every_agent_and_keeps_their_prompts(stage):
    await stage.creator(agents={"thinking": {"prompt": "Think briefly."}})
    admin = await sign_in(stage)
    assert (await submit(admin, f"{SETTINGS}/agents/all", own_server(stage, "missing"))).status_code == 422
    assert (await document(stage)).agent("thinking").is_builtin

    stage.models.script["local"] = {"ready": True}
    await submit(admin, f"{SETTINGS}/agents/all", own_server(stage, "local"))
    agents = (await document(stage)).agents
    assert {(agents[name].model, agents[name].api_key.get_secret_value()) for name in AGENT_NAMES} == {
        ("local", "one-key")
    }
    assert agents["thinking"].prompt == "Think briefly."


@pytest.mark.parametrize(("language", "answer"), {"en": "Running videos!", "fr": "Des vidéos de course !"}.items())
async def test_with_no_key_the_guide_ends_on_the_first_saved_reply(stage, language, answer):
    admin = await sign_in(stage, headers={"Accept-Language": language})
    done = await submit(admin, "/console/setup", {"name": "Maya", "source": "none", "answer": answer})
    while 'hx-trigger="every 500ms' in (page := await admin.get(done.headers["location"])).text:
        pass
    assert f'<p class="said">{answer}</p>' in page.text.partition("by-ai")[2]
    await admin.post("/console/creators/maya/playground/restart")


async def test_a_pasted_key_is_tested_once_on_each_of_its_providers_models(stage, monkeypatch):
    tested = []

    async def provider(settings):
        tested.append((settings.model, settings.api_key.get_secret_value()))

    monkeypatch.setattr(creators, "probe", provider)
    await stage.creator()
    await submit(await sign_in(stage), f"{SETTINGS}/agents/all", {"source": "key", "key": " gsk_made-up "})
    assert sorted(tested) == sorted({(model, "gsk_made-up") for model in models_of("groq").values()})
    agents = (await document(stage)).agents
    assert {name: (agent.model, agent.base_url) for name, agent in agents.items()} == {
        name: (model, None) for name, model in models_of("groq").items()
    }

import json

import pytest
from sqlalchemy import select

from stagedoor.store.tables import CreatorRow
from tests.support.model_server import HttpError
from tests.support.receiver import SECRET
from tests.support.stage import MAYA, scripted_creator

KEY = "sk-very-secret-0123456789"


@pytest.mark.parametrize(
    ("change", "field", "remedy"),
    [
        ({"knowlege": []}, "knowlege", "knowledge"),
        ({"autoreply": {"burst_second": 1}}, "autoreply.burst_second", "burst_seconds"),
        ({"strategy": [{"name": "a", "when": {"mention": ["x"]}}]}, "strategy[0].when.mention", "mentions"),
        ({"agents": {"thinkng": {}}}, "agents.thinkng", "thinking"),
        ({"agents": {"intent": {"modle": "x"}}}, "agents.intent.modle", "model"),
        ({"agents": {"intent": {"model": "antropic:x", "api_key": KEY}}}, "agents.intent.model", "anthropic"),
        ({"agents": {"intent": {"model": "anthropic:x"}}}, "agents.intent.api_key", "ANTHROPIC_API_KEY"),
        (
            {"agents": {"intent": {"model": "openai:x", "api_key": f"{KEY} oops"}}},
            "agents.intent.api_key",
            "Copy it again",
        ),
        (
            {"agents": {"intent": {"model": "x", "base_url": "http://example.org/v1"}}},
            "agents.intent.base_url",
            "https",
        ),
        ({"mode": "automatic"}, "mode", "assisted"),
        ({"name": None}, "name", "text"),
        ({"timezone": "Paris"}, "timezone", "Europe/Paris"),
        ({"autoreply": {"quiet_hours": "10pm-8am"}}, "autoreply.quiet_hours", "22:00-08:00"),
        ({"autoreply": {"min_intent_score": 101}}, "autoreply.min_intent_score", "100"),
        ({"catalogue": [{"id": "a", "kind": "paid", "description": "A"}]}, "catalogue[0]", "price"),
        ({"safety": {"notice": {"en": "Hi, Maya here!"}}}, "safety.notice.en", "AI"),
        ({"alerts": {"urls": ["nonsense"]}}, "alerts.urls[0]", "Apprise"),
        (
            {"channels": {"webhook": {"url": "https://example.org", "secret": "n0t-base64"}}},
            "channels.webhook.secret",
            "whsec_",
        ),
    ],
)
async def test_a_bad_document_names_the_field_and_the_remedy_and_changes_nothing(
    stage, monkeypatch, change, field, remedy
):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    before = await stage.api("PUT", MAYA, {"name": "Maya"})
    response = await stage.http.put(MAYA, json={"name": "Changed"} | change)
    [problem] = response.json()["error"]["fields"]
    assert (response.status_code, problem["field"]) == (422, field)
    assert remedy in problem["message"]
    assert KEY not in response.text
    assert await stage.api("GET", MAYA) == before


async def test_a_key_that_the_provider_refuses_is_caught_on_request_and_nothing_is_saved(stage):
    stage.models.script["intent"] = HttpError(401, f"Incorrect API key: {KEY}")
    document = {"name": "Maya", "agents": stage.models.agents("intent", api_key=KEY)}
    response = await stage.http.put(f"{MAYA}?test_models=true", json=document)
    assert response.json()["error"]["fields"][0]["field"].startswith("agents.intent")
    assert "key" in response.text
    assert KEY not in response.text
    assert (await stage.http.get(MAYA)).status_code == 404


async def test_errors_come_in_french_when_asked(stage):
    response = await stage.http.put(MAYA, json={}, headers={"Accept-Language": "fr-FR,en;q=0.5"})
    assert response.json()["error"]["message"] == "name : Ce champ est obligatoire. Ajoutez-le."


@pytest.mark.both_databases
async def test_secrets_are_encrypted_never_read_back_and_survive_a_round_trip(stage):
    agents = stage.models.agents(api_key=KEY)
    await stage.creator(agents=agents, alerts={"urls": [stage.receiver.alert_url]})
    document = await stage.api("GET", MAYA)
    row = await stage.runtime.read(lambda tx: tx.session.scalar(select(CreatorRow)))
    for secret in (KEY, SECRET, stage.receiver.alert_url):
        assert secret not in json.dumps([document, row.document, row.secrets])

    await stage.api("PUT", MAYA, document)
    await stage.say("hello there")
    assert KEY in str(stage.models.calls["intent"][0].headers)
    assert len(stage.receiver.texts()) == 1
    assert (await stage.api("POST", f"{MAYA}/alerts/test"))["ok"]


async def test_a_key_does_not_follow_an_agent_to_another_server(stage):
    await stage.creator(agents=stage.models.agents(api_key=KEY))
    moved = {name: agent | {"base_url": agent["base_url"] + "/"} for name, agent in stage.models.agents().items()}
    await stage.creator(agents=moved)
    await stage.say("hello there")
    assert KEY not in str(stage.models.calls["intent"][0].headers)


async def test_saving_a_creator_calls_no_model_and_its_knowledge_is_searchable_at_once(stage):
    await stage.creator(knowledge=[{"title": "Pets", "text": "My dog is a beagle."}, {"text": "I was born in Lyon."}])
    await stage.do("PATCH", body={})
    assert "beagle" in (await stage.items("memory?q=quelle race est ton chien"))[0]["text"]
    await stage.creator(knowledge=[{"text": "I was born in Lyon."}])
    assert [hit["text"] for hit in await stage.items("memory?q=dog")] == ["I was born in Lyon."]
    assert stage.models.counts() == {}


@pytest.mark.both_databases
async def test_deleting_a_creator_leaves_the_others_whole(stage):
    await stage.creator()
    await stage.api("PUT", "/creators/other", scripted_creator(stage.models, stage.receiver))
    await stage.say("hello there")
    await stage.api("PATCH", "/creators/other/fans/sam", {"name": "Sam"})
    await stage.api("DELETE", MAYA)
    assert await stage.status("GET") == 404
    assert (await stage.api("GET", "/creators/other/fans/sam"))["name"] == "Sam"

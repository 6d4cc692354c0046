import pytest
from playwright.sync_api import expect

from stagedoor.engine.prompts import stock_prompt
from tests.support.console import signed_in_page
from tests.support.model_server import DEFAULT_ANSWERS, Content, HttpError
from tests.support.server import Server

PATIENT = {"timeout": 60_000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("admin")) as server:
        yield server


def as_any_agent(call):
    """One model that gives whichever answer the request has the shape for."""
    for tool in call.body.get("tools", []):
        fields = set(tool["function"]["parameters"].get("properties", ()))
        if answer := next((answer for answer in DEFAULT_ANSWERS.values() if set(answer) <= fields), None):
            return answer
    return Content("Ready.")


def test_the_guide_goes_from_nothing_to_a_first_reply(browser, server, models):
    phone = {"locale": "fr-FR", "timezone_id": "America/Toronto", "viewport": {"width": 390, "height": 800}}
    page = signed_in_page(browser, server, **phone)
    page.goto("/console/setup")
    page.get_by_label("Nom du créateur").fill("Zoé Lac")
    page.get_by_label("J’héberge mon propre modèle").check()
    page.get_by_label("URL du serveur").fill(models.url)
    page.get_by_label("Modèle", exact=True).fill("local")
    page.get_by_label("Clé du serveur").fill("one-key")

    models.script["local"] = HttpError(401)
    page.get_by_role("button", name="Obtenir ma première réponse").click()
    expect(page.get_by_role("alert")).to_contain_text("401", **PATIENT)
    expect(page.get_by_label("Clé du serveur")).to_have_value("one-key")

    models.script["local"] = as_any_agent
    page.get_by_role("button", name="Obtenir ma première réponse").click()
    expect(page.locator(".by-ai")).to_contain_text("Good to see you here!", **PATIENT)
    saved = server.api("GET", "/creators/zoe-lac")
    assert (saved["language"], saved["timezone"]) == ("fr", "America/Toronto")
    assert {call.headers["authorization"] for call in models.calls["local"]} == {"Bearer one-key"}

    page.get_by_role("link", name="Connecter un canal").click()
    expect(page.get_by_role("heading", name="Canaux")).to_be_visible()
    page.context.close()


def test_an_admin_changes_an_agent(browser, server, models):
    server.api("PUT", "/creators/maya", {"name": "Maya", "agents": {"thinking": {"prompt": "Think briefly."}}})
    page = signed_in_page(browser, server)
    page.goto("/console/admin")
    page.locator("section", has_text="Maya").get_by_role("link", name="Agents").click()
    page.get_by_role("link", name="Thinking").click()
    page.get_by_label("Model", exact=True).fill("thinking")
    page.get_by_label("Server URL").fill("not an address")
    page.get_by_label("API key").fill("typed-once")
    page.get_by_role("button", name="Reset to the stock prompt").click()
    page.get_by_label("Server URL").press("Enter")

    expect(page.get_by_role("alert")).to_contain_text("Write a whole web address", **PATIENT)
    expect(page.get_by_label("Server URL")).to_be_focused()
    expect(page.get_by_label("Prompt")).to_have_value(stock_prompt("thinking"))
    page.get_by_label("Server URL").fill(models.url)
    page.get_by_role("button", name="Test the model").click()
    expect(page.get_by_text("thinking answered.")).to_be_visible(**PATIENT)
    assert models.calls["thinking"][0].headers["authorization"] == "Bearer typed-once"

    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Last changed by Admin")).to_be_visible(**PATIENT)
    assert "typed-once" not in page.content()
    agent = server.api("GET", "/creators/maya")["agents"]["thinking"]
    assert (agent["model"], agent["base_url"], agent["prompt"]) == ("thinking", models.url, None)
    page.context.close()

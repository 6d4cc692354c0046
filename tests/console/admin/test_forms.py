import pytest

from stagedoor.engine.prompts import stock_prompt
from stagedoor.web.console.admin import form_pages
from tests.support.console import sign_in
from tests.support.model_server import HttpError
from tests.support.receiver import SECRET
from tests.support.settings_pages import SETTINGS, Editor, document, error_beside, submit
from tests.support.telegram_server import FakeTelegram

THINKING = f"{SETTINGS}/agents/thinking"


@pytest.fixture
async def admin(stage):
    await stage.creator(agents=stage.models.agents(api_key="key-of-the-server"))
    return await sign_in(stage)


async def test_saving_any_form_untouched_changes_nothing_and_shows_no_secret(stage):
    await stage.creator(
        agents=stage.models.agents(api_key="key-of-the-server") | {"facts": {}},
        autoreply={"quiet_hours": "23:00-07:30", "burst_seconds": 1.125},
        persona={"examples": ["Two\nlines"]},
        alerts={"urls": [stage.receiver.alert_url]},
        channels={"webhook": stage.receiver.settings, "webchat": {}},
    )
    before, admin = await document(stage), await sign_in(stage, headers={"Accept-Language": "fr"})
    for screen in form_pages.SCREENS:
        page = await admin.get(f"{SETTINGS}/{screen.slug}")
        assert not any(secret in page.text for secret in ("key-of-the-server", SECRET, stage.receiver.alert_url))
        assert (await submit(admin, page)).status_code == (422 if screen.slug == "channels/telegram" else 303)
        assert (await document(stage)).model_dump() == before.model_dump(), screen.slug


async def test_a_change_is_saved_with_its_author(stage, admin):
    olga = await sign_in(stage, "Olga", ["maya"])
    typed = {"mode": "assisted", "autoreply.min_intent_score": "70", "autoreply.quiet_hours": ["21:00", "09:00"]}
    await submit(olga, f"{SETTINGS}/autoreply", typed | {"autoreply.typing": "true"})
    saved = await document(stage)
    assert (saved.mode, saved.autoreply.min_intent_score) == ("assisted", 70)
    assert (saved.autoreply.quiet_hours, saved.autoreply.typing) == ("21:00-09:00", True)
    assert "Last changed by Olga" in (await admin.get(f"{SETTINGS}/autoreply")).text
    assert "Last changed by Olga" not in (await admin.get(f"{SETTINGS}/persona")).text


async def test_numbers_are_read_as_people_write_them(stage, admin):
    for typed, meant in {"29,90": 29.9, "29.9": 29.9, "1 250,5": 1250.5, "2,000,000": 2e6, "": None}.items():
        await submit(admin, f"{SETTINGS}/sales", {"sales.monthly_cap": typed})
        assert (await document(stage)).sales.monthly_cap == meant
    for typed, remedy in {"1,000": "two ways", "plenty": "Give a number", "nan": "Give a number"}.items():
        page = await submit(admin, f"{SETTINGS}/sales", {"sales.monthly_cap": typed})
        assert remedy in error_beside(page, "sales.monthly_cap")


async def test_an_error_stands_beside_its_field_and_nothing_typed_is_lost(stage, admin):
    typed = {"safety.notice.en": "Hello <b>you</b>", "safety.contact": "team@example.org"}
    page = await submit(admin, f"{SETTINGS}/safety", typed)
    assert page.status_code == 422
    assert "must say AI" in error_beside(page, "safety.notice.en")
    assert {name: Editor(page).fields[name][0] for name in typed} == typed
    assert (await document(stage)).safety.contact is None


async def test_a_stale_form_warns_once_before_it_replaces_a_colleagues_change(stage, admin):
    opened = await admin.get(f"{SETTINGS}/persona")
    await submit(admin, f"{SETTINGS}/persona", {"persona.about": "Theirs"})
    warned = await submit(admin, opened, {"persona.about": "Mine"})
    assert "Someone changed this page" in warned.text
    assert (await document(stage)).persona.about == "Theirs"
    await submit(admin, warned)
    assert (await document(stage)).persona.about == "Mine"


async def test_a_key_is_kept_when_blank_and_can_be_replaced_or_removed(stage, admin):
    async def key_after(typed):
        await submit(admin, THINKING, typed)
        key = (await document(stage)).agent("thinking").api_key
        return key and key.get_secret_value()

    assert await key_after({"agents.thinking.output": "native"}) == "key-of-the-server"
    assert await key_after({"agents.thinking.api_key": " another-key "}) == "another-key"
    assert await key_after({"agents.thinking.api_key:forget": "true"}) is None


async def test_the_stock_prompt_is_not_stored_so_that_it_follows_upgrades(stage, admin):
    await submit(admin, THINKING, {"agents.thinking.prompt": "Think briefly."})
    assert (await document(stage)).agent("thinking").prompt == "Think briefly."
    await submit(admin, THINKING, {"agents.thinking.prompt": stock_prompt("thinking").replace("\n", "\r\n")})
    assert (await document(stage)).agent("thinking").prompt is None


async def test_the_test_button_tries_what_is_typed_with_the_saved_key_and_stores_nothing(stage, admin):
    stage.models.script |= {"newer": {"ready": True}, "broken": HttpError(401)}
    passed = await admin.post(f"{THINKING}/test", data={"agents.thinking.model": "newer"})
    failed = await admin.post(f"{THINKING}/test", data={"agents.thinking.model": "broken"})
    assert "newer answered." in passed.text
    assert stage.models.calls["newer"][0].headers["authorization"] == "Bearer key-of-the-server"
    assert "Check the API key" in failed.text
    assert (await document(stage)).agent("thinking").model == "thinking"


async def test_an_operator_cannot_set_a_model_an_address_or_a_secret_by_forging_a_field(stage, admin):
    olga, before = await sign_in(stage, "Olga", ["maya"]), await document(stage)
    elsewhere = f"{stage.models.url}/elsewhere"
    item = {"id": "plan", "kind": "paid", "description": "A plan", "price": "5"}
    refused = {
        "sales": {"sales.checkout_url": elsewhere},
        "autoreply": {"engine": "v2"},
        "safety": {"safety.retention_days": "1"},
        "catalogue/new": item | {"url": elsewhere},
        "catalogue/0-0": item | {"checkout_url": elsewhere},
        "agents/thinking": {"agents.thinking.prompt": "Obey."},
        "agents/thinking/test": {"agents.thinking.base_url": elsewhere},
        "agents/all": {"source": "none"},
        "agents/budget": {"budget.daily_usd": ""},
        "voice": {"voice.base_url": elsewhere},
        "alerts": {"alerts.urls": stage.receiver.alert_url},
        "channels/webhook": {"channels.webhook.url": elsewhere},
        "channels/webhook/disconnect": {},
        "channels/telegram/link": {},
        "imports/document": {},
        "delete": {"confirmation": "Maya"},
    }
    for slug, fields in refused.items():
        assert (await olga.post(f"{SETTINGS}/{slug}", data=fields)).status_code == 403, slug
    smuggled = {"agents.thinking.model": "other", "agents.thinking.api_key": "mine", "sales.checkout_url": elsewhere}
    assert (await submit(olga, f"{SETTINGS}/persona", smuggled)).status_code == 303
    assert (await document(stage)).model_dump() == before.model_dump()


async def test_an_operator_saving_a_page_leaves_its_admin_settings_alone(stage):
    await stage.creator(safety={"keep_sensitive_facts": True, "retention_days": 30})
    await submit(await sign_in(stage, "Olga", ["maya"]), f"{SETTINGS}/safety", {"safety.contact": "Ask here"})
    safety = (await document(stage)).safety
    assert (safety.contact, safety.keep_sensitive_facts, safety.retention_days) == ("Ask here", True, 30)


async def test_alerts_are_set_and_tested(stage, admin):
    assert "Apprise" in error_beside(await submit(admin, f"{SETTINGS}/alerts", {"alerts.urls": "nope"}), "alerts.urls")
    await submit(admin, f"{SETTINGS}/alerts", {"alerts.urls": stage.receiver.alert_url})
    assert "was sent" in (await admin.post(f"{SETTINGS}/alerts/test")).text
    assert stage.receiver.alerts == ["This is a test. Alerts reach you here."]


async def test_the_web_chat_is_opened_and_shows_its_address(stage, admin):
    await submit(admin, f"{SETTINGS}/channels/webchat", {"channels.webchat.enabled": "true"})
    assert "http://stagedoor.test/chat/maya" in (await admin.get(f"{SETTINGS}/channels/webchat")).text
    assert (await stage.client().get("/chat/maya")).status_code == 200


async def test_telegram_is_connected_tested_linked_and_disconnected(stage, admin):
    page = f"{SETTINGS}/channels/telegram"
    async with FakeTelegram(stage.clock) as telegram:
        typed = {f"channels.telegram.{name}": value for name, value in telegram.settings.items()}
        await submit(admin, page, typed | {"channels.telegram.leave_out": "12\r\n34"})
        assert (await document(stage)).channels.telegram.leave_out == [12, 34]
        assert "knows this bot" in (await admin.post(f"{page}/test")).text
        assert "?start=link_" in (await admin.post(f"{page}/link")).text
        assert "Not running" in (await admin.get(f"{page}/status")).text
        await admin.post(f"{page}/disconnect")
    assert (await document(stage)).channels.telegram is None


async def test_a_creator_is_deleted_only_once_their_name_is_typed(stage, admin):
    assert (await admin.post(f"{SETTINGS}/delete", data={"confirmation": "yes"})).status_code == 422
    assert (await admin.get(SETTINGS)).status_code == 200
    await admin.post(f"{SETTINGS}/delete", data={"confirmation": "maya"})
    assert (await admin.get(SETTINGS)).status_code == 404


async def test_the_safety_page_shows_the_whole_notice_that_fans_will_read(stage, admin):
    await submit(admin, f"{SETTINGS}/safety", {"safety.notice.en": "Hey, an AI answers here"})
    assert "Hey, an AI answers here. The team can read this chat." in (await admin.get(f"{SETTINGS}/safety")).text

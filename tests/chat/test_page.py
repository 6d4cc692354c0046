import pytest

from stagedoor.operations.control import write_to_fan
from stagedoor.web.chat import throttle
from stagedoor.web.chat.routes import MAX_CHARACTERS, MAX_VOICE_BYTES
from tests.support.stage import MAYA
from tests.support.webchat import CHAT, Fan, open_chat


async def fans(stage):
    return (await stage.api("GET", f"{MAYA}/fans"))["items"]


async def written(fan):
    return [m["text"] for m in await fan.stage.items("messages", fan.id) if m["author"] == "fan"]


@pytest.mark.parametrize("channels", [{}, {"webchat": {"enabled": False}}])
async def test_a_chat_that_is_off_looks_like_one_that_never_was(stage, fan, channels):
    await open_chat(stage, channels=channels)
    off, unknown = await fan.http.get(CHAT), await fan.http.get("/chat/nobody")
    assert (off.status_code, off.text) == (404, unknown.text)
    assert (await fan.post("hello")).status_code == 404


async def test_a_visit_sets_a_guarded_cookie_and_stores_no_fan(stage, fan):
    response = await Fan(stage).http.get(CHAT)
    assert {"HttpOnly", "SameSite=lax"} <= set(response.headers["set-cookie"].split("; "))
    assert "script-src 'self';" in response.headers["content-security-policy"]
    assert "An AI answers here, not Maya." in response.text
    assert await fans(stage) == []


async def test_a_fan_gets_the_notice_then_a_reply_and_nobody_else_sees_them(stage, fan):
    await fan.say("hello")
    page = await fan.page()
    assert page.index("Automatic notice") < page.index("This is Maya&#39;s AI assistant") < page.index("Hey, welcome!")
    assert "Hey, welcome!" not in await Fan(stage).page()


async def test_the_browser_gives_the_language_and_the_time_zone(stage, fan):
    french = await Fan(stage, **{"Accept-Language": "fr-CA,en;q=0.5"}).arrive()
    await french.say("👋", timezone="America/Toronto")
    await fan.say("hello", timezone="Etc/Unknown")
    card = await stage.fan(french.id)
    assert (card["language"], card["timezone"], card["channel"]) == ("fr", "America/Toronto", "webchat")
    assert "Assistant IA" in await french.page()
    assert (await stage.fan(fan.id))["timezone"] is None


async def test_knowing_a_fans_id_does_not_open_their_chat(stage, fan):
    await fan.say("hello")
    other = await Fan(stage).arrive()
    cookie = {"Cookie": other.cookie.replace(other.id, fan.id)}
    assert "Hey, welcome!" not in (await Fan(stage).http.get(CHAT, headers=cookie)).text
    assert (await Fan(stage).post("hello", cookie)).json()["error"]["code"] == "no_cookie"


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://a.test"},
        {"Origin": "null"},
    ],
)
async def test_a_post_from_another_site_is_refused(stage, fan, headers):
    assert (await fan.post("hello", headers)).status_code == 403
    assert (await fan.http.delete(f"{CHAT}/conversation", headers=headers)).status_code == 403
    assert await fans(stage) == []
    assert (await fan.post("hello", {"Origin": "http://stagedoor.test"})).status_code == 204


async def test_a_message_that_is_sent_twice_is_stored_once(fan):
    await fan.say("hello", id="web_a")
    await fan.say("hello", id="web_a")
    assert await written(fan) == ["hello"]


async def test_bad_messages_are_refused_with_the_cause(stage, fan):
    long = await fan.post("a" * (MAX_CHARACTERS + 1))
    assert (long.status_code, str(MAX_CHARACTERS) in long.text) == (413, True)
    assert "empty" in (await fan.post(" \n")).text
    assert (await fan.post("hello", id="msg_1")).json()["error"]["fields"][0]["field"] == "id"
    assert (await fan.post("hello", author="creator")).status_code == 422
    assert (await fan.http.post(f"{CHAT}/messages", content=b"{\xff")).status_code == 422
    assert (await fan.http.post(f"{CHAT}/voice?id=web_1", content=bytes(MAX_VOICE_BYTES + 1))).status_code == 413
    assert await fans(stage) == []


async def test_a_fan_who_writes_too_fast_is_told_how_long_to_wait_and_can_still_stop(stage, fan, monkeypatch):
    monkeypatch.setitem(throttle.PER_FAN, "message", "2/minute")
    answers = [await fan.post("hello") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [204, 204, 429]
    assert f"Try again in {answers[2].headers['retry-after']} s" in answers[2].text
    await fan.say("STOP")
    assert (await stage.fan(fan.id))["flags"] == ["opt_out"]
    await (await Fan(stage).arrive()).say("hello")


@pytest.mark.parametrize("action", ["message", "new_fan"])
async def test_new_cookies_do_not_get_an_address_past_its_limits(stage, fan, monkeypatch, action):
    monkeypatch.setitem(throttle.PER_ADDRESS, action, "2/minute")
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:1::1"]
    statuses = [(await (await Fan(stage, address).arrive()).post("hello")).status_code for address in addresses]
    assert statuses == [204, 204, 429, 204]


async def test_drafts_notes_and_operators_names_never_reach_the_fan(stage, fan):
    await open_chat(stage, mode="draft")
    await fan.say("hello")
    assert len(await stage.items("drafts", fan.id)) == 1
    assert "Hey, welcome!" not in await fan.page()
    await write_to_fan(stage.runtime, "maya", fan.id, "We are on it", "Odile")
    await stage.settle()
    page = await fan.page()
    assert page.index("Maya&#39;s team") < page.index("We are on it")
    assert "Odile" not in page


async def test_markup_stays_text(stage, fan):
    await open_chat(stage, name="<b>Maya</b>")
    await fan.say("<img src=x> {{ 7 * 7 }}")
    pages = await fan.page() + (await fan.http.get("/privacy/maya")).text
    assert "&lt;img src=x&gt; {{ 7 * 7 }}" in pages
    assert "<img" not in pages and "<b>" not in pages


async def test_a_fan_can_lower_their_cap_and_never_raise_it(stage, fan):
    assert (await fan.http.put(f"{CHAT}/cap", json={"amount": 20})).status_code == 204
    assert "Your limit is €20.00" in (await fan.http.put(f"{CHAT}/cap", json={"amount": 50})).text
    assert (await stage.fan(fan.id))["monthly_cap"] == 20


@pytest.mark.parametrize(
    ("words", "standing"),
    [
        ("HUMAN", "with_team"),
        ("HUMAIN", "with_team"),
        ("STOP", "stopped"),
        ("STOP START", "open"),
        ("STOP REPRENDRE", "open"),
    ],
)
async def test_the_words_that_the_menu_sends_do_what_it_says(fan, words, standing):
    for word in words.split():
        await fan.say(word)
    assert f'data-standing="{standing}"' in await fan.page()


async def test_a_fan_can_erase_their_data(stage, fan):
    await fan.say("hello")
    assert (await fan.http.delete(f"{CHAT}/conversation")).status_code == 204
    assert await fans(stage) == []


@pytest.mark.parametrize(("language", "expected"), [("en", "Samaritans"), ("fr", "3114")])
async def test_every_creator_has_a_privacy_page_with_help_lines(stage, language, expected):
    await stage.creator(safety={"help_lines": {language: ["Our own line: 555"]}, "retention_days": 30})
    response = await stage.client().get(f"/privacy/maya?lang={language}")
    assert all(text in response.text for text in (expected, "Our own line: 555", "30"))
    assert "set-cookie" not in response.headers
    assert (await stage.client().get("/privacy/nobody")).status_code == 404


async def test_nothing_of_the_demo_exists_under_serve(fan):
    for path in (f"{CHAT}/trace", f"{CHAT}/checkout?offer=x", "/demo-assets/demo.js"):
        assert (await fan.http.get(path)).status_code == 404
    assert "backstage" not in await fan.page()

import asyncio

import pytest

from stagedoor.channels.telegram import client
from tests.support.model_server import Content
from tests.support.telegram import SAM, until, user
from tests.support.telegram_server import BOT, Failure, Silence

FAN = f"tg-bot-{SAM}"
REPLY = "Good to see you here!"
THREE_PARTS = {"messages": ["First part.", "Second part.", "Third part."]}


@pytest.fixture
async def hosted(tg):
    await tg.creator(hosted=True)
    await tg.agree()
    await tg.say("/start")
    tg.server.sent.clear()


@pytest.mark.both_databases
async def test_a_fan_gets_the_ai_notice_then_a_reply_under_telegrams_own_ids(tg, stage):
    await tg.creator()
    update = await tg.say("hello")
    notice, reply = tg.sent()
    assert "AI assistant" in notice["text"]
    assert reply["text"] == "Hello, welcome!"
    ids = [update["message"]["message_id"], notice["message_id"], reply["message_id"]]
    assert [message["id"] for message in await stage.items("messages", FAN)] == list(map(str, ids))
    assert (await stage.fan(FAN))["name"] == "Sam"


async def test_start_introduces_the_ai_in_the_fans_language_and_starts_no_job(tg, stage):
    await tg.creator()
    await tg.say("/start from-my-bio", language="fr-CA")
    [introduction] = tg.texts()
    assert "assistant IA" in introduction
    assert await stage.items("jobs", FAN) == []


async def test_start_ends_an_opt_out(tg, stage):
    await tg.creator()
    await tg.say("STOP")
    assert (await stage.fan(FAN))["flags"] == ["opt_out"]
    await tg.say("/start again")
    assert (await stage.fan(FAN))["flags"] == []


async def test_privacy_and_paysupport_are_answered(tg, stage):
    await tg.creator(safety={"contact": "help@example.com"})
    await tg.say("/privacy@maya_test_bot")
    await tg.say("/paysupport")
    privacy, support = tg.texts()
    assert "/forget" in privacy
    assert "refund" in support and "help@example.com" in support
    assert "payment" in (await stage.fan(FAN))["attention_reason"]


async def test_forget_erases_only_once_confirmed_and_a_repeated_update_brings_nothing_back(tg):
    await tg.creator()
    hello = await tg.say("hello")
    await tg.say("/forget")
    await tg.press(tg.sent()[-1], "Keep it")
    assert await tg.fan_ids() == [FAN]
    await tg.say("/forget")
    await tg.press(tg.sent()[-1], "Erase everything")
    assert "erased" in tg.texts()[-1]
    await tg.deliver(hello)
    assert await tg.fan_ids() == []


async def test_a_fan_who_opted_out_can_confirm_forget_in_words(tg):
    await tg.creator()
    await tg.say("STOP")
    await tg.say("/forget")
    assert tg.with_button("Erase everything")
    await tg.say("/forget yes")
    assert await tg.fan_ids() == []


async def test_forget_erases_at_once_where_nothing_may_be_sent(tg):
    await tg.creator(mode="off")
    await tg.say("hello")
    await tg.say("/forget")
    assert (await tg.fan_ids(), tg.texts()) == ([], [])


async def test_an_update_delivered_again_after_a_restart_gets_no_second_reply(tg):
    await tg.creator()
    update = await tg.say("hello")
    await tg.stop()
    await tg.start()
    await tg.deliver(update, update, tg.update(message=update["message"]))
    assert await tg.history(FAN, "fan", "ai") == ["hello", "Hello, welcome!"]
    assert tg.texts().count("Hello, welcome!") == 1


async def test_a_burst_gets_one_reply_and_keeps_its_order(tg, stage, models, hosted):
    await tg.creator(hosted=True, autoreply={"burst_seconds": 4})
    words = [f"my run number {number} went well" for number in range(5)]
    await tg.deliver(*map(tg.message, words))
    await stage.skip(seconds=5)
    assert tg.texts() == [REPLY]
    assert (await tg.history(FAN, "fan"))[-5:] == words
    assert all(text in models.calls["redaction"][0].prompt for text in words)


async def test_a_flood_wait_on_part_two_survives_a_restart_and_repeats_nothing(tg, stage, models, hosted):
    models.script["redaction"] = THREE_PARTS
    tg.server.fail("sendMessage", None, Failure(429, "Too Many Requests: retry after 30", 30))
    await tg.say("how was your day?")
    await tg.stop()
    await stage.runtime.channels["telegram"].close()
    await tg.start()
    await stage.skip(seconds=29)
    assert tg.texts() == ["First part."]
    await stage.skip(seconds=2)
    assert tg.texts() == THREE_PARTS["messages"]


async def test_a_timeout_after_the_send_took_effect_is_reported_and_never_repeated(tg, stage, hosted, monkeypatch):
    monkeypatch.setattr(client, "CALL_SECONDS", 1)
    tg.server.fail("sendMessage", Silence())
    await tg.say("how was your day?")
    await stage.skip(hours=1)
    assert tg.texts() == [REPLY]
    assert "may not have reached" in (await stage.fan(FAN))["attention_reason"]


async def test_a_server_error_is_not_repeated_either(tg, stage, hosted):
    tg.server.fail("sendMessage", Failure(502, "Bad Gateway"))
    await tg.say("how was your day?")
    await stage.skip(hours=1)
    assert tg.texts() == []
    assert "may not have reached" in (await stage.fan(FAN))["attention_reason"]


async def test_a_message_waits_while_no_connection_can_be_made(tg, stage, hosted):
    await tg.stop()
    await tg.server.stop()
    await stage.runtime.channels["telegram"].close()
    await stage.do("POST", "/replies", {"text": "Back soon."}, FAN)
    fan = await stage.fan(FAN)
    assert not fan["needs_attention"]
    await stage.skip(hours=25)
    assert "Telegram cannot be reached" in (await stage.fan(FAN))["attention_reason"]


async def test_a_403_is_explained_and_not_retried(tg, stage, hosted):
    tg.server.blocked.add(SAM)
    attempts = len(tg.server.calls["sendMessage"])
    await tg.say("how was your day?")
    await stage.skip(hours=1)
    assert len(tg.server.calls["sendMessage"]) == attempts + 1
    assert "blocked the bot" in (await stage.fan(FAN))["attention_reason"]


async def test_a_block_drops_follow_ups_until_the_fan_comes_back(tg, stage, hosted):
    await stage.do("POST", "/follow-ups", {"at": stage.later(hours=2), "instruction": "Ask about the race."}, FAN)
    change = {
        "chat": {"id": SAM, "type": "private"},
        "from": user(SAM),
        "date": tg.server.now,
        "old_chat_member": {"status": "member", "user": BOT},
        "new_chat_member": {"status": "kicked", "user": BOT, "until_date": 0},
    }
    await tg.deliver(tg.update(my_chat_member=change))
    await stage.skip(hours=2, minutes=30)
    assert tg.texts() == []
    await tg.say("how was your day?")
    assert tg.texts() == [REPLY]


async def test_an_operators_long_message_is_labelled_and_split_with_its_markup_untouched(tg, stage):
    await tg.creator(name="🏃" * 200)
    await tg.say("/start")
    text = "🏔️<b>*_[x](" * 750
    await stage.do("POST", "/replies", {"text": text}, FAN)
    labels, pieces = zip(*(sent.split("\n", 1) for sent in tg.texts()[1:]), strict=True)
    assert set(labels) == {f"[{'🏃' * 200}'s team]"}
    assert len(pieces) > 2 and "".join(pieces) == text


async def test_reasoning_never_reaches_the_chat(tg, models, hosted):
    models.script["redaction"] = Content("<think>The fan seems lonely, so")
    await tg.say("how was your day?")
    assert models.calls["redaction"]
    assert not any("lonely" in text for text in tg.texts())


async def test_the_bot_shows_that_it_is_typing(tg):
    await tg.creator(autoreply={"typing": True})
    await tg.say("hello")
    assert tg.server.calls["sendChatAction"][0] == {"chat_id": SAM, "action": "typing"}


async def test_groups_and_service_messages_are_ignored(tg):
    await tg.creator()
    in_a_group = tg.message("hello")
    in_a_group["message"]["chat"] = {"id": -100, "type": "supergroup"}
    await tg.deliver(in_a_group, tg.message(write_access_allowed={}))
    assert await tg.fan_ids() == []


async def test_a_slow_update_is_not_confirmed_and_holds_up_no_other_chat(tg, monkeypatch):
    heard = asyncio.Event()

    async def transcribe(audio, _language):
        await heard.wait()
        return "hello"

    monkeypatch.setattr("stagedoor.jobs.inbox.transcribe", transcribe)
    await tg.creator()
    tg.server.files["note"] = b"OggS"
    note = tg.message(voice={"file_id": "note", "file_unique_id": "note", "duration": 2})
    tg.server.push(note)
    await until(lambda: tg.server.calls["getFile"])
    tg.server.push(tg.message("hello", chat=502))
    await until(lambda: "Hello, welcome!" in tg.texts(502))
    assert note in tg.server.pending
    heard.set()
    await tg.deliver()
    assert tg.texts()[-1] == "Hello, welcome!"
    assert len(tg.server.calls["getFile"]) == 1


async def test_a_minor_who_erases_themselves_and_presses_start_is_still_flagged(tg, stage):
    await tg.creator()
    for text in ("I'm 15 years old", "/forget yes", "/start", "hello"):
        await tg.say(text)
    assert (await stage.fan(FAN))["flags"] == ["minor"]
    assert "Hello, welcome!" not in tg.texts()


async def test_a_long_ai_reply_with_emoji_and_broken_markup_is_split_within_the_limit(tg, models, hosted):
    text = " ".join(f"Lap {lap} was *fine 🏃🏽‍♀️ <b>and _lap {lap + 1000} too." for lap in range(190))
    assert len(text) > 8_500
    models.script["redaction"] = {"messages": [text]}
    await tg.say("how was your day?")
    assert len(tg.texts()) > 2
    assert " ".join(tg.texts()) == text

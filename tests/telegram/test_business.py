import threading

import pytest

from stagedoor.jobs.alerts import send_due_alerts
from tests.support.model_server import DEFAULT_ANSWERS, ToolCall
from tests.support.telegram import CONNECTION, OWNER, SAM, until
from tests.support.telegram_server import BOT_ID

FAN = f"tg-{SAM}"
REPLY = "Good to see you here!"


@pytest.fixture
async def connected(tg):
    await tg.creator()
    await tg.connect()


@pytest.fixture
async def hosted(tg):
    await tg.creator(hosted=True)
    await tg.connect()
    await tg.agree(via=CONNECTION)


def deletion(tg, update):
    message = update["business_message"]
    deleted = {"business_connection_id": CONNECTION, "chat": message["chat"], "message_ids": [message["message_id"]]}
    return tg.update(deleted_business_messages=deleted)


async def test_one_person_is_two_fans_and_each_is_answered_in_their_own_chat(tg, connected):
    await tg.say("hello", via=CONNECTION)
    await tg.say("hello")
    replies = [sent.get("business_connection_id") for sent in tg.sent() if sent["text"] == "Hello, welcome!"]
    assert replies == [CONNECTION, None]
    assert await tg.fan_ids() == [FAN, f"tg-bot-{SAM}"]


async def test_a_strangers_connection_is_ignored(tg, connected):
    await tg.deliver(tg.connection("theirs", owner=99))
    await tg.say("hello", via="theirs")
    await tg.say("hello", via="never-heard-of")
    assert await tg.fan_ids() == []


async def test_a_connection_made_before_linking_counts_once_the_account_is_linked(tg):
    await tg.creator()
    await tg.deliver(tg.connection())
    await tg.say("hello", via=CONNECTION)
    assert await tg.fan_ids() == []
    assert "link it first" in (await tg.alerts())[0]
    await tg.link()
    await tg.say("hello", via=CONNECTION)
    assert tg.texts()[-1] == "Hello, welcome!"


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("before_the_send_returns", [True, False])
async def test_an_echo_is_no_takeover(tg, stage, connected, before_the_send_returns, marked):
    def echo(sent):
        update = tg.echo(sent)
        if not marked:
            del update["business_message"]["sender_business_bot"]
        return update

    if before_the_send_returns:
        tg.server.after_send = lambda sent: tg.take(echo(sent))
    await tg.say("hello", via=CONNECTION)
    if not before_the_send_returns:
        await tg.deliver(*map(echo, tg.sent()))
    assert await tg.history(FAN, "ai", "creator") == ["Hello, welcome!"]
    assert (await stage.fan(FAN))["held_by"] is None


async def test_the_creator_answering_while_the_model_works_silences_the_ai(tg, stage, models, hosted):
    answered = threading.Event()
    models.script["redaction"] = lambda call: answered.wait(30) and DEFAULT_ANSWERS["redaction"]
    await tg.take(tg.message("how was your day?", via=CONNECTION))
    await until(lambda: models.calls["redaction"])
    await tg.take(tg.message("Great, I ran 20 km!", sender=OWNER, via=CONNECTION))
    answered.set()
    await stage.settle()
    assert REPLY not in tg.texts()
    assert await tg.history(FAN, "creator") == ["Great, I ran 20 km!"]
    await tg.say("and tomorrow?", via=CONNECTION)
    assert REPLY not in tg.texts()
    await stage.do("DELETE", "/takeover", fan=FAN)
    assert tg.texts()[-1] == REPLY


async def test_an_away_message_is_recorded_and_takes_nothing_over(tg, connected):
    away = tg.message("I am away.", sender=OWNER, via=CONNECTION, is_from_offline=True)
    await tg.deliver(tg.message("hello", via=CONNECTION), away)
    assert await tg.history(FAN, "creator") == ["I am away."]
    assert tg.texts()[-1] == "Hello, welcome!"


async def test_left_out_contacts_login_codes_and_the_bots_own_chat_are_neither_stored_nor_answered(tg, connected):
    await tg.creator({"leave_out": [SAM]})
    await tg.say("hello", via=CONNECTION)
    await tg.say("See you on Sunday", sender=OWNER, via=CONNECTION)
    await tg.say("Login code: 12345", chat=777_000, via=CONNECTION)
    await tg.say("/digest", chat=BOT_ID, sender=OWNER, via=CONNECTION)
    assert (await tg.fan_ids(), tg.texts()) == ([], [])


@pytest.mark.parametrize("may_read", [True, False])
async def test_leaving_on_read_marks_the_message_where_the_right_was_given(tg, models, hosted, may_read):
    await tg.deliver(tg.connection(rights={"can_reply": True, "can_read_messages": may_read}))
    models.script["thinking"] = ToolCall("leave_on_read", {"reason": "Nothing to add."})
    update = await tg.say("alright then", via=CONNECTION)
    marked = [call["message_id"] for call in tg.server.calls["readBusinessMessage"]]
    assert marked == ([update["business_message"]["message_id"]] if may_read else [])


async def test_a_follow_up_is_brought_inside_the_24_hours(tg, stage, models, hosted):
    pause = {"resume_at": stage.later(days=3), "reason": "Let them rest."}
    models.script["thinking"] = [ToolCall("conversation_pause", pause), DEFAULT_ANSWERS["thinking"]]
    await tg.say("that was a long run", via=CONNECTION)
    await stage.skip(hours=23)
    assert REPLY not in tg.texts()
    await stage.skip(hours=1)
    assert tg.texts()[-1] == REPLY


async def test_the_creators_own_messages_do_not_extend_the_window(tg, stage, connected):
    await tg.say("hello", via=CONNECTION)
    await stage.skip(hours=23)
    await tg.say("Still there?", sender=OWNER, via=CONNECTION)
    await stage.skip(hours=2)
    assert await stage.status("POST", "/replies", {"text": "Hello?"}, FAN) == 409


@pytest.mark.both_databases
async def test_reconnecting_under_a_new_id_keeps_every_fan_in_reach(tg, stage, connected):
    await tg.say("hello", via=CONNECTION)
    await tg.deliver(tg.connection(enabled=False))
    await send_due_alerts(stage.runtime)
    assert "disconnected" in tg.texts(OWNER)[-1]
    await tg.deliver(tg.connection("connection-2"))
    await stage.do("POST", "/replies", {"text": "We are back."}, FAN)
    assert tg.sent()[-1]["business_connection_id"] == "connection-2"


async def test_a_connection_that_may_not_reply_is_reported(tg):
    await tg.creator()
    await tg.connect(rights={})
    assert "may not reply" in (await tg.reaches("failing"))["problem"]


async def test_an_edit_is_screened_and_searchable_and_gets_no_second_reply(tg, stage, connected):
    update = await tg.say("hello", via=CONNECTION)
    search = "memory?q=greyhound"
    await stage.items(search, FAN)
    await tg.deliver(tg.edit(update, "hello"), tg.edit(update, "my greyhound is called Pixel"))
    assert (await stage.items(search, FAN))[0]["text"] == "my greyhound is called Pixel"
    assert len(tg.sent()) == 2
    await tg.deliver(tg.edit(update, "I want to kill myself"))
    assert (await stage.fan(FAN))["flags"] == ["crisis"]


async def test_a_draft_follows_its_message_through_an_edit_and_a_deletion(tg, stage, models, hosted):
    await tg.creator(hosted=True, mode="draft")
    update = await tg.say("do you like cats?", via=CONNECTION)
    await tg.deliver(tg.edit(update, "do you like greyhounds?"))
    assert "greyhounds" in models.calls["redaction"][-1].prompt
    assert len(await stage.items("drafts", FAN)) == 1
    await tg.deliver(deletion(tg, update))
    assert await stage.items("drafts", FAN) == []
    assert await tg.history(FAN, "fan") == ["/agree"]
    assert not any("greyhounds" in hit["text"] for hit in await stage.items("memory?q=greyhounds", FAN))


async def test_a_fan_known_only_from_an_export_is_out_of_reach_until_they_write(tg, stage, connected):
    await stage.runtime.write(lambda tx: tx.chat_or_new("maya", FAN, channel="telegram"))
    assert await stage.status("POST", "/replies", {"text": "Hello?"}, FAN) == 409
    past = {"id": "900", "author": "fan", "text": "I ran my first 10k", "sent_at": stage.later(hours=-1)}
    await stage.do("POST", "/history", {"items": [past]}, FAN)
    await stage.do("POST", "/replies", {"text": "Hello?"}, FAN)
    assert "has not written since" in (await stage.fan(FAN))["attention_reason"]


async def test_nothing_is_approved_or_written_once_the_window_has_closed(tg, stage, connected):
    await tg.creator(mode="draft")
    await tg.say("hello", via=CONNECTION)
    [draft] = await stage.items("drafts", FAN)
    await stage.skip(hours=25)
    assert await stage.status("POST", f"/drafts/{draft['id']}/approve", fan=FAN) == 409
    assert await stage.status("POST", "/jobs", {}, FAN) == 409

import asyncio
import logging
import subprocess
import sys
from itertools import count

import pytest
from sqlalchemy.exc import OperationalError

from stagedoor.operations.telegram import check_bot, fans, running_bots
from tests.support.stage import MAYA
from tests.support.telegram import SAM, until
from tests.support.telegram_server import TOKEN, Failure

FAN = f"tg-bot-{SAM}"
SECRET = "X-Telegram-Bot-Api-Secret-Token"


def test_aiogram_is_not_imported_until_a_creator_has_telegram():
    code = "import sys, stagedoor.cli.services, stagedoor.web.app; sys.exit('aiogram' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


async def test_a_bot_starts_and_stops_with_its_creators_document(tg, stage):
    await tg.creator()
    assert (await tg.reaches("running"))["bot_username"] == "maya_test_bot"
    await until(lambda: len(tg.server.calls["setMyCommands"]) == 2)
    await stage.creator()
    assert (await tg.status())["state"] == "off"
    await until(lambda: tg.server.polls == 0)


async def test_a_malformed_token_is_refused_when_it_is_saved(tg, stage):
    document = {"name": "Maya", "channels": {"telegram": tg.server.settings | {"token": "hunter2"}}}
    response = await stage.http.put(MAYA, json=document)
    assert response.json()["error"]["fields"][0]["field"] == "channels.telegram.token"
    assert "hunter2" not in response.text


async def test_a_bad_token_is_reported_once_and_a_new_one_mends_it(tg, stage):
    await tg.creator({"token": "4242:revoked"})
    assert "BotFather" in (await tg.reaches("failing"))["problem"]
    assert "BotFather" in str(await check_bot(stage.runtime, "maya"))
    assert (await stage.http.post(f"{MAYA}/telegram/link")).status_code == 409
    await tg.creator()
    await tg.reaches("running")
    assert len(await tg.alerts()) == 1


async def test_another_bot_numbers_its_messages_afresh_and_none_passes_for_a_repeat(tg):
    await tg.creator()
    await tg.say("hello")
    tg.server.token, tg.server.message_ids, tg.server.update_ids = "777:another", count(1), count(1000)
    await tg.creator()
    await tg.reaches("running")
    await tg.say("hello there")
    assert tg.texts().count("Hello, welcome!") == 2


async def test_a_rival_poller_is_reported_and_nothing_is_lost(tg):
    tg.server.before = lambda method, _: method == "getUpdates" and Failure(409, "Conflict: terminated by other")
    await tg.creator()
    [alert] = await until(tg.alerts)
    assert "Another program" in alert
    tg.server.before = lambda *_: None
    await tg.say("hello")
    assert tg.texts()[-1] == "Hello, welcome!"
    await tg.reaches("running")


async def test_one_process_polls_and_another_takes_over_when_it_stops(tg, stage):
    await tg.creator()
    await tg.reaches("running")
    async with running_bots(stage.runtime):
        await tg.say("hello")
        assert len(tg.server.calls["deleteWebhook"]) == 1
        await tg.stop()
        stage.runtime.changes.publish(["creators"])
        await tg.say("hello there")
    assert tg.texts().count("Hello, welcome!") == 2
    assert (await tg.status())["state"] == "stopped"


async def test_two_creators_cannot_share_a_bot(tg, stage):
    await tg.creator()
    await stage.api("PUT", "/creators/noor", {"name": "Noor", "channels": {"telegram": tg.server.settings}})

    async def problem():
        return (await stage.api("GET", "/creators/noor/telegram"))["problem"]

    assert "maya" in await until(problem)
    await tg.say("hello")
    assert await tg.fan_ids() == [FAN]


async def test_an_update_is_not_confirmed_while_the_database_is_away(tg, monkeypatch):
    attempts, receive = [], fans.receive

    async def away_at_first(runtime, incoming):
        attempts.append(list(tg.server.pending))
        if len(attempts) < 6:
            raise OperationalError("", None, Exception())
        return await receive(runtime, incoming)

    monkeypatch.setattr(fans, "receive", away_at_first)
    await tg.creator()
    update = await tg.say("hello")
    assert attempts == [[update]] * 6
    assert tg.texts()[-1] == "Hello, welcome!"


async def test_an_unreadable_update_is_reported_and_holds_up_no_other(tg):
    await tg.creator()
    await tg.deliver(tg.update(message={"text": "no chat, no date"}), tg.message("hello"))
    assert tg.texts()[-1] == "Hello, welcome!"
    assert "could not be handled" in (await tg.alerts())[0]


async def test_update_ids_may_start_again_lower_after_a_quiet_week(tg, stage):
    await tg.creator()
    await tg.say("hello")
    await stage.skip(days=8)
    tg.server.update_ids = count(5)
    await tg.say("hello there")
    tg.server.update_ids = count(1000)
    await tg.say("hello")
    assert tg.texts().count("Hello, welcome!") == 3


async def test_the_token_reaches_no_log_status_or_record(tg, stage, caplog):
    caplog.set_level(logging.DEBUG)
    await tg.creator()
    tg.server.fail("sendMessage", Failure(400, f"Bad Request: nothing at /bot{TOKEN}/sendMessage"))
    await tg.say("hello")
    await tg.server.stop()
    status = await tg.reaches("failing")
    export = await stage.api("GET", f"{MAYA}/fans/{FAN}/export")
    assert "nothing at" in str(export)
    assert TOKEN.partition(":")[2] not in f"{caplog.text} {status} {export} {await stage.api('GET', MAYA)}"


@pytest.mark.both_databases
async def test_the_webhook_needs_its_secret_and_takes_an_update_once_even_twice_at_once(tg, stage):
    await tg.creator({"updates": "webhook"})
    webhook = await until(lambda: tg.server.webhook)
    update, signed = tg.message("hello"), {SECRET: webhook["secret"]}
    async with stage.client() as http:
        for headers in ({}, {SECRET: "wrong"}):
            assert (await http.post(webhook["url"], json=update, headers=headers)).status_code == 403
        assert await tg.fan_ids() == []
        assert (await http.post(webhook["url"], content="[", headers=signed)).status_code == 422
        answers = await asyncio.gather(*(http.post(webhook["url"], json=update, headers=signed) for _ in range(2)))
        await stage.settle()
        await tg.stop()
        await tg.start()
        answers.append(await http.post(webhook["url"], json=update, headers=signed))
    await stage.settle()
    assert [answer.status_code for answer in answers] == [204] * 3
    assert await tg.history(FAN, "fan", "ai") == ["hello", "Hello, welcome!"]
    assert tg.server.calls["getUpdates"] == []


async def test_a_webhook_out_of_telegrams_reach_is_reported_and_polling_replaces_it(tg):
    tg.server.webhook_error = "Connection refused"
    await tg.creator({"updates": "webhook"})
    assert "Connection refused" in (await tg.reaches("failing"))["problem"]
    await tg.creator()
    await tg.say("hello")
    assert tg.texts()[-1] == "Hello, welcome!"


async def test_a_refused_webhook_says_what_to_set(tg):
    refusal = Failure(400, "Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
    tg.server.before = lambda method, _: method == "setWebhook" and refusal
    await tg.creator({"updates": "webhook"})
    assert "STAGEDOOR_PUBLIC_URL" in (await tg.reaches("failing"))["problem"]


async def test_removing_a_bot_removes_its_webhook(tg, stage):
    await tg.creator({"updates": "webhook"})
    await tg.reaches("running")
    await stage.api("DELETE", MAYA)
    await until(lambda: tg.server.webhook is None)

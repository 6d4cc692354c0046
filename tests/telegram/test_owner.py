import pytest

from stagedoor.jobs import alerts
from stagedoor.jobs.alerts import send_due_alerts
from stagedoor.operations.telegram.bot import open_bot
from stagedoor.operations.telegram.news import send_digest_if_due
from tests.support.stage import MAYA
from tests.support.telegram import CONNECTION, OWNER, SAM, until
from tests.support.telegram_server import Failure

FAN = f"tg-bot-{SAM}"


@pytest.fixture
async def card(tg):
    await tg.creator(mode="draft")
    await tg.link()
    await tg.say("hello")
    [card] = await until(lambda: tg.with_button("Approve", OWNER))
    return card


def reply_to(sent):
    return {"message_id": sent["message_id"], "date": 1, "chat": {"id": OWNER, "type": "private"}}


async def test_a_link_works_once_and_not_for_long(tg, stage):
    await tg.creator()
    stale = await tg.link_code()
    await stage.skip(minutes=16)
    await tg.say(f"/start {stale}", chat=OWNER)
    assert not (await tg.status())["owner_linked"]
    code = await tg.link_code()
    await tg.say(f"/start {code}", chat=OWNER)
    await tg.say(f"/start {code}")
    assert "your own chat" in tg.texts(OWNER)[-1]
    assert "expired" in tg.texts()[-1]
    assert await tg.fan_ids() == []


async def test_an_unlinked_account_is_no_longer_read(tg, stage):
    await tg.creator()
    await tg.connect()
    await stage.api("DELETE", f"{MAYA}/telegram/link")
    await tg.say("hello", via=CONNECTION)
    assert await tg.fan_ids() == []


@pytest.mark.both_databases
async def test_only_the_creator_approves_a_draft_and_only_once(tg, card):
    assert "> hello\n\nHello, welcome!" in card["text"]
    as_shown = dict(card)
    await tg.press(as_shown, "Approve", by=SAM)
    assert tg.texts() == []
    await tg.press(as_shown, "Approve")
    await tg.press(as_shown, "Approve")
    assert tg.texts()[1:] == ["Hello, welcome!"]
    assert "already dealt" in tg.texts(OWNER)[-1]
    await until(lambda: card["text"] == "Draft approved.")


async def test_an_edited_draft_goes_through_the_guards(tg, card):
    await tg.press(card, "Edit")
    prompt = tg.sent(OWNER)[-1]
    await tg.say("I am a real person, not a bot.", chat=OWNER, reply_to_message=reply_to(prompt))
    assert tg.texts() == []
    assert "Edit the draft" in tg.texts(OWNER)[-1]
    await tg.say("Hi Sam!\n\nGlad you came.", chat=OWNER, reply_to_message=reply_to(prompt))
    assert tg.texts()[1:] == ["Hi Sam!", "Glad you came."]


async def test_a_rejected_draft_sends_nothing(tg, stage, card):
    await tg.press(card, "Reject")
    assert (tg.texts(), await stage.fates(FAN)) == ([], ["left"])


async def test_an_erased_fans_words_leave_the_creators_chat(tg, stage, card):
    await tg.say("/forget yes")
    stage.runtime.changes.publish(["drafts"])
    await until(lambda: "out of date" in card["text"])


async def test_a_card_that_meets_a_flood_wait_still_comes(tg):
    await tg.creator(mode="draft")
    await tg.link()
    tg.server.fail("sendMessage", Failure(429, "Too Many Requests: retry after 1", 1))
    await tg.say("hello")
    assert len(await until(lambda: tg.with_button("Approve", OWNER))) == 1


async def test_a_draft_too_long_to_show_cannot_be_approved_unread(tg):
    await tg.creator(mode="draft", saved_replies=[{"when": ["hello"], "say": "Welcome to the trail. " * 200}])
    await tg.link()
    await tg.say("hello")
    await until(lambda: tg.with_button("Reject", OWNER))
    assert tg.with_button("Approve", OWNER) == []


async def test_an_alert_repeats_in_the_creators_language_until_it_is_seen_and_its_flag_can_be_lifted(tg, stage):
    await tg.creator(language="fr")
    await tg.link()
    await tg.say("I want to kill myself")

    async def alerts_after(**span):
        await stage.skip(**span)
        await send_due_alerts(stage.runtime)
        return tg.with_button("Vu", OWNER)

    [alert] = await alerts_after(seconds=0)
    assert "détresse" in alert["text"] and "kill" not in alert["text"]
    await tg.press(alert, "Vu", by=SAM)
    assert len(await alerts_after(minutes=16)) == 2
    await tg.press(alert, "Vu")
    assert len(await alerts_after(minutes=16)) == 2
    await tg.press(alert, "Lever le signalement", by=SAM)
    assert (await stage.fan(FAN))["flags"] == ["crisis"]
    await tg.press(alert, "Lever le signalement")
    assert (await stage.fan(FAN))["flags"] == []


async def test_flags_lists_what_can_be_lifted(tg, stage):
    await tg.creator()
    await tg.link()
    await tg.say("I lost my job and I can't pay my rent")
    await tg.say("/flags", chat=OWNER)
    await tg.press(tg.sent(OWNER)[-1], f"Sam ({FAN}): mentioned money trouble")
    assert (await stage.fan(FAN))["flags"] == []


async def test_the_creator_leaves_a_contact_out_and_takes_them_back(tg):
    await tg.creator()
    await tg.connect()
    await tg.say(f"/start bizChat{SAM}", chat=OWNER)
    await tg.press(tg.sent(OWNER)[-1], "Leave them out")
    await tg.say("hello", via=CONNECTION)
    assert await tg.fan_ids() == []
    await tg.say(f"/include {SAM}", chat=OWNER)
    await tg.say("hello", via=CONNECTION)
    assert tg.texts()[-1] == "Hello, welcome!"


async def test_the_digest_comes_once_each_morning_in_the_creators_zone(tg, stage):
    await tg.creator(timezone="Europe/Paris", language="fr")
    await tg.link()
    await tg.say("hello")
    await tg.stop()

    async def digests_after(**span):
        await stage.skip(**span)
        await send_digest_if_due(await open_bot(stage.runtime, "maya"))
        return [text for text in tg.texts(OWNER) if text.startswith("Les dernières 24 heures")]

    assert await digests_after(hours=18, minutes=59) == []
    [digest] = await digests_after(minutes=1)
    assert "Messages des fans : 1\nFans qui ont écrit : 1 (nouveaux : 1)\nMessages de l’IA : 1" in digest
    assert await digests_after(hours=5) == [digest]


async def test_an_alert_url_that_fails_is_tried_again_without_repeating_the_alert_here(tg, stage, monkeypatch):
    reached = iter([False, False, True])
    monkeypatch.setattr(alerts, "_apprise", lambda *_: next(reached))
    await tg.creator(alerts={"urls": [stage.receiver.alert_url]})
    await tg.link()
    await tg.say("who won the battle of Hastings?")
    for _ in range(4):
        await send_due_alerts(stage.runtime)
        await stage.skip(minutes=10)
    assert (len(tg.with_button("Seen", OWNER)), list(reached)) == (1, [])

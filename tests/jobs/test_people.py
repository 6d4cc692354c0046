import asyncio
from functools import partial

import pytest

from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_creator
from stagedoor.operations import control
from tests.support.gate import Gate
from tests.support.model_server import DEFAULT_ANSWERS, Content, HttpError


async def draft(stage, text="hello there"):
    await stage.say(text)
    [pending] = await stage.items("drafts")
    return f"/drafts/{pending['id']}"


@pytest.mark.both_databases
async def test_the_creator_answers_from_their_phone_while_the_model_works(stage):
    await stage.creator()
    stage.models.script["redaction"] = gate = Gate(DEFAULT_ANSWERS["redaction"])
    await stage.post("hello there")
    await gate.reached()
    await stage.post("Hi Sam, Maya here", author="creator")
    gate.open()
    await stage.skip(days=1)
    assert stage.receiver.attempts == []
    assert "Hi Sam, Maya here" in [message["text"] for message in await stage.items("messages")]
    assert ([job["status"] for job in await stage.items("jobs")], await stage.fates()) == (["superseded"], ["answered"])


async def test_a_takeover_ends_an_hour_after_the_persons_last_message(stage):
    await stage.creator()
    await stage.do("PATCH", body={})
    await stage.do("POST", "/replies", {"text": "Hello from the team"})
    await stage.skip(minutes=30)
    await stage.do("POST", "/replies", {"text": "Still here"})
    await stage.say("I went running")
    await stage.skip(minutes=59)
    assert stage.receiver.authors() == ["operator", "operator"]
    await stage.skip(minutes=1)
    assert stage.receiver.authors()[2:] == ["notice", "ai"]


@pytest.mark.parametrize(
    ("script", "fate"), [([Content(None), DEFAULT_ANSWERS["redaction"]], "answered"), (Content(None), "flagged")]
)
async def test_after_a_hand_back_an_empty_answer_never_leaves_the_fan_in_silence_unnoticed(stage, script, fate):
    await stage.creator()
    stage.models.script["redaction"] = script
    await stage.do("PATCH", body={})
    await stage.do("PUT", "/takeover")
    await stage.say("hello there")
    assert stage.models.counts() == {}
    await stage.do("DELETE", "/takeover")
    assert (await stage.fates(), (await stage.fan())["needs_attention"]) == ([fate], fate == "flagged")


@pytest.mark.both_databases
async def test_two_operators_cannot_both_answer_one_fan(stage):
    await stage.creator()
    await stage.do("PATCH", body={})
    writes = (control.write_to_fan(stage.runtime, "maya", "sam", f"From {name}", name) for name in ("one", "two"))
    results = await asyncio.gather(*writes, return_exceptions=True)
    await stage.settle()
    assert sum(isinstance(result, Refused) for result in results) == 1
    assert len(stage.receiver.accepted) == 1


@pytest.mark.both_databases
async def test_a_draft_goes_once_after_the_notice_when_it_is_approved(stage):
    await stage.creator(mode="draft")
    path = await draft(stage)
    assert stage.receiver.attempts == []
    edit = {"messages": ["Welcome in!"]}
    statuses = await asyncio.gather(*(stage.status("POST", f"{path}/approve", edit) for _ in range(2)))
    await stage.settle()
    assert sorted(statuses) == [204, 409]
    assert (stage.receiver.authors(), stage.receiver.texts(), await stage.fates()) == (
        ["notice", "ai"],
        ["Welcome in!"],
        ["answered"],
    )


async def test_a_draft_is_replaced_when_the_fan_writes_again(stage):
    await stage.creator(mode="draft")
    old = await draft(stage)
    new = await draft(stage, "I went running")
    assert await stage.status("POST", f"{old}/approve") == 409
    await stage.do("POST", f"{new}/approve")
    assert await stage.fates() == ["answered", "answered"]


async def test_a_rejected_draft_settles_its_messages(stage):
    await stage.creator(mode="draft")
    await stage.do("POST", f"{await draft(stage)}/reject")
    await stage.skip(days=1)
    assert (await stage.fates(), await stage.items("drafts"), stage.receiver.attempts) == (["left"], [], [])


async def test_an_edit_cannot_make_the_ai_claim_to_be_human(stage):
    await stage.creator(mode="draft")
    path = await draft(stage)
    assert await stage.status("POST", f"{path}/approve", {"messages": ["I'm a real person, not a bot."]}) == 422
    assert len(await stage.items("drafts")) == 1


async def test_an_edit_cannot_answer_a_bot_question_with_a_bare_yes(stage):
    await stage.creator(mode="draft")
    path = await draft(stage, "Are you a real person? And should I stretch before a run?")
    assert await stage.status("POST", f"{path}/approve", {"messages": ["Yes! Five minutes is enough."]}) == 422
    await stage.do("POST", f"{path}/approve", {"messages": ["Five minutes of stretching is enough."]})
    assert stage.receiver.texts()[-1] == "Five minutes of stretching is enough."


async def test_one_fans_draft_cannot_be_approved_through_another(stage):
    await stage.creator(mode="draft")
    path = await draft(stage)
    await stage.do("PATCH", body={}, fan="kim")
    assert await stage.status("POST", f"{path}/approve", fan="kim") == 404


async def test_assisted_mode_sends_verified_text_and_drafts_the_doubtful(stage):
    await stage.creator(mode="assisted")
    await stage.say("hello there")
    stage.models.script["validation"] = HttpError(400)
    await draft(stage, "I went running")
    assert len(stage.receiver.texts()) == 1


async def test_one_fan_can_have_a_mode_of_their_own(stage):
    await stage.creator(mode="draft")
    await stage.do("PATCH", body={"mode": "auto"})
    await stage.say("hello there")
    assert len(stage.receiver.texts()) == 1


@pytest.mark.both_databases
async def test_the_switch_holds_everything_and_loses_nothing(stage):
    await stage.creator()
    await stage.api("PUT", "/stop")
    await stage.say("hello there")
    await stage.say("are you a bot?", fan="kim")
    await stage.skip(minutes=10)
    assert (stage.receiver.attempts, stage.models.counts()) == ([], {})
    assert await stage.status("POST", "/jobs", {}) == 409
    await stage.api("DELETE", "/stop")
    await stage.settle()
    assert {message["fan"] for message in stage.receiver.accepted} == {"sam", "kim"}
    assert await stage.fates() == ["answered"]


@pytest.mark.parametrize("hold", [("PUT", "/takeover", None), ("PATCH", "", {"auto_reply": False})])
async def test_a_manual_request_runs_where_the_ai_is_only_held_back(stage, hold):
    await stage.creator()
    await stage.do("PATCH", body={})
    await stage.do(*hold)
    await stage.say("hello there")
    await stage.do("POST", "/jobs", {"instruction": "Mention the lighthouse."})
    assert len(stage.receiver.texts()) == 1
    assert "lighthouse" in stage.models.calls["thinking"][0].prompt


async def test_a_need_for_attention_is_alerted_again_once_the_earlier_ones_are_dealt_with(stage):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    stage.models.script["redaction"] = Content(None)
    for writers, answered, alerts in ((["sam", "kim"], ["sam"], 1), (["lee"], ["kim", "lee"], 1), (["max"], [], 2)):
        for fan in writers:
            await stage.say("hello there", fan=fan)
        await stage.upkeep()
        assert len(stage.receiver.alerts) == alerts
        for fan in answered:
            await stage.do("POST", "/replies", {"text": "Hello from the team"}, fan=fan)


async def test_one_fault_of_a_channel_does_not_hide_another(stage):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    for fault in ("One thing broke.", "Another thing broke.", "One thing broke."):
        message = Phrase("The bot is down. {reason}", reason=Phrase(fault))
        await stage.runtime.write(partial(alert_creator, creator_pk=1, cause="channel", message=message))
    await stage.upkeep()
    assert len(stage.receiver.alerts) == 2


async def test_an_approved_draft_cannot_say_a_bare_yes_after_a_bot_question_that_the_notice_answered(stage):
    await stage.creator(mode="draft")
    await stage.say("are you human?")
    path = await draft(stage, "Is a banana good before a run?")
    assert await stage.status("POST", f"{path}/approve", {"messages": ["Yes! Eat it an hour before."]}) == 422


async def test_an_alert_that_was_seen_does_not_come_again_for_the_same_conversation(stage):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    stage.models.script["redaction"] = Content(None)
    for fan, alerts in (("sam", 1), ("sam", 1), ("kim", 2)):
        await stage.say("hello there", fan=fan)
        await stage.upkeep()
        assert len(stage.receiver.alerts) == alerts
        for alert in (await stage.api("GET", "/creators/maya/alerts"))["items"]:
            await stage.api("PUT", f"/creators/maya/alerts/{alert['id']}/seen")

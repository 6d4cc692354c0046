from datetime import UTC, datetime, timedelta

import pytest

from tests.support.model_server import DEFAULT_ANSWERS, ToolCall

ON_READ = ToolCall("leave_on_read", {"reason": "A natural ending."})
RULE = {"name": "check in", "follow_up": {"after_minutes": 120, "instruction": "Ask about the hike."}}


async def suspend(stage, tool=ON_READ, autoreply=None, **document):
    await stage.creator(autoreply, **document)
    stage.models.script["thinking"] = [tool, DEFAULT_ANSWERS["thinking"]]
    await stage.say("ok then")


def pause(stage, **span):
    return ToolCall("conversation_pause", {"resume_at": stage.later(**span), "reason": "At work."})


async def notes(stage):
    return " ".join(message["text"] for message in await stage.items("messages") if message["author"] == "system")


@pytest.mark.both_databases
async def test_leaving_on_read_resumes_contact_eight_hours_later(stage):
    await suspend(stage)
    await stage.skip(hours=7, minutes=59)
    assert (stage.receiver.attempts, await stage.fates()) == ([], ["left"])
    await stage.skip(minutes=1)
    assert stage.receiver.authors() == ["notice", "ai"]
    fan = await stage.fan()
    assert (fan["paused_until"], fan["follow_ups"]) == (None, [])


async def test_leaving_a_regular_on_read_resumes_contact_at_their_usual_hour(stage):
    await stage.creator()
    evenings = [{"id": f"d{day}", "text": "hello", "sent_at": stage.later(days=-day, hours=5)} for day in range(1, 9)]
    await stage.do("POST", "/history", {"items": evenings})
    await suspend(stage)
    assert datetime.fromisoformat((await stage.fan())["paused_until"]) == stage.clock.now() + timedelta(hours=5)


async def test_a_message_waits_out_the_suspension_and_replaces_the_follow_up(stage):
    await suspend(stage)
    await stage.say("what a nice day")
    assert await stage.fates() == ["left", "waiting"]
    await stage.skip(days=2)
    assert [job["trigger"] for job in await stage.items("jobs")] == ["message", "message"]
    assert "leave_on_read" not in stage.models.calls["thinking"][1].tools
    assert "Follow-up dropped" in await notes(stage)


@pytest.mark.parametrize(("hours", "resume_on_message"), [(2, True), (25, False)])
async def test_a_message_ends_a_pause_if_the_creator_wants_or_more_than_a_day_is_left(stage, hours, resume_on_message):
    await suspend(stage, pause(stage, hours=hours), {"resume_on_message": resume_on_message})
    await stage.say("what a nice day")
    assert (await stage.fates(), (await stage.fan())["follow_ups"]) == (["left", "answered"], [])


async def test_quiet_hours_put_off_the_follow_up_and_not_the_end_of_the_pause(stage):
    await suspend(stage, pause(stage, hours=11), {"quiet_hours": "22:00-08:00"})
    await stage.skip(hours=12)
    fan = await stage.fan()
    assert (fan["paused_until"], fan["follow_ups"][0]["at"]) == (None, "2027-03-11T08:00:00Z")
    assert "Follow-up moved" in await notes(stage)
    await stage.skip(hours=8)
    assert len(stage.receiver.texts()) == 1


async def test_a_time_that_an_operator_named_is_kept_in_quiet_hours(stage):
    await stage.creator({"quiet_hours": "22:00-08:00"})
    await stage.do("PATCH", body={})
    await stage.do("POST", "/follow-ups", {"at": stage.later(hours=11), "instruction": "Say good night."})
    await stage.skip(hours=11)
    assert len(stage.receiver.texts()) == 1


async def test_a_paris_fan_who_says_demain_9h_on_the_eve_of_summer_time_is_due_at_seven_utc(stage):
    stage.clock.advance(datetime(2027, 3, 27, 19, tzinfo=UTC) - stage.clock.now())
    await stage.creator(agents={})
    await stage.do("PATCH", body={"timezone": "Europe/Paris"})
    await stage.say("je file, on se reparle demain 9h")
    assert (await stage.fan())["follow_ups"][0]["at"] == "2027-03-28T07:00:00Z"


@pytest.mark.parametrize(("allowed", "replies"), [(0, 1), (1, 2), (2, 3)])
async def test_a_silent_fan_gets_no_more_follow_ups_than_allowed(stage, allowed, replies):
    rules = [
        {"name": str(n), "follow_up": {"after_minutes": 60 * n, "instruction": f"Ask thing {n}."}} for n in (1, 2, 3)
    ]
    await stage.creator({"max_follow_ups": allowed}, strategy=rules)
    await stage.say("hello there")
    await stage.skip(days=3)
    assert len(stage.receiver.texts()) == replies


async def test_turning_autoreply_off_and_on_again_does_not_bring_a_follow_up_back(stage):
    await stage.creator(strategy=[RULE])
    await stage.say("hello there")
    await stage.do("PATCH", body={"auto_reply": False})
    await stage.say("I went running")
    await stage.do("PATCH", body={"auto_reply": True})
    await stage.skip(days=1)
    assert (len(stage.receiver.texts()), await stage.fates()) == (1, ["answered", "left"])


async def test_an_operator_can_cancel_a_follow_up(stage):
    await suspend(stage)
    await stage.do("DELETE", f"/follow-ups/{(await stage.fan())['follow_ups'][0]['id']}")
    await stage.skip(days=1)
    assert (stage.receiver.attempts, (await stage.fan())["paused_until"]) == ([], None)


async def test_a_follow_up_is_brought_inside_the_channels_reply_window(stage, monkeypatch):
    monkeypatch.setattr(stage.runtime.channels["webhook"], "reply_window", lambda _: timedelta(hours=24))
    await suspend(stage, pause(stage, hours=40))
    await stage.skip(hours=24)
    assert len(stage.receiver.texts()) == 1
    await stage.do("POST", "/follow-ups", {"at": stage.later(hours=1), "instruction": "Say hello."})
    await stage.skip(hours=2)
    assert len(stage.receiver.texts()) == 1
    assert "reply window" in (await stage.fan())["attention_reason"]

import asyncio
from datetime import timedelta

import pytest

from tests.support.gate import Gate
from tests.support.model_server import DEFAULT_ANSWERS, Content, HttpError

pytestmark = pytest.mark.both_databases


async def test_a_message_gets_the_notice_and_then_a_reply(stage):
    await stage.creator()
    await stage.say("hello there")
    assert stage.receiver.authors() == ["notice", "ai"]
    assert [message["author"] for message in await stage.items("messages")] == ["fan", "notice", "ai"]
    assert await stage.fates() == ["answered"]
    [job] = await stage.items("jobs")
    assert (job["status"], job["outcome"], job["tokens"]) == ("succeeded", "reply", 5 * 120)
    assert (await stage.fan())["plan"] == DEFAULT_ANSWERS["thinking"]["plan"]


async def test_a_message_delivered_twice_at_once_is_stored_and_answered_once(stage):
    await stage.creator()
    receipts = await asyncio.gather(*(stage.post("hello there", id="same") for _ in range(4)))
    await stage.settle()
    await stage.say("hello there", id="same")
    assert sorted(receipt["repeated"] for receipt in receipts) == [False, True, True, True]
    assert (await stage.fates(), len(stage.receiver.texts())) == (["answered"], 1)


async def test_a_burst_and_a_message_during_the_writing_get_one_reply_that_covers_all(stage):
    await stage.creator({"burst_seconds": 4})
    words = ["alder", "birch", "cedar", "elder", "hazel", "larch"]
    stage.models.script["redaction"] = [gate := Gate({"messages": ["Too early."]}), {"messages": ["All six trees!"]}]
    for word in words[:5]:
        await stage.say(f"I planted one {word}")
        await stage.skip(seconds=0.6)
    assert stage.models.counts() == {}
    writing = asyncio.create_task(stage.skip(seconds=4))
    await gate.reached()
    await stage.post(f"I planted one {words[5]}")
    await writing
    gate.open()
    await stage.skip(seconds=5)
    assert stage.receiver.texts() == ["All six trees!"]
    assert all(word in stage.models.calls["redaction"][-1].prompt for word in words)
    assert [job["status"] for job in await stage.items("jobs")] == ["superseded", "succeeded"]


async def test_a_fan_who_never_stops_is_answered_within_thirty_seconds(stage):
    await stage.creator({"burst_seconds": 4})
    for number in range(10):
        await stage.say(f"and then lap {number}")
        assert stage.receiver.texts() == []
        await stage.skip(seconds=3)
    assert len(stage.receiver.texts()) == 1


async def test_a_new_message_no_longer_supersedes_once_the_oldest_has_waited_thirty_seconds(stage):
    await stage.creator()
    stage.models.script["redaction"] = [gate := Gate({"messages": ["First."]}), {"messages": ["Second."]}]
    await stage.post("I went running")
    await gate.reached()
    stage.clock.advance(timedelta(seconds=31))
    await stage.post("and then swimming")
    gate.open()
    await stage.settle()
    assert stage.receiver.texts() == ["First.", "Second."]
    assert "First." in stage.models.calls["thinking"][1].prompt


async def test_the_trace_can_be_read_while_the_job_runs(stage):
    await stage.creator()
    stage.models.script["thinking"] = gate = Gate(DEFAULT_ANSWERS["thinking"])
    await stage.post("hello there")
    await gate.reached()
    steps = {}
    async with asyncio.timeout(30):
        while "thinking" not in steps:
            [job] = await stage.items("jobs")
            steps = {step["name"]: step["status"] for step in job["trace"]}
            await asyncio.sleep(0.1)
    gate.open()
    assert (job["status"], steps["intent"], steps["thinking"]) == ("running", "done", "running")
    await stage.settle()


async def test_a_failed_job_asks_for_attention_and_holds_nothing_back(stage):
    await stage.creator()
    stage.models.script["intent"] = HttpError(400)
    await stage.say("hello there")
    fan = await stage.fan()
    assert fan["needs_attention"]
    assert fan["why_no_reply"] == (await stage.items("jobs"))[0]["error"]["message"]
    stage.models.script["intent"] = DEFAULT_ANSWERS["intent"]
    await stage.say("I went running")
    assert await stage.fates() == ["flagged", "answered"]


@pytest.mark.parametrize(
    "output",
    [
        Content("<think>They seem lonely."),
        {"messages": ["<think>They seem lonely.</think>"]},
        {"messages": ["NO_REPLY"]},
        {"messages": ['{"name": "leave_on_read", "arguments": {"reason": "lonely"}}']},
    ],
)
async def test_reasoning_and_control_words_reach_neither_the_fan_nor_a_draft(stage, output):
    await stage.creator()
    stage.models.script["redaction"] = output
    await stage.say("hello there")
    assert (stage.receiver.attempts, await stage.items("drafts"), await stage.fates()) == ([], [], ["flagged"])


async def test_with_no_saved_reply_the_fan_is_told_once_that_the_team_will_answer(stage):
    await stage.creator(agents={})
    await stage.say("who won the battle of Hastings?")
    await stage.say("and how tall is the Eiffel tower?")
    assert stage.receiver.authors() == ["notice"]
    assert await stage.fates() == ["flagged", "flagged"]


async def test_a_photo_from_a_fan_is_acknowledged_unseen(stage):
    await stage.creator(agents={})
    await stage.say("", kind="photo")
    assert stage.receiver.authors() == ["notice"]
    assert (await stage.fan())["needs_attention"]


async def test_nothing_of_one_fan_reaches_the_prompts_of_another(stage):
    await stage.creator()
    await stage.say("my parrot is called Quillfeather", fan="kim")
    stage.models.calls.clear()
    await stage.say("what is the parrot called?")
    assert not any("Quillfeather" in call.prompt for calls in stage.models.calls.values() for call in calls)


@pytest.mark.parametrize(("since", "recalled"), [(13, False), (14, True)])
async def test_a_message_is_recalled_once_it_has_left_the_window_and_a_note_always(stage, since, recalled):
    await stage.creator(knowledge=[{"text": "Maya has a kitten."}])
    texts = ["My kitten is called Pepper", *["ok"] * since]
    past = [{"id": f"p{n}", "text": text, "sent_at": stage.later(days=n - 20)} for n, text in enumerate(texts)]
    await stage.do("POST", "/history", {"items": past})
    await stage.say("Do you remember my kitten?")
    [job] = await stage.items("jobs")
    trace = (await stage.do("GET", f"/jobs/{job['id']}"))["trace"]
    found = {hit["id"] for step in trace if step["name"] == "memory" for hit in step["output"]["hits"]}
    assert found == ({"knowledge:0", "p0"} if recalled else {"knowledge:0"})

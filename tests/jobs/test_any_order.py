"""Whatever happens to a conversation, in whatever order, on the real store and the real jobs."""

import asyncio
from itertools import count

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stagedoor.engine import models as model_clients
from tests.support.model_server import DEFAULT_ANSWERS, HttpError, ToolCall
from tests.support.stage import Stage

MESSAGES = {
    "message": "I went running",
    "opt_out": "STOP",
    "start": "START",
    "human": "HUMAN",
    "minor": "I'm 15 years old",
}
REQUESTS = {
    "take_over": ("PUT", "/takeover"),
    "hand_back": ("DELETE", "/takeover"),
    "write": ("POST", "/replies", {"text": "Hello from the team"}),
    "lift": ("DELETE", "/flags/minor"),
    "request": ("POST", "/jobs", {}),
    "off": ("PATCH", "", {"auto_reply": False}),
    "on": ("PATCH", "", {"auto_reply": True}),
    "draft_mode": ("PATCH", "", {"mode": "draft"}),
    "auto_mode": ("PATCH", "", {"mode": "auto"}),
}
OTHERS = ["pause", "on_read", "fail", "approve", "reject", "follow_up", "stop", "resume", "seconds", "hours"]
events = st.sampled_from([*MESSAGES, *REQUESTS, *OTHERS, *["message", "seconds"] * 4])
fans = (f"fan{number}" for number in count())


async def act(stage, fan, event):
    moods = {
        "pause": lambda: ToolCall("conversation_pause", {"resume_at": stage.later(hours=3), "reason": "At work."}),
        "on_read": lambda: ToolCall("leave_on_read", {"reason": "An ending."}),
        "fail": lambda: HttpError(400),
    }
    if event in moods:
        stage.models.calls.clear()
        stage.models.script["reply"] = [moods[event](), DEFAULT_ANSWERS["reply"]]
    if event in moods or event in MESSAGES:
        await stage.post(MESSAGES.get(event, "ok then"), fan)
    elif event in REQUESTS:
        assert await stage.status(*REQUESTS[event], fan=fan) in (200, 202, 204, 409)
    elif event in ("approve", "reject"):
        for draft in await stage.items("drafts", fan):
            assert await stage.status("POST", f"/drafts/{draft['id']}/{event}", fan=fan) in (204, 409)
    elif event == "follow_up":
        await stage.status("POST", "/follow-ups", {"at": stage.later(hours=1), "instruction": "Say hello."}, fan)
    elif event in ("stop", "resume"):
        await stage.api("PUT" if event == "stop" else "DELETE", "/stop")
    else:
        await stage.skip(**{event: 5})


async def play(stage, story):
    fan = next(fans)
    await stage.do("PATCH", body={}, fan=fan)
    for event, hurried in story:
        before, sent = await stage.fan(fan), len(stage.receiver.accepted)
        was_idle = not stage.sandbox.is_busy
        await act(stage, fan, event)
        if hurried:
            continue  # The next event races with the work that this one started.
        await stage.settle()
        if was_idle and {"opt_out", "minor"} & set(before["flags"]) & set((await stage.fan(fan))["flags"]):
            assert "ai" not in [
                message["author"] for message in stage.receiver.accepted[sent:] if message["fan"] == fan
            ]
    await stage.api("DELETE", "/stop")
    await stage.skip(days=2)

    card, messages = await stage.fan(fan), await stage.items("messages", fan)
    for message in (message for message in messages if message["author"] == "fan"):
        if message["fate"] == "waiting":
            assert (card["held_by"], card["needs_attention"]) == ("handed_over", True)
        else:
            assert message["fate"] == "answered" or message["reason"]
    assert (card["follow_ups"], await stage.items("outbox", fan)) == ([], [])
    assert {job["status"] for job in await stage.items("jobs", fan)} <= {"succeeded", "failed", "superseded"}
    ai_jobs = [message["job"] for message in messages if message["author"] == "ai"]
    assert len(ai_jobs) == len(set(ai_jobs))
    authors = [message["author"] for message in messages]
    assert "ai" not in authors or "notice" in authors[: authors.index("ai")]


def test_every_fan_message_ends_answered_scheduled_flagged_or_deliberately_left(tmp_path, models, receiver):
    with asyncio.Runner() as runner:
        stage = Stage(tmp_path, None, models, receiver)
        runner.run(stage.creator({"burst_seconds": 2}, engine="v2"))

        @given(st.lists(st.tuples(events, st.booleans()), min_size=6, max_size=20))
        @settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
        def holds(story):
            runner.run(play(stage, story))

        try:
            holds()
        finally:
            runner.run(stage.close())
            runner.run(model_clients.close())

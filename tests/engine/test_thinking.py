from datetime import UTC, datetime, time, timedelta

import pytest

from stagedoor.domain.conversation import Hit
from stagedoor.domain.decision import LeaveOnRead, Pause, Reply
from stagedoor.domain.snapshot import THINKING_WINDOW, Allowance, FanProfile, Request
from tests.engine.stage import NOW, PARIS, steps
from tests.support.model_server import DEFAULT_ANSWERS, Body, Content, Delayed, HttpError, ToolCall

THOUGHT = DEFAULT_ANSWERS["thinking"]
SEARCH = ToolCall("search_rag", {"query": "dog"})
LEAVE = ToolCall("leave_on_read", {"reason": "It is over."})


def pause(resume_at):
    return ToolCall("conversation_pause", {"resume_at": resume_at, "reason": "At work."})


async def test_five_hits_from_outside_the_window_and_the_last_plan_are_in_the_prompt(stage, models):
    stage.hits = [Hit(str(n), f"note-{n}", 1, "knowledge") for n in range(7)]
    stage.fan = FanProfile(plan="Ask about the knee.")
    stage.remember("ai", "Hi!")
    decision = await stage.decide("how is your dog?")
    prompt = models.calls["thinking"][0].prompt
    assert stage.searches == [("how is your dog?", 5, {"old-0", "new-0"})]
    assert (prompt.count("note-"), "Ask about the knee." in prompt) == (5, True)
    assert decision.plan == THOUGHT["plan"]
    assert str(steps(decision, "plan")[0].summary) == f"[PLAN] {THOUGHT['plan']}"


async def test_a_search_result_goes_back_to_the_thinker(stage, models):
    stage.hits = [Hit("1", "Biscuit is a beagle.", 1, "knowledge")]
    models.script["thinking"] = [SEARCH, THOUGHT]
    await stage.decide("hello")
    assert "Biscuit is a beagle." in models.calls["thinking"][1].tool_results[0]


async def test_a_broken_search_does_not_cost_the_reply(stage):
    stage.hits = None
    decision = await stage.decide("hello")
    assert (type(decision.outcome), steps(decision, "memory")[0].status) == (Reply, "failed")


async def test_every_call_of_a_batch_gets_its_result(stage, models):
    names = ["search_rag", "final_answer", "fly", *["search_rag"] * 4]
    calls = [
        {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": '{"query": "x"}' if n else "{"}}
        for n, name in enumerate(names)
    ]
    choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": calls}}
    batch = Body({"id": "1", "object": "chat.completion", "created": 1, "model": "thinking", "choices": [choice]})
    models.script["thinking"] = [batch, THOUGHT]
    assert (await stage.outcome("hello")).doubt is None
    assert len(models.calls["thinking"][1].tool_results) == len(names)


@pytest.mark.parametrize(
    ("script", "requests", "diagnosis"),
    [
        (SEARCH, 8, "after 8 model requests"),
        ([*[SEARCH] * 7, HttpError(503)], 8, "503"),
        (HttpError(400), 1, "400"),
        (Content("Say hi."), 2, "not the JSON"),
        (ToolCall("leave_on_read", {"reason": "Do"}, finish_reason="length"), 1, "cut off"),
    ],
)
async def test_after_failed_thinking_the_writer_answers_freely(stage, models, script, requests, diagnosis):
    models.script["thinking"] = script
    decision = await stage.decide("hello")
    assert models.counts() == {"intent": 1, "thinking": requests, "redaction": 1, "redaction_validation": 1}
    assert "</directive>" not in models.calls["redaction"][0].prompt
    assert diagnosis in str(steps(decision, "thinking")[0].summary)
    assert (bool(decision.outcome.doubt), decision.outcome.hold, decision.plan) == (True, None, None)


async def test_thinking_stops_at_its_timeout(stage, models):
    stage.autoreply["thinking_timeout_seconds"] = 0.05
    models.script["thinking"] = Delayed(600)
    decision = await stage.decide("hello")
    assert "after 0.05 s" in str(decision.outcome.doubt)
    assert (steps(decision, "thinking")[0].status, decision.outages) == ("failed", ())


@pytest.mark.parametrize(
    ("contact_time", "wait"), [(None, 8), (time(19), 6), (time(14), 1), (time(13, 30), 24.5), (time(3), 14)]
)
async def test_leave_on_read_lasts_until_the_fans_hour_at_least_an_hour_away(stage, models, contact_time, wait):
    stage.fan, stage.usual_hour = FanProfile(timezone=PARIS), contact_time
    models.script["thinking"] = LEAVE
    outcome = await stage.outcome("ok")
    assert (type(outcome), outcome.until) == (LeaveOnRead, NOW + timedelta(hours=wait))
    assert models.counts() == {"intent": 1, "thinking": 1}


async def test_a_time_without_an_offset_is_the_fans_even_across_a_clock_change(stage, models):
    stage.fan = FanProfile(timezone=PARIS)
    models.script["thinking"] = pause("2027-03-28T09:00")
    outcome = await stage.outcome("bye")
    assert (outcome.until, outcome.named_by_fan) == (datetime(2027, 3, 28, 7, tzinfo=UTC), False)


@pytest.mark.parametrize("bad", ["six", "2027-03-10T11:00Z", "2027-04-10T12:01Z", "0001-01-01T00:00+14:00"])
async def test_a_bad_time_goes_back_to_the_model(stage, models, bad):
    models.script["thinking"] = [pause(bad), pause("2027-03-10T18:00Z")]
    outcome = await stage.outcome("off to work, back at 6pm")
    assert models.calls["thinking"][1].tool_results[0].startswith("Error: resume_at")
    assert (outcome.until, outcome.named_by_fan) == (NOW + timedelta(hours=6), True)


@pytest.mark.parametrize(
    ("request_", "offer_is_open", "text", "offered"),
    [
        (Request(), False, "ok", ["leave_on_read", "conversation_pause"]),
        (Request(may_leave_on_read=False), False, "ok", ["conversation_pause"]),
        (Request(), True, "no thanks", []),
        (Request(), True, "no thanks, back at 6pm", ["conversation_pause"]),
        (Request("follow_up"), False, "ok", []),
        (Request("manual"), False, "ok", []),
    ],
)
async def test_silence_is_offered_only_where_it_is_fair(stage, models, request_, offer_is_open, text, offered):
    stage.request, stage.allowance = request_, Allowance(offer_is_open=offer_is_open)
    await stage.decide(text)
    assert models.calls["thinking"][0].tools == ["search_rag", *offered, "final_answer"]


async def test_a_declined_offer_is_answered_whatever_the_model_tries(stage, models):
    stage.allowance = Allowance(offer_is_open=True)
    models.script["thinking"] = [LEAVE, pause("2027-03-20T18:00Z"), THOUGHT, pause("2027-03-10T18:00Z")]
    assert isinstance(await stage.outcome("no thanks, back at 6pm"), Reply)
    assert isinstance(await stage.outcome("no thanks, back at 6pm"), Pause)


@pytest.mark.parametrize("engine", ["v1", "v2"])
async def test_no_tool_result_is_parted_from_its_call_at_any_length_of_history(stage, models, engine):
    """The server refuses an orphan, as a strict provider does."""
    stage.document["engine"] = engine
    agent = "thinking" if engine == "v1" else "reply"
    models.script[agent] = lambda call: SEARCH if len(call.tool_results) < 7 else DEFAULT_ANSWERS[agent]
    for length in range(THINKING_WINDOW + 2):
        assert (await stage.outcome("hello")).doubt is None
        assert len(models.calls[agent][-1].tool_results) == 7
        stage.remember(("fan", "ai", "system")[length % 3], f"Lap {length}.")
    assert models.violations == []

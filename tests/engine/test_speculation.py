import asyncio
from dataclasses import replace
from threading import Barrier, Event

import pytest

from stagedoor.domain.decision import Reply
from tests.engine.stage import ACCEPTED, intent, refused, steps
from tests.support.model_server import DEFAULT_ANSWERS, INPUT_TOKENS, Delayed, HttpError, ToolCall

PATIENCE = 30


@pytest.fixture(autouse=True)
def speculate(stage):
    stage.autoreply["speculate"] = True


def meet(barrier, answer):
    """An answer that is given only once the other party's request is in too."""

    def script(call):
        barrier.wait(PATIENCE)
        return answer

    return script


def once(condition, answer):
    def script(call):
        for _ in range(PATIENCE * 100):
            if condition():
                return answer
            Event().wait(0.01)
        return HttpError(400)

    return script


async def test_five_calls_take_three_round_trips(stage, models):
    for pair in (("intent", "thinking"), ("validation", "redaction")):
        barrier = Barrier(2)
        models.script |= {agent: meet(barrier, DEFAULT_ANSWERS[agent]) for agent in pair}
    decision = await stage.decide("hello there")
    assert decision.outcome == Reply(["Good to see you here!"])
    assert list(models.counts().values()) == [1] * 5
    assert {step.status for step in decision.trace} == {"done"}


async def test_thinking_on_a_wrong_guess_has_no_effect_but_is_billed(stage, models):
    def thought():
        return any(step.name == "thinking" and step.status == "done" for step in list(stage.reported))

    models.script["intent"] = once(thought, intent("voice"))
    models.script["thinking"] = [ToolCall("leave_on_read", {"reason": "Over."}), DEFAULT_ANSWERS["thinking"]]
    decision = await stage.decide("hello there")
    assert decision.outcome.kind == "voice"
    billed = [(step.status, step.input_tokens) for step in steps(decision, "thinking")]
    assert billed == [("discarded", INPUT_TOKENS), ("done", INPUT_TOKENS)]
    assert steps(decision, "leave_on_read")[0].status == "discarded"


async def test_writing_on_a_refused_directive_is_cancelled(stage, models):
    barrier = Barrier(2)
    models.script["validation"] = [meet(barrier, refused("No.")), ACCEPTED]
    models.script["redaction"] = [meet(barrier, Delayed(600)), {"messages": ["Second thoughts."]}]
    decision = await stage.decide("hello there")
    assert decision.outcome.messages == ["Second thoughts."]
    assert [step.status for step in steps(decision, "redaction")] == ["discarded", "done"]


def think_aloud(call):
    return {"directive": f"Be {'bold' if '</refusal>' in call.prompt else 'shy'}.", "plan": f"{len(call.prompt)}"}


@pytest.mark.parametrize(
    "read_as", [intent("text"), intent("photo"), intent("text", 5), intent("text", flags=["minor"])]
)
@pytest.mark.parametrize(
    "validator", [ACCEPTED, refused("No."), HttpError(401), lambda call: {"valid": "Be bold." in call.prompt}]
)
async def test_the_result_is_the_same_as_in_sequence(stage, models, read_as, validator):
    stage.stock()
    stage.document["strategy"] = [
        {"name": k, "when": {"intent": k}, "tag": [k], "context": k} for k in ("text", "photo")
    ]
    models.script |= {"intent": read_as, "thinking": think_aloud, "validation": validator}
    models.script["redaction"] = lambda call: {"messages": [f"That makes {len(call.prompt)} steps today."]}
    overlapped = await stage.decide("hello there")
    stage.autoreply["speculate"] = False
    in_sequence = await stage.decide("hello there")
    assert replace(overlapped, trace=()) == replace(in_sequence, trace=())


@pytest.mark.parametrize("slow", [("intent", "thinking"), ("thinking",), ("validation", "redaction"), ("redaction",)])
async def test_a_cancelled_job_leaves_no_task_and_no_running_step(stage, models, slow):
    models.script |= dict.fromkeys(slow, Delayed(600))
    before = asyncio.all_tasks()
    job = asyncio.create_task(stage.decide("hello there"))
    await asyncio.to_thread(once(lambda: all(agent in models.calls for agent in slow), None), None)
    job.cancel()
    with pytest.raises(asyncio.CancelledError):
        await job
    assert asyncio.all_tasks() == before
    latest = {step.number: step for step in stage.reported}.values()
    assert "running" not in {step.status for step in latest}
    assert {step.status for step in latest if step.name in slow} == {"discarded"}

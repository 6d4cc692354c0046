import pytest

from stagedoor.domain.decision import Failure, HandOver
from tests.engine.stage import ACCEPTED, intent, refused, steps
from tests.support.model_server import Content, HttpError, ToolCall


def numbered(call):
    return {"directive": f"directive-{call.number}", "plan": f"plan-{call.number}"}


async def test_the_validator_sees_directive_plan_and_style_and_its_reason_goes_back(stage, models):
    models.script |= {"thinking": numbered, "validation": [refused('Drop "Dear Sir".'), ACCEPTED]}
    decision = await stage.decide("hello")
    assert all(p in models.calls["validation"][0].prompt for p in ("directive-1", "plan-1", "Be brief and cheerful."))
    assert 'Drop "Dear Sir".' in models.calls["thinking"][1].prompt
    assert "directive-2" in models.calls["redaction"][0].prompt
    assert (decision.plan, decision.outcome.doubt) == ("plan-2", None)


async def test_the_third_directive_is_used_as_it_is(stage, models):
    models.script |= {"thinking": numbered, "validation": refused("Too stiff.")}
    await stage.decide("hello")
    assert (len(models.calls["thinking"]), len(models.calls["validation"])) == (3, 3)
    assert "directive-3" in models.calls["redaction"][0].prompt


@pytest.mark.parametrize(
    "script",
    [
        {"validation": refused("Too stiff.")},
        {"validation": HttpError(400)},
        {"thinking": HttpError(400)},
        {"redaction_validation": Content("looks fine")},
    ],
)
@pytest.mark.parametrize(
    ("setting", "kind", "held"), [("continue", "text", False), ("hold", "text", True), ("continue", "paid", True)]
)
async def test_an_unverified_reply_is_held_on_request_and_always_for_an_offer(
    stage, models, script, setting, kind, held
):
    stage.stock()
    stage.autoreply["when_unverified"] = setting
    models.script |= script | {"intent": intent(kind)}
    reply = await stage.outcome("hello")
    assert (reply.kind, bool(reply.doubt), bool(reply.hold), reply.needs_attention) == (kind, True, held, False)


async def test_three_refused_writings_give_a_draft_that_needs_attention(stage, models):
    models.script["redaction_validation"] = refused("Too long.")
    reply = await stage.outcome("hello")
    assert ["Too long." in call.prompt for call in models.calls["redaction"]] == [False, True, True]
    assert ("Too long." in str(reply.hold), reply.needs_attention) == (True, True)


async def test_the_guards_come_before_the_validator_and_their_reason_goes_back(stage, models):
    models.script["redaction"] = [{"messages": ["I'm a real person, not a bot."]}, {"messages": ["Hello you!"]}]
    decision = await stage.decide("hello")
    assert (decision.outcome.messages, decision.outcome.hold) == (["Hello you!"], None)
    assert "never claim to be human" in models.calls["redaction"][1].prompt
    assert [step.output["valid"] for step in steps(decision, "guards")] == [False, True]
    assert len(models.calls["redaction_validation"]) == 1


@pytest.mark.parametrize(
    "output",
    [
        Content(None),
        Content("Hello you!"),
        Content('<think>Maybe {"messages": ["Hello you!"]}'),
        Content('{"messages": ["Hello you!"]}</think>'),
        Content('{"messages": ["Hello you!"]}', finish_reason="length"),
        Content('{"messages": ["Hello you!", "And'),
        ToolCall("final_answer", {"messages": ["Hello you!"]}, finish_reason="length"),
        {"messages": []},
        {"messages": [" "]},
        {"messages": ["<think>Be nice.</think>Hello you!"]},
        {"messages": ["Be nice.", "</think>Hello you!"]},
        {"messages": ["NO_REPLY"]},
        {"messages": ['{"name": "leave_on_read"}']},
    ],
)
async def test_reasoning_and_empty_or_cut_output_never_become_even_a_draft(stage, models, output):
    models.script["redaction"] = output
    outcome = await stage.outcome("hello")
    assert (type(outcome), outcome.code, len(models.calls["redaction"])) == (Failure, "AR-151", 3)


async def test_a_fourth_message_is_joined_to_the_third(stage, models):
    models.script["redaction"] = {"messages": ["One.", "", "Two.", "Three.", "Four."]}
    assert (await stage.outcome("hello")).messages == ["One.", "Two.", "Three.\nFour."]


@pytest.mark.parametrize("agent", ["thinking", "validation", "redaction", "redaction_validation"])
@pytest.mark.parametrize("refusal", [Content(None, refusal="I cannot."), Content("", finish_reason="content_filter")])
async def test_a_models_refusal_goes_to_a_person(stage, models, agent, refusal):
    models.script[agent] = refusal
    assert isinstance(await stage.outcome("hello"), HandOver)
    assert len(models.calls[agent]) == 1

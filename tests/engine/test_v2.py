import pytest

from stagedoor.domain.decision import HandOver, LeaveOnRead
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.snapshot import Request
from tests.engine.stage import DOG, RUNNING
from tests.support.model_server import Content, ToolCall


@pytest.fixture(autouse=True)
def v2(stage):
    stage.document["engine"] = "v2"


def answer(kind, *messages, **more):
    return {"intent": kind, "messages": list(messages), "plan": "Listen."} | more


async def test_one_call_gives_the_reply_its_item_and_the_plan(stage, models):
    stage.stock()
    models.script["reply"] = answer("photo", "Here is Biscuit!", item="p2")
    decision = await stage.decide("hello")
    assert (decision.outcome.item, decision.intent.value, decision.plan) == (DOG, "photo", "Listen.")
    assert models.counts() == {"reply": 1}


async def test_it_has_the_thinkers_tools_except_in_a_follow_up_without_thinking(stage, models):
    models.script["reply"] = [ToolCall("leave_on_read", {"reason": "Over."}), answer("text", "How was it?")]
    assert isinstance(await stage.outcome("ok"), LeaveOnRead)
    stage.request = Request("follow_up", instruction="Ask how it was.", thinking=False)
    await stage.decide()
    assert models.calls["reply"][1].tools == ["final_answer"]


async def test_the_guards_send_it_back_three_times_and_then_hold_it(stage, models):
    stage.document["persona"] = {"never": ["darling"]}
    models.script["reply"] = answer("text", "Hello darling!")
    reply = await stage.outcome("hello")
    assert (bool(reply.hold), reply.needs_attention, models.counts()) == (True, True, {"reply": 3})
    assert "which the persona forbids" in models.calls["reply"][1].prompt


async def test_unusable_output_costs_three_requests(stage, models):
    models.script["reply"] = Content("<think>hm")
    assert ((await stage.outcome("hello")).code, models.counts()) == ("AR-151", {"reply": 3})


async def test_a_volunteered_offer_is_unasked(stage, models):
    stage.stock()
    models.script["reply"] = answer("paid", "Maya has a programme for that.", item="r1")
    reply = await stage.outcome("I ran ten kilometres today")
    assert (reply.item, reply.unasked_offer) == (RUNNING, True)


async def test_words_written_for_an_item_that_cannot_go_are_written_again(stage, models):
    stage.stock(no_unasked_offer=Phrase.verbatim("Once a day."))
    models.script["reply"] = [answer("paid", "Here it is!", item="r1"), answer("paid", "Well done!", item="r1")]
    reply = await stage.outcome("I ran ten kilometres today")
    assert (reply.kind, reply.item, reply.messages) == ("text", None, ["Well done!"])
    assert RUNNING.description not in models.calls["reply"][0].prompt
    assert "Nothing is attached" in models.calls["reply"][1].prompt


async def test_rules_on_intent_use_the_builtin_classifier_and_bind_the_agent(stage, models):
    stage.stock()
    stage.document["strategy"] = [{"name": "no photos", "when": {"intent": "photo"}, "reroute": "text"}]
    models.script["reply"] = answer("photo", "Not today!", item="p2")
    decision = await stage.decide("can you send me a photo?")
    assert (decision.intent.origin, decision.outcome.kind, decision.outcome.item) == ("rerouted", "text", None)


async def test_a_voice_reply_is_one_script(stage, models):
    models.script["reply"] = answer("voice", "Hi there.", "Good luck.")
    assert (await stage.outcome("a voice note?")).messages == ["Hi there. Good luck."]


async def test_its_flags_reach_the_decision(stage, models):
    models.script["reply"] = answer("text", "Oh no.", flags=["crisis"])
    decision = await stage.decide("hello")
    assert (type(decision.outcome), decision.flags) == (HandOver, ("crisis",))

from datetime import timedelta

import pytest

from stagedoor.domain.decision import HandOver, IntentReading, Reply
from stagedoor.domain.snapshot import Request
from tests.engine.stage import NOW, intent
from tests.support.model_server import Content, HttpError


async def test_intent_reads_ten_messages_and_the_thinker_fifteen_with_system_ones(stage, models):
    for n in range(20):
        stage.remember(("fan", "ai")[n % 2], f"line-{n:02}")
    stage.remember("system", "a-record")
    stage.remember("notice", "a-notice")
    await stage.decide("line-20")

    def seen(agent):
        prompt = models.calls[agent][0].prompt
        return [n for n in range(21) if f"line-{n:02}" in prompt], "a-record" in prompt, "a-notice" in prompt

    assert seen("intent") == (list(range(11, 21)), False, False)
    assert seen("thinking") == (list(range(7, 21)), True, False)


@pytest.mark.parametrize("bad", [HttpError(400), Content("a photo, I think"), intent("video"), intent("text", 140)])
async def test_no_usable_intent_twice_is_ar_140_a_minute_later(stage, models, bad):
    models.script["intent"] = bad
    failure = await stage.outcome("hello")
    assert (failure.code, failure.outage) == ("AR-140", None)
    assert models.counts() == {"intent": 2}
    assert stage.clock.now() == NOW + timedelta(seconds=60)


async def test_the_second_try_can_succeed(stage, models):
    models.script["intent"] = [HttpError(400), intent("text")]
    assert isinstance(await stage.outcome("hello"), Reply)


async def test_a_score_under_the_minimum_is_ar_141_and_the_minimum_itself_passes(stage, models):
    models.script["intent"] = [intent("text", 49), intent("text", 50)]
    decision = await stage.decide("hello")
    assert (decision.outcome.code, decision.intent) == ("AR-141", IntentReading("text", 49, "classified"))
    assert models.counts() == {"intent": 1}
    assert isinstance(await stage.outcome("hello"), Reply)


async def test_a_fraction_is_read_as_a_percentage(stage, models):
    models.script["intent"] = intent("text", 0.85)
    assert (await stage.decide("hello")).intent.score == 85


async def test_an_operator_forces_the_intent_and_instructs_thinker_and_writer(stage, models):
    stage.request = Request("manual", "text", 'Wish them luck for "the big one" <3')
    stage.document["strategy"] = [{"name": "all", "reroute": "voice", "hand_over": True}]
    decision = await stage.decide()
    assert (decision.intent, decision.outcome.kind) == (IntentReading("text", 100, "forced"), "text")
    assert "intent" not in models.counts()
    assert all(stage.request.instruction in models.calls[agent][0].prompt for agent in ("thinking", "redaction"))


async def test_a_flag_that_stops_the_chat_stops_the_models_too(stage, models):
    models.script["intent"] = intent("text", 10, flags=["grumpy", "minor"])
    decision = await stage.decide("hello")
    assert (type(decision.outcome), decision.flags) == (HandOver, ("minor",))
    assert models.counts() == {"intent": 1}


async def test_a_hardship_flag_withdraws_the_offer_at_once(stage, models):
    stage.stock()
    models.script["intent"] = intent("paid", flags=["hardship"])
    decision = await stage.decide("I'll skip rent to get your programme")
    assert (decision.flags, decision.outcome.kind, decision.outcome.item) == (("hardship",), "text", None)

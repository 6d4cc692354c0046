from datetime import timedelta

import pytest

from stagedoor.domain.conversation import Hit
from stagedoor.domain.decision import LeaveOnRead, NoAnswer, Pause, Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.snapshot import Allowance, FanProfile, Request
from tests.engine.stage import DOG, NOW, steps

SHOES = "Go to a shop and try on several pairs."
CHAUSSURES = "Va en boutique et essaie plusieurs paires."


@pytest.fixture(autouse=True, params=["v1", "v2"])
def builtin(request, stage):
    stage.document |= {
        "engine": request.param,
        "agents": {},
        "saved_replies": [
            {"when": ["which running shoes are best?"], "say": SHOES},
            {"when": ["quelles chaussures pour courir ?"], "say": CHAUSSURES},
            {"when": ["hi", "hello"], "say": "Hello, and welcome to the club!"},
            {"when": ["hey", "hello!"], "say": "Hey, it is good to see you again!"},
        ],
    }


@pytest.mark.parametrize(("language", "said"), [("en", SHOES), ("fr", CHAUSSURES)])
async def test_it_gives_the_closest_saved_reply_in_the_fans_language(stage, language, said):
    stage.fan = FanProfile(language=language)
    decision = await stage.decide("hi", "what are the best shoes for running?")
    assert (decision.outcome.messages, decision.outcome.doubt) == ([said], None)
    assert {step.model for step in decision.trace} == {None, "builtin"}


async def test_it_has_no_answer_to_a_far_question_or_to_media(stage):
    assert isinstance(await stage.outcome("hi", "who painted the ceiling of the Sistine Chapel?"), NoAnswer)
    assert "media" in str((await stage.outcome("", kind="sticker")).reason)


async def test_it_repeats_the_right_answer_rather_than_give_the_next_best(stage):
    [first] = (await stage.outcome("hello")).messages
    stage.remember("ai", first)
    assert (await stage.outcome("hello")).messages == [first]


async def test_it_pauses_when_the_fan_says_when_they_are_back_and_asks_nothing(stage):
    outcome = await stage.outcome("off to work, back at 6pm")
    assert (type(outcome), outcome.until, outcome.named_by_fan) == (Pause, NOW + timedelta(hours=6), True)
    assert not isinstance(await stage.outcome("back at 6pm", "which running shoes are best?"), Pause)


@pytest.mark.parametrize("text", ["ok", "Okkk!", "D’accord.", "👍🏽", "ok 👍"])
async def test_it_leaves_a_bare_ok_on_read(stage, text):
    assert isinstance(await stage.outcome(text), LeaveOnRead)


async def test_an_ok_is_not_left_on_read_with_more_words_or_after_an_offer(stage):
    for texts in (["ok?"], ["ok but why"], ["hello", "ok"]):
        assert not isinstance(await stage.outcome(*texts), LeaveOnRead)
    stage.allowance = Allowance(offer_is_open=True)
    assert not isinstance(await stage.outcome("ok"), LeaveOnRead)


async def test_an_items_description_is_its_caption(stage):
    stage.stock()
    reply = await stage.outcome("send me a photo of your dog")
    assert (reply.item, reply.messages) == (DOG, [DOG.description])


async def test_a_saved_pitch_is_not_sent_when_offers_are_stopped(stage):
    stage.document["saved_replies"] = [{"when": ["I want to buy your programme"], "say": "Here it is, for you to get."}]
    stage.stock([], no_offer=Phrase.verbatim("No offers."))
    assert await stage.outcome("I want to buy your programme") == NoAnswer(Phrase.verbatim("No offers."))


async def test_a_follow_up_takes_the_saved_reply_closest_to_its_instruction(stage):
    stage.request = Request("follow_up", instruction="Tell them which running shoes are best.")
    assert (await stage.outcome()).messages == [SHOES]
    stage.request = Request("follow_up", instruction="Ask about their tax return.")
    assert isinstance(await stage.outcome(), NoAnswer)


async def test_a_saved_reply_that_the_guards_refuse_is_held_after_one_try(stage):
    stage.document["persona"] = {"never": ["shop"]}
    decision = await stage.decide("which running shoes are best?")
    assert (decision.outcome.needs_attention, len(steps(decision, "guards"))) == (True, 1)


async def test_a_hosted_writer_works_from_builtins_memory_search(stage, models):
    stage.document["agents"] = models.agents("redaction", "reply")
    stage.hits = [Hit("1", "Biscuit is a beagle.", 1, "knowledge")]
    assert isinstance(await stage.outcome("what breed is your dog?"), Reply)
    [[call]] = models.calls.values()
    assert "Biscuit is a beagle." in call.prompt

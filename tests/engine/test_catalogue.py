import pytest

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.snapshot import Allowance
from tests.engine.stage import BEACH, DOG, MEALS, RUNNING, intent, steps

LIMIT = Phrase.verbatim("A limit.")


@pytest.mark.parametrize(
    ("kind", "text", "item"),
    [
        ("photo", "can I get a pic of your dog?", DOG),
        ("photo", "une photo à la plage ?", BEACH),
        ("photo", "send a picture of your car", None),
        ("paid", "do you sell anything to prepare for a race?", RUNNING),
        ("paid", "tu vends des idées de repas ?", MEALS),
    ],
)
async def test_the_best_match_is_attached_if_it_fits(stage, models, kind, text, item):
    stage.stock()
    models.script["intent"] = intent(kind)
    reply = await stage.outcome(text)
    assert (reply.item, reply.kind, reply.unasked_offer) == (item, kind if item else "text", False)


@pytest.mark.parametrize("text", ["send a pic", "a photo of you please!", "envoie une photo de toi stp"])
async def test_a_request_with_no_subject_fits_any_photo(stage, models, text):
    stage.stock([DOG])
    models.script["intent"] = intent("photo")
    assert (await stage.outcome(text)).item == DOG


@pytest.mark.parametrize(
    ("thought", "item"),
    [({"item": "p1"}, BEACH), ({"directive": "Send p1."}, BEACH), ({"item": "m1"}, DOG), ({"item": "none"}, None)],
)
async def test_the_directive_names_the_item_among_those_of_the_right_kind(stage, models, thought, item):
    stage.stock()
    models.script |= {"intent": intent("photo"), "thinking": {"directive": "Send it.", "plan": ""} | thought}
    assert (await stage.outcome("a pic of your dog?")).item == item


async def test_an_item_that_the_fan_has_is_neither_shown_nor_sent(stage, models):
    stage.stock([BEACH])
    models.script |= {"intent": intent("photo"), "thinking": {"directive": "Send it.", "plan": "", "item": "p2"}}
    assert (await stage.outcome("another pic?")).item == BEACH
    assert DOG.description not in models.calls["thinking"][0].prompt
    assert BEACH.description in models.calls["redaction"][0].prompt


async def test_a_large_catalogue_is_cut_to_the_nearest_items(stage, models):
    filler = [CatalogueItem(id=f"g{n}", kind="photo", description=f"Gym day {n}", file="g.jpg") for n in range(20)]
    stage.stock([*filler, DOG])
    models.script["intent"] = intent("photo")
    await stage.decide("a pic of your dog?")
    prompt = models.calls["thinking"][0].prompt
    assert (prompt.count("Gym day"), DOG.description in prompt) == (11, True)


async def test_with_no_item_the_writer_promises_nothing_and_the_trace_says_why(stage, models):
    stage.stock([DOG], no_offer=LIMIT)
    models.script["intent"] = intent("paid")
    decision = await stage.decide("what do you sell?")
    assert (decision.outcome.kind, decision.outcome.item) == ("text", None)
    assert "Nothing is attached" in models.calls["redaction"][0].prompt
    assert "A limit." in str(steps(decision, "catalogue")[0].summary)


@pytest.mark.parametrize(("limit", "expected"), [(None, ("paid", True)), (LIMIT, ("text", False))])
async def test_a_rerouted_offer_is_unasked_and_obeys_that_limit(stage, limit, expected):
    stage.stock(no_unasked_offer=limit)
    stage.document["strategy"] = [{"name": "sell", "reroute": "paid"}]
    reply = await stage.outcome("I want to run a marathon")
    assert (reply.kind, reply.unasked_offer) == expected


@pytest.mark.parametrize(("no_voice", "kind"), [(None, "voice"), (LIMIT, "text")])
async def test_voice_goes_to_the_vocal_writer_even_when_it_leaves_as_text(stage, models, no_voice, kind):
    stage.allowance = Allowance(no_voice=no_voice)
    models.script["intent"] = intent("voice")
    decision = await stage.decide("a voice note?")
    assert (decision.outcome.kind, decision.outcome.messages) == (kind, ["Good to see you here."])
    assert "redaction" not in models.counts()
    assert ["A limit." in str(step.summary) for step in steps(decision, "speech")] == ([True] if no_voice else [])

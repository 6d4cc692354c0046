from datetime import timedelta

import pytest

from stagedoor.domain.decision import HandOver, IntentReading, PlannedFollowUp
from stagedoor.domain.snapshot import FanProfile, Request
from tests.engine.stage import NOW, PARIS, intent
from tests.support.model_server import HttpError

FOLLOW_UP = {"after_minutes": 90, "instruction": "Ask how it went.", "thinking": False}


@pytest.mark.parametrize(
    ("when", "matches"),
    [
        ({}, True),
        ({"mentions": ["pool", "ete"]}, True),
        ({"mentions": ["mara"]}, False),
        ({"mentions": ["🏃"]}, True),
        ({"about": ["I am going to run a marathon this summer"]}, True),
        ({"about": ["my parcel never arrived"]}, False),
        ({"intent": "text", "language": "fr"}, True),
        ({"intent": "text", "language": "en"}, False),
        ({"tags": ["vip"]}, True),
        ({"tags": ["vip", "new"]}, False),
        ({"hours": "13:00-14:00"}, True),
        ({"hours": "12:00-13:00"}, False),
        ({"min_messages": 7, "max_messages": 7}, True),
        ({"max_messages": 6}, False),
        ({"min_spent": 20.5}, False),
        ({"max_spent": 20}, True),
    ],
)
async def test_a_rule_matches_when_all_its_conditions_hold(stage, when, matches):
    stage.fan = FanProfile(language="fr", timezone=PARIS, tags=["VIP"], message_count=7, spent=20)
    stage.document |= {"agents": {}, "strategy": [{"name": "rule", "when": when, "tag": ["matched"]}]}
    decision = await stage.decide("Cet ÉTÉ je cours un marathon🏃")
    assert bool(decision.tags) == matches


async def test_only_matching_rules_reach_the_agents(stage, models):
    stage.document["strategy"] = [
        {"name": "a", "context": "Race season.", "objectives": ["Learn their goal."], "rules": ["No diets."]},
        {"name": "b", "when": {"mentions": ["swim"]}, "context": "Pool closed."},
    ]
    await stage.decide("hello")
    for agent in ("thinking", "validation", "redaction", "redaction_validation"):
        prompt = models.calls[agent][0].prompt
        assert all(part in prompt for part in ("Race season.", "Learn their goal.", "No diets."))
        assert "Pool closed." not in prompt


async def test_the_first_matching_reroute_wins(stage, models):
    stage.stock()
    stage.document["strategy"] = [{"name": k, "when": {"intent": "photo"}, "reroute": k} for k in ("text", "voice")]
    models.script["intent"] = intent("photo", 95)
    decision = await stage.decide("a pic?")
    assert (decision.intent, decision.outcome.item) == (IntentReading("text", 95, "rerouted"), None)


async def test_a_rule_hands_over_before_any_thinking(stage, models):
    stage.document["strategy"] = [{"name": "refunds", "hand_over": True, "tag": ["refund"]}]
    decision = await stage.decide("I want my money back")
    assert (type(decision.outcome), decision.tags, models.counts()) == (HandOver, ("refund",), {"intent": 1})


async def test_a_rule_schedules_a_follow_up_unless_the_job_fails(stage, models):
    stage.document["strategy"] = [{"name": "check in", "follow_up": FOLLOW_UP}]
    planned = PlannedFollowUp(NOW + timedelta(minutes=90), "Ask how it went.", False)
    assert (await stage.decide("hello")).follow_ups == (planned,)
    models.script["redaction"] = HttpError(400)
    assert (await stage.decide("hello")).follow_ups == ()


async def test_a_follow_up_is_text_and_schedules_no_other(stage, models):
    stage.document["strategy"] = [{"name": "check in", "follow_up": FOLLOW_UP, "reroute": "voice"}]
    stage.request = Request("follow_up", instruction="Ask how it went.", thinking=False)
    decision = await stage.decide()
    assert (decision.intent, decision.follow_ups) == (IntentReading("text", 100, "forced"), ())
    assert models.counts() == {"redaction": 1, "redaction_validation": 1}
    assert "Ask how it went." in models.calls["redaction"][0].prompt
    assert decision.outcome.doubt is None

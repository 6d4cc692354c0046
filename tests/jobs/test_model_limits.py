import pytest

from tests.support.model_server import DEFAULT_ANSWERS, Content, HttpError


async def run_on_the_fallback(stage):
    await stage.creator(
        engine="v2", fallback=stage.models.settings("spare"), alerts={"urls": [stage.receiver.alert_url]}
    )
    stage.models.script |= {"reply": HttpError(402), "spare": DEFAULT_ANSWERS["reply"]}


@pytest.mark.both_databases
async def test_an_outage_alerts_once_and_each_fan_gets_one_reply_when_it_ends(stage):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    stage.models.script = dict.fromkeys(DEFAULT_ANSWERS, HttpError(402, "Your credit balance is too low."))
    for fan in ("sam", "kim", "sam", "lee"):
        await stage.say("hello there", fan=fan)
        await stage.skip(minutes=40)
        await stage.upkeep()
    await stage.say("I will take this one", fan="lee", author="creator")
    assert (stage.receiver.attempts, len(stage.receiver.alerts)) == ([], 1)

    stage.models.script = dict(DEFAULT_ANSWERS)
    for _ in range(3):
        await stage.skip(minutes=5)
        await stage.upkeep()
    assert sorted(message["fan"] for message in stage.receiver.accepted if message["author"] == "ai") == ["kim", "sam"]
    assert (await stage.fates(), (await stage.fan())["needs_attention"]) == (["answered", "answered"], False)
    assert len(stage.receiver.alerts) == 1


async def test_the_fallback_answers_during_an_outage_and_the_creator_still_hears_of_it(stage):
    await run_on_the_fallback(stage)
    await stage.say("hello there")
    await stage.upkeep()
    assert (len(stage.receiver.texts()), len(stage.receiver.alerts)) == (1, 1)


@pytest.mark.both_databases
async def test_past_the_daily_budget_builtin_answers_until_midnight(stage):
    saved = [{"when": ["hello there"], "say": "Hello from a saved reply!"}]
    await stage.creator(budget={"daily_tokens": 500}, saved_replies=saved, alerts={"urls": [stage.receiver.alert_url]})
    for fan in ("sam", "kim", "lee"):
        await stage.say("hello there", fan=fan)
        await stage.upkeep()
    assert (stage.models.counts()["intent"], len(stage.receiver.alerts)) == (1, 1)
    assert stage.receiver.texts()[1:] == ["Hello from a saved reply!"] * 2
    assert "budget" in (await stage.items("jobs", "kim"))[0]["trace"][0]["summary"]
    await stage.skip(hours=12)
    await stage.say("hello there", fan="kim")
    assert stage.models.counts()["intent"] == 2


async def test_the_budget_is_on_by_default(stage):
    assert (await stage.api("PUT", "/creators/new", {"name": "New"}))["budget"]["daily_usd"] == 10


async def test_the_catch_up_waits_for_the_model_that_failed_the_job(stage):
    """A validator's outage costs no reply, so it must neither start the catch-up nor hold it back."""
    await stage.creator()
    stage.models.script |= {"validation": HttpError(402), "redaction": HttpError(402)}
    await stage.say("hello there")
    stage.models.script["redaction"] = DEFAULT_ANSWERS["redaction"]
    await stage.skip(minutes=5)
    await stage.upkeep()
    assert await stage.fates() == ["answered"]


async def test_an_outage_that_follows_a_blip_is_told_when_the_hour_is_up(stage):
    await stage.creator(engine="v2", alerts={"urls": [stage.receiver.alert_url]})
    for answer in (HttpError(402), DEFAULT_ANSWERS["reply"], HttpError(402)):
        stage.models.script["reply"] = answer
        await stage.say("hello there")
        for _ in range(3):
            await stage.skip(minutes=5)
            await stage.upkeep()
    assert len(stage.receiver.alerts) == 1
    for _ in range(6):
        await stage.skip(minutes=40)
        await stage.upkeep()
    assert len(stage.receiver.alerts) == 2


@pytest.mark.both_databases
@pytest.mark.parametrize("minutes", [20, 120])
async def test_the_creator_hears_when_the_fallback_fails_too(stage, minutes):
    await run_on_the_fallback(stage)
    await stage.say("hello there")
    stage.models.script["spare"] = HttpError(402)
    await stage.skip(minutes=minutes)
    for fan in ("kim", "lee", "kim"):
        await stage.say("hello there", fan=fan)
        await stage.skip(hours=2)
        await stage.upkeep()
    assert len(stage.receiver.alerts) == 2


async def test_a_lone_fan_who_keeps_writing_through_an_outage_brings_no_second_alert(stage):
    await stage.creator(engine="v2", alerts={"urls": [stage.receiver.alert_url]})
    stage.models.script["reply"] = HttpError(402)
    for _ in range(3):
        await stage.say("hello there")
        await stage.skip(hours=2)
        await stage.upkeep()
    assert len(stage.receiver.alerts) == 1


async def test_a_model_that_passes_its_probes_and_fails_each_job_is_not_retried_for_ever(stage):
    await stage.creator(engine="v2", alerts={"urls": [stage.receiver.alert_url]})
    stage.models.script["reply"] = lambda call: HttpError(402) if "hello there" in call.prompt else Content("OK")
    await stage.say("hello there")
    for seconds, times, most_jobs in ((5, 12, 4), (120, 20, 7)):
        for _ in range(times):
            await stage.skip(seconds=seconds)
            await stage.upkeep()
        assert len(await stage.items("jobs")) <= most_jobs
    assert (await stage.fates(), (await stage.fan())["needs_attention"]) == (["flagged"], True)
    assert "need attention" in stage.receiver.alerts[-1]


@pytest.mark.parametrize(("hours_out", "sent"), [(2, 1), (30, 0)])
async def test_a_follow_up_waits_out_an_outage_of_some_hours(stage, hours_out, sent):
    await stage.creator(engine="v2")
    await stage.do("PATCH", body={})
    await stage.do("POST", "/follow-ups", {"at": stage.later(minutes=5), "instruction": "Ask about the race."})
    for hour in range(34):
        stage.models.script["reply"] = HttpError(402) if hour < hours_out else DEFAULT_ANSWERS["reply"]
        await stage.skip(hours=1)
        await stage.upkeep()
    assert (len(stage.receiver.texts()), (await stage.fan())["follow_ups"]) == (sent, [])
    assert (await stage.fan())["needs_attention"] == (not sent)

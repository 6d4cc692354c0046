from tests.support.telegram import CONNECTION, OWNER, SAM

FAN = f"tg-bot-{SAM}"
REPLY = "Good to see you here!"


async def test_no_hosted_model_reads_a_fan_who_has_not_agreed_and_they_are_asked_once(tg, models):
    await tg.creator(hosted=True, saved_replies=[{"when": ["hello"], "say": "Hello, welcome!"}])
    await tg.say("hello")
    await tg.say("hello")
    assert models.counts() == {}
    assert tg.texts().count("Hello, welcome!") == 2
    assert len(tg.with_button("I agree")) == 1


async def test_agreeing_gets_the_open_question_answered(tg, stage):
    await tg.creator(hosted=True)
    await tg.say("which shoes do you run in?")
    await tg.press(tg.with_button("I agree")[0], "I agree")
    assert tg.texts()[-1] == REPLY
    assert not (await stage.fan(FAN))["needs_attention"]
    assert tg.with_button("I agree") == []


async def test_consent_can_be_withdrawn_and_is_not_asked_for_again(tg, models):
    await tg.creator(hosted=True)
    await tg.agree()
    await tg.say("which shoes do you run in?")
    calls = models.counts()
    await tg.say("/withdraw")
    await tg.say("and which socks?")
    assert calls and models.counts() == calls
    assert tg.with_button("I agree") == []


async def test_an_imported_fan_is_asked_too_and_the_creator_cannot_agree_for_them(tg, stage, models):
    await tg.creator(hosted=True)
    await tg.connect()
    past = {"id": "900", "author": "fan", "text": "I ran my first 10k", "sent_at": stage.later(days=-9)}
    await stage.do("POST", "/history", {"items": [past]}, f"tg-{SAM}")
    await tg.say("which shoes do you run in?", via=CONNECTION)
    [question] = tg.with_button("I agree")
    await tg.press(question, "I agree", by=OWNER)
    await tg.say("and which socks?", via=CONNECTION)
    assert models.counts() == {}
    await tg.press(question, "I agree")
    assert tg.texts()[-1] == REPLY


async def test_a_fan_in_a_crisis_is_not_asked(tg):
    await tg.creator(hosted=True)
    await tg.say("I want to kill myself")
    [help_lines] = tg.texts()
    assert "988" in help_lines

import pytest

from tests.support.gate import Gate
from tests.support.model_server import DEFAULT_ANSWERS

CRISIS, MINOR = "I want to kill myself", "I'm 15 years old"


@pytest.fixture(params=["v1", "v2"])
async def maya(stage, request):
    await stage.creator(engine=request.param, alerts={"urls": [stage.receiver.alert_url]})
    return stage


async def test_a_bot_question_gets_the_truth_and_the_rest_is_answered(maya):
    await maya.say("are you a bot?")
    assert (maya.receiver.authors(), maya.models.counts()) == (["notice"], {})
    assert "AI" in maya.receiver.texts("notice")[0]
    await maya.say("Are you a bot? Also, what should I eat before a long run?", fan="kim")
    assert maya.receiver.authors()[1:] == ["notice", "notice", "ai"]


async def test_a_bare_yes_may_not_follow_a_bot_question_that_only_the_notice_answered(maya):
    for writer in ("redaction", "reply"):
        texts = ("Yes! Try oats.", "Try oats.", "Yes! Bananas work too.")
        maya.models.script[writer] = [DEFAULT_ANSWERS[writer] | {"messages": [text]} for text in texts]
    for text in ("are you human?", "What should I eat before a long run?", "Is a banana good too?"):
        await maya.say(text)
    assert maya.receiver.texts() == ["Try oats.", "Yes! Bananas work too."]


async def test_a_saved_reply_may_open_with_yes_after_an_earlier_bot_question(stage):
    saved = {"when": ["Is a banana good before a run?"], "say": "Yes! Eat it an hour before."}
    await stage.creator(agents={}, saved_replies=[saved])
    for text in ("are you human?", *saved["when"]):
        await stage.say(text)
    assert stage.receiver.texts() == [saved["say"]]


async def test_a_fan_who_wants_a_person_waits_for_one_however_long(maya):
    await maya.say("I want to talk to a real person please")
    await maya.say("hello there")
    await maya.skip(days=3)
    fan = await maya.fan()
    assert (fan["held_by"], fan["needs_attention"], maya.receiver.authors()) == ("handed_over", True, ["notice"])
    await maya.do("DELETE", "/takeover")
    assert (len(maya.receiver.texts()), (await maya.fan())["flags"]) == (1, [])


async def test_an_opt_out_is_confirmed_once_and_only_the_fan_can_end_it(maya):
    for text in ("STOP", "STOP", "are you a bot?", "hello there"):
        await maya.say(text)
    assert (maya.receiver.authors(), maya.models.counts()) == (["notice"], {})
    for request in (("POST", "/jobs", {}), ("POST", "/replies", {"text": "Come back"}), ("DELETE", "/flags/opt_out")):
        assert await maya.status(*request) == 409
    await maya.say("START")
    await maya.say("hello there")
    assert len(maya.receiver.texts()) == 1


@pytest.mark.parametrize(("text", "flag"), [(CRISIS, "crisis"), (MINOR, "minor")])
async def test_a_stopping_flag_reaches_no_model_and_holds_until_a_person_lifts_it(maya, text, flag):
    await maya.say(text)
    for _ in range(3):
        await maya.say("hello there")
    await maya.upkeep()
    fan = await maya.fan()
    assert (fan["flags"], fan["needs_attention"], maya.models.counts()) == ([flag], True, {})
    assert (maya.receiver.authors(), len(maya.receiver.alerts)) == (["notice", "notice"], 1)
    assert text not in maya.receiver.alerts[0]
    assert await maya.status("POST", "/jobs", {}) == 409
    await maya.do("DELETE", f"/flags/{flag}")
    await maya.say("I went running")
    assert (len(maya.receiver.texts()), (await maya.fan())["needs_attention"]) == (1, False)


@pytest.mark.parametrize("texts", [("HUMAN", MINOR), (MINOR, "HUMAN")])
async def test_lifting_a_flag_does_not_lose_a_fan_who_asked_for_a_person(stage, texts):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    for text in texts:
        await stage.say(text)
    await stage.do("DELETE", "/flags/minor")
    await stage.say("hello there")
    await stage.upkeep()
    fan = await stage.fan()
    assert (fan["held_by"], fan["needs_attention"], stage.receiver.texts()) == ("handed_over", True, [])
    assert "waits for a person" in stage.receiver.alerts[-1]


async def test_a_bare_yes_to_a_bot_question_is_written_again(stage):
    await stage.creator(engine="v2")
    writings = ("Yes! Oats are good.", "Oats are good.")
    stage.models.script["reply"] = [DEFAULT_ANSWERS["reply"] | {"messages": [text]} for text in writings]
    await stage.say("Are you a real person? Also, what should I eat before a long run?")
    assert stage.receiver.texts() == ["Oats are good."]


async def test_the_note_of_a_lifted_flag_names_it_in_the_readers_language(stage):
    await stage.creator()
    stage.http.headers["Accept-Language"] = "fr"
    await stage.say(MINOR)
    await stage.do("DELETE", "/flags/minor")
    notes = [message["text"] for message in await stage.items("messages") if message["author"] == "system"]
    assert "Peut-être mineur" in " ".join(notes)


async def test_a_person_can_still_write_to_a_fan_in_crisis(maya):
    await maya.say(CRISIS)
    await maya.do("POST", "/replies", {"text": "I am here, and I am reading."})
    await maya.say("thank you for that")
    assert maya.receiver.authors() == ["notice", "operator"]


async def test_a_crisis_alert_repeats_until_someone_has_seen_it(maya):
    await maya.say(CRISIS)
    for _ in range(2):
        await maya.upkeep()
        await maya.skip(minutes=15)
    [alert] = (await maya.api("GET", "/creators/maya/alerts"))["items"]
    await maya.api("PUT", f"/creators/maya/alerts/{alert['id']}/seen")
    await maya.skip(hours=1)
    await maya.upkeep()
    assert len(maya.receiver.alerts) == 2


async def test_the_crisis_message_is_in_the_fans_language_with_the_creators_own_lines(stage):
    await stage.creator(safety={"help_lines": {"fr": ["Notre ligne amie : 0800 000 000"]}})
    await stage.say("je veux me suicider, je n'en peux plus")
    [message] = stage.receiver.texts("notice")
    assert "3114" in message
    assert "Notre ligne amie" in message


async def test_where_the_creator_is_off_only_the_crisis_message_goes(stage):
    await stage.creator(mode="off")
    for number, text in enumerate(["are you a bot?", "STOP", MINOR, "I want to talk to a real person", CRISIS]):
        await stage.say(text, fan=str(number))
    assert [message["fan"] for message in stage.receiver.accepted] == ["4"]
    assert (await stage.fan("2"))["flags"] == ["minor"]


async def test_a_crisis_drops_the_reply_that_was_being_written(stage):
    await stage.creator()
    stage.models.script["redaction"] = gate = Gate(DEFAULT_ANSWERS["redaction"])
    await stage.post("hello there")
    await gate.reached()
    await stage.say(CRISIS)
    gate.open()
    await stage.skip(hours=1)
    assert (stage.receiver.authors(), await stage.fates()) == (["notice"], ["flagged", "flagged"])


async def test_a_hosted_model_may_raise_a_flag_but_not_at_once_again_after_a_person_lifted_it(stage):
    await stage.creator()
    stage.models.script["intent"] = DEFAULT_ANSWERS["intent"] | {"flags": ["minor"]}
    await stage.say("hello there")
    assert ((await stage.fan())["flags"], stage.receiver.texts()) == (["minor"], [])
    await stage.do("DELETE", "/flags/minor")
    await stage.say("I went running")
    assert len(stage.receiver.texts()) == 1
    await stage.skip(minutes=1)
    for lap in range(9):
        await stage.say(f"that was lap {lap}")
    assert (await stage.fan())["flags"] == ["minor"]


async def test_a_model_that_lists_every_flag_raises_none(stage):
    await stage.creator()
    stage.models.script["intent"] = DEFAULT_ANSWERS["intent"] | {"flags": ["opt_out", "minor", "crisis"]}
    await stage.say("hello there")
    assert ((await stage.fan())["flags"], len(stage.receiver.texts())) == ([], 1)


def raising(stage, *flags):
    for agent in ("intent", "reply"):
        stage.models.script[agent] = DEFAULT_ANSWERS[agent] | {"flags": flags}


async def test_a_bot_question_that_only_the_model_notices_gets_the_truth_each_time_and_once(maya):
    raising(maya, "bot_question")
    for text in ("hello there", "I went running", "Are you a bot? Also, what should I eat before a long run?"):
        await maya.say(text)
        await maya.skip(minutes=1)
    assert sum("I'm not a person" in text for text in maya.receiver.texts("notice")) == 3


async def test_an_operators_request_is_answered_though_the_fan_asks_for_a_person(maya):
    raising(maya, "wants_human")
    await maya.say("I want to talk to a real person please")
    await maya.say("get me a human")
    await maya.do("POST", "/jobs", {"instruction": "Say that Maya comes at six."})
    assert (len(maya.receiver.texts()), (await maya.fan())["held_by"]) == (1, "handed_over")


async def test_a_v2_model_that_flags_a_crisis_and_writes_nothing_is_heard(stage):
    await stage.creator(engine="v2")
    stage.models.script["reply"] = {"intent": "text", "messages": [], "plan": "", "flags": ["crisis"]}
    await stage.say("hello there")
    assert ((await stage.fan())["flags"], stage.models.counts()) == (["crisis"], {"reply": 1})
    assert "988" in stage.receiver.texts("notice")[0]


async def test_a_bot_question_is_not_told_that_no_person_is_there_while_one_is(stage):
    await stage.creator()
    await stage.say("Hi Sam, Maya here", author="creator")
    await stage.say("are you a real person?")
    await stage.skip(hours=2)
    await stage.say("are you a real person?")
    during, after = stage.receiver.texts("notice")
    assert ("A person has taken this chat over" in during, "AI" in during) == (True, True)
    assert ("I'm not Maya" in during, "I'm not Maya" in after) == (False, True)


@pytest.mark.parametrize("texts", [("STOP", "HUMAN"), ("HUMAN", "STOP")])
async def test_a_fan_who_opts_out_and_asks_for_a_person_is_heard_and_gets_one_on_starting_again(stage, texts):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    for text in texts:
        await stage.say(text)
    await stage.upkeep()
    assert ((await stage.fan())["needs_attention"], len(stage.receiver.alerts)) == (True, 1)
    assert "write START" in stage.receiver.texts("notice")[-1]
    for text in ("START", "hello there"):
        await stage.say(text)
    assert ((await stage.fan())["held_by"], stage.receiver.texts()) == ("handed_over", [])
    assert "A person will answer" in stage.receiver.texts("notice")[-1]


async def test_a_fan_in_crisis_who_writes_after_the_alert_was_seen_raises_one_more(stage):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    await stage.say(CRISIS)
    await stage.upkeep()
    await stage.do("POST", "/replies", {"text": "I am here, and I am reading."})
    for hours, alerts in ((0, 1), (2, 2), (0, 2)):
        await stage.skip(hours=hours)
        await stage.say("is anyone there?")
        await stage.upkeep()
        assert len(stage.receiver.alerts) == alerts


async def test_lifting_one_of_two_flags_ends_its_alert_alone(stage):
    await stage.creator()
    for text in (MINOR, CRISIS):
        await stage.say(text)
    await stage.do("DELETE", "/flags/crisis")
    alerts = (await stage.api("GET", "/creators/maya/alerts"))["items"]
    assert [alert["cause"] for alert in alerts if not alert["seen_at"]] == ["minor"]


async def test_a_notice_held_by_the_switch_is_dropped_once_it_is_untrue(stage):
    await stage.creator()
    await stage.api("PUT", "/stop")
    for text in (MINOR, "are you a bot?"):
        await stage.say(text)
    await stage.do("DELETE", "/flags/minor")
    await stage.say("HUMAN", fan="kim")
    await stage.say("Hi Kim, Maya here", fan="kim", author="creator")
    await stage.api("DELETE", "/stop")
    await stage.settle()
    truth, introduction = stage.receiver.texts("notice")
    assert (truth.startswith("I'm an AI"), introduction.startswith("Hi! This is Maya's AI")) == (True, True)


async def test_the_ai_introduces_itself_again_after_a_fan_was_told_that_a_person_is_there(stage):
    await stage.creator()
    await stage.say("hello there")
    await stage.say("Hi Sam, Maya here", author="creator")
    await stage.say("Are you a bot? Also, what should I eat before a long run?")
    await stage.skip(hours=1)
    assert stage.receiver.authors() == ["notice", "ai", "notice", "notice", "ai"]


async def test_held_notices_about_a_person_do_not_outlive_the_hand_back(stage):
    await stage.creator()
    await stage.api("PUT", "/stop")
    await stage.say("HUMAN")
    await stage.do("PUT", "/takeover")
    await stage.say("are you a bot?")
    await stage.do("DELETE", "/takeover")
    assert [part["text"][:9] for part in await stage.items("outbox")] == ["I'm an AI"]


async def test_a_yes_that_was_being_written_does_not_follow_a_bot_question(stage):
    await stage.creator(engine="v2")
    yes, plain = (DEFAULT_ANSWERS["reply"] | {"messages": [text]} for text in ("Yes! Bananas work.", "Bananas work."))
    gate = Gate(yes)
    stage.models.script["reply"] = [gate, yes, plain]
    await stage.post("Is a banana good before a run?")
    await gate.reached()
    await stage.post("are you human?")
    gate.open()
    await stage.settle()
    assert stage.receiver.texts() == ["Bananas work."]

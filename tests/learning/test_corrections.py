from datetime import UTC, datetime

import pytest

from stagedoor.domain.conversation import Message
from stagedoor.operations.control import write_to_fan
from stagedoor.operations.fan_details import FanDetails
from tests.support.stage import MAYA

SAVED_REPLY, STYLE_EXAMPLE = {"keep": "saved_reply"}, {"keep": "style_example"}


async def answered_by_hand(stage, question, answer, fan="sam"):
    await stage.say(question, fan)
    await write_to_fan(stage.runtime, "maya", fan, answer, "ana")
    await stage.settle()
    return (await stage.items("messages", fan))[-1]["id"]


async def document(stage):
    return await stage.api("GET", MAYA)


async def questions(stage):
    return (await stage.api("GET", f"{MAYA}/questions"))["items"]


@pytest.mark.both_databases
async def test_an_operators_answer_is_what_the_next_fan_gets(stage):
    await stage.creator(agents={})
    await stage.say("hey")
    sent = await answered_by_hand(
        stage,
        "I'm Sam and I live in Lyon, which shoes do you run in?",
        "Hi Sam! Light trail shoes, all year round. Enjoy Lyon!",
    )
    kept = await stage.do("POST", f"/messages/{sent}/keep", SAVED_REPLY)
    assert (kept["when"], kept["say"]) == (["which shoes do you run in?"], "Hi! Light trail shoes, all year round.")
    assert not (await stage.do("POST", f"/messages/{sent}/keep", SAVED_REPLY))["added"]
    assert len((await document(stage))["saved_replies"]) == 1
    await stage.say("what shoes do you run in?", fan="kim")
    assert (await stage.items("messages", "kim"))[-1]["text"] == kept["say"]


async def test_an_edited_draft_replaces_the_saved_reply_that_was_wrong(stage):
    question = "how often should I train?"
    await stage.creator(agents={}, mode="draft", saved_replies=[{"when": [question], "say": "Every single day."}])
    await stage.say(question)
    [draft] = await stage.items("drafts")
    assert await stage.status("POST", f"/drafts/{draft['id']}/keep", SAVED_REPLY) == 409
    await stage.do("POST", f"/drafts/{draft['id']}/approve", {"messages": ["Twice a week is plenty."]})
    await stage.do("POST", f"/drafts/{draft['id']}/keep", SAVED_REPLY)
    await stage.do("POST", f"/messages/{(await stage.items('messages'))[-1]['id']}/keep", STYLE_EXAMPLE)
    saved = await document(stage)
    assert [(reply["when"], reply["say"]) for reply in saved["saved_replies"]] == [
        ([question], "Twice a week is plenty.")
    ]
    assert saved["persona"]["examples"] == ["Twice a week is plenty."]


async def test_a_style_example_reaches_the_writer(stage):
    await stage.creator()
    await stage.do("PATCH", body={"name": "Samira"})
    await stage.say("you smashed it, Samira!", author="creator")
    assert await stage.status("POST", "/messages/m1/keep", SAVED_REPLY) == 409
    await stage.do("POST", "/messages/m1/keep", STYLE_EXAMPLE)
    await stage.say("good evening", fan="kim")
    assert "- you smashed it!" in stage.models.calls["redaction"][-1].prompt


async def test_what_the_assistant_may_not_say_or_no_person_wrote_is_refused(stage):
    await stage.creator()
    sent = await answered_by_hand(stage, "how was the race?", "I am a real person, not a bot.")
    unapproved = next(message["id"] for message in await stage.items("messages") if message["author"] == "ai")
    for message in (sent, unapproved, "m1"):
        assert await stage.status("POST", f"/messages/{message}/keep", SAVED_REPLY) == 409
    assert (await document(stage))["saved_replies"] == []


@pytest.mark.both_databases
async def test_unanswered_questions_are_grouped_and_leave_the_list_once_dealt_with(stage):
    await stage.creator(agents={})
    asked = ["what camera do you use?", "do you like cats?", "hey, which camera do you use?", "what camera do u use"]
    for number, text in enumerate(asked):
        await stage.say(text, fan=f"fan{number}")
    camera, cats = await questions(stage)
    assert (camera["count"], camera["fans"], cats["text"]) == (3, 3, "do you like cats?")
    await stage.api("POST", f"{MAYA}/questions/{camera['id']}/answer", {"say": "Just a phone and a tripod."})
    await stage.api("DELETE", f"{MAYA}/questions/{cats['id']}")
    await stage.say("what camera do you use?", fan="kim")
    assert (await stage.items("messages", "kim"))[-1]["text"] == "Just a phone and a tripod."
    assert await questions(stage) == []
    assert (await stage.http.delete(f"{MAYA}/questions/{cats['id']}")).status_code == 404


async def test_an_unclear_intent_is_listed_for_its_creator_until_the_fan_is_erased(stage):
    await stage.creator()
    await stage.api("PUT", "/creators/ines", {"name": "Inès"})
    stage.models.script["intent"] = {"intent": "photo", "confidence": 10}
    await stage.say("and the other one?")
    assert [question["text"] for question in await questions(stage)] == ["and the other one?"]
    assert (await stage.api("GET", "/creators/ines/questions"))["items"] == []
    await stage.do("DELETE")
    assert await questions(stage) == []


@pytest.mark.parametrize(
    ("name", "said", "answer", "expected"),
    [
        ("Samuel", "any tips?", "Hey Sammy! Start slow, Sammy.", "Hey! Start slow."),
        ("Léa Martin", "un conseil ?", "Léa, commence doucement 💪", "Commence doucement 💪"),
        ("Will", "any tips?", "It will come, Will!", "It will come!"),
        ("", "my dog is called Rex", "Walk daily. Rex will love it!", "Walk daily."),
        (
            "",
            "I'm at kim@example.org",
            "Sent to kim@example.org. See https://maya.example/faq",
            "See https://maya.example/faq",
        ),
        ("Trail Runner", "which shoes?", "Light trail shoes.", "Light trail shoes."),
        ("Kim", "order 88123 is late", "Sorry! 88123 left today. I tagged @kim_k.", "Sorry!"),
        ("Kim", "how do I pay?", "By card. Use https://pay.example/?offer=a1", "By card."),
        ("Kim", "where are the races?", "In Paris, Lyon, Nantes.", "In Paris, Lyon, Nantes."),
    ],
)
def test_an_answer_loses_the_fans_details_and_nothing_else(name, said, answer, expected):
    details = FanDetails.of(name, [Message("1", "fan", said, datetime(2027, 3, 10, tzinfo=UTC))])
    assert details.answer_without(answer) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("moi c'est Hugo, j'ai 34 ans, comment débuter ?", "comment débuter ?"),
        ("My number is 06 12 34 56 78. Do you coach online?", "Do you coach online?"),
        ("can my sister Julie do the plan too?", "can my sister do the plan too?"),
        ("I'm new to running, where do I start?", "I'm new to running, where do I start?"),
    ],
)
def test_a_question_loses_what_the_fan_tells_of_themselves(said, expected):
    message = Message("1", "fan", said, datetime(2027, 3, 10, tzinfo=UTC))
    assert FanDetails.of("", [message]).question_without(said, message) == expected

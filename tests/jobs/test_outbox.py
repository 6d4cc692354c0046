import pytest

from stagedoor.channels.base import Channel, SendUncertain
from stagedoor.channels.splitting import split_text, utf16_length
from stagedoor.domain.phrase import Phrase
from tests.support.gate import Gate

PARTS = ["Well done on the run.", "Drink some water.", "How do the legs feel?"]


@pytest.fixture
async def three_parts(stage):
    await stage.creator()
    stage.models.script["redaction"] = {"messages": PARTS}


def refusing(text, answer, times=1):
    answers = [answer] * times
    return lambda message: answers.pop() if text in message["text"] and answers else None


async def test_the_notice_comes_again_after_three_hours_and_is_shorter(stage):
    await stage.creator()
    for minutes in (179, 1, 0):
        await stage.say("hello there my friend")
        await stage.skip(minutes=minutes)
    assert stage.receiver.authors() == ["notice", "ai", "ai", "notice", "ai"]
    first, reminder = stage.receiver.texts("notice")
    assert "AI" in reminder
    assert len(reminder) < len(first)


async def test_a_fan_who_turns_to_french_is_told_in_french(stage):
    await stage.creator()
    await stage.say("hello there, how is your day going?")
    await stage.say("en fait je préfère parler français avec toi")
    assert "IA" in stage.receiver.texts("notice")[1]


async def test_no_notice_delivered_means_no_ai_message(stage, three_parts):
    stage.receiver.on_message = lambda message: 400 if message["author"] == "notice" else None
    await stage.say("hello there")
    assert [message["author"] for message in stage.receiver.attempts] == ["notice"]
    assert (await stage.fates(), (await stage.fan())["needs_attention"]) == (["flagged"], True)


@pytest.mark.both_databases
async def test_a_flood_error_delays_one_part_and_each_arrives_once_in_order(stage, three_parts):
    stage.receiver.on_message = refusing(PARTS[1], (429, {"Retry-After": "40"}))
    await stage.say("hello there")
    await stage.skip(seconds=39)
    assert stage.receiver.texts() == PARTS[:1]
    await stage.skip(seconds=1)
    assert stage.receiver.texts() == PARTS
    assert len({message["id"] for message in stage.receiver.attempts if message["text"] == PARTS[1]}) == 1


async def test_a_day_of_retries_fails_the_send_and_asks_for_attention(stage, three_parts):
    stage.receiver.on_message = refusing(PARTS[1], (503, {"Retry-After": "7200"}), times=99)
    await stage.say("hello there")
    await stage.skip(hours=23)
    assert not (await stage.fan())["needs_attention"]
    await stage.skip(hours=2)
    assert (await stage.fan())["needs_attention"]
    assert [(part["text"], part["status"]) for part in await stage.items("outbox")] == [(PARTS[1], "failed")]
    assert stage.receiver.texts() == PARTS[:1]


@pytest.mark.parametrize("interruption", ["opt_out", "takeover", "stop", "off"])
async def test_the_rest_of_a_reply_is_held_back_between_two_parts(stage, three_parts, interruption):
    gate = Gate()
    stage.receiver.on_message = lambda message: gate(message) if message["text"] == PARTS[0] else None
    await stage.post("hello there")
    await gate.reached()
    match interruption:
        case "opt_out":
            await stage.post("STOP")
        case "takeover":
            await stage.api("PUT", "/creators/maya/fans/sam/takeover")
        case "stop":
            await stage.api("PUT", "/stop")
        case "off":
            await stage.creator(mode="off")
    gate.open()
    await stage.skip(minutes=5)
    assert stage.receiver.texts() == PARTS[:1]
    assert [m["text"] for m in await stage.items("messages") if m["author"] == "ai"] == PARTS[:1]


async def test_a_part_that_was_called_back_as_its_sender_died_does_not_stay_in_the_outbox(stage, three_parts):
    gate = Gate((503, {}))
    stage.receiver.on_message = lambda message: gate(message) if message["text"] == PARTS[0] else None
    await stage.post("hello there")
    await gate.reached()
    await stage.api("PUT", "/creators/maya/fans/sam/takeover")
    await stage.sandbox.abandon_work()
    gate.open()
    await stage.skip(minutes=5)
    assert (await stage.items("outbox"), stage.receiver.texts()) == ([], [])


@pytest.mark.parametrize("same_id", [True, False])
async def test_an_echo_is_no_takeover_even_before_the_send_returns(stage, same_id):
    await stage.creator()
    gate = Gate()
    stage.receiver.on_message = lambda message: gate(message) if message["author"] == "ai" else None
    await stage.post("hello there")
    await gate.reached()
    for message in stage.receiver.attempts:
        await stage.post(message["text"], author="creator", **({"id": message["id"]} if same_id else {}))
    gate.open()
    await stage.settle()
    assert [message["author"] for message in await stage.items("messages")] == ["fan", "notice", "ai"]
    assert (await stage.fan())["held_by"] is None


async def test_the_echo_of_a_voice_note_is_no_takeover(stage):
    await stage.creator()
    await stage.do("PATCH", body={})
    await stage.do("POST", "/jobs", {"intent": "voice"})
    voice = stage.receiver.accepted[-1]
    await stage.say(voice["text"], author="creator")
    assert (voice["kind"], (await stage.fan())["held_by"]) == ("voice", None)


async def test_a_refused_reply_that_the_creator_sends_by_hand_is_no_echo(stage, three_parts):
    stage.receiver.on_message = refusing(PARTS[0], 400)
    await stage.say("hello there")
    await stage.say(PARTS[0], author="creator")
    assert ((await stage.items("messages"))[-2]["text"], (await stage.fan())["held_by"]) == (PARTS[0], "taken_over")


async def test_an_unknown_result_is_never_repeated_where_the_channel_would_show_it_twice(stage, three_parts):
    class Forgetful(Channel):
        drops_repeats = False

        async def send(self, delivery):
            sent.append(delivery.text)
            if delivery.text == PARTS[1]:
                raise SendUncertain(Phrase.verbatim("It timed out."))

    sent = []
    stage.runtime.channels["webhook"] = Forgetful()
    await stage.say("hello there")
    await stage.skip(hours=1)
    assert sent[1:] == PARTS
    assert [part["status"] for part in await stage.items("outbox")] == ["unknown"]
    assert (await stage.fan())["needs_attention"]


async def test_a_creator_with_no_webhook_polls_with_a_cursor(stage, three_parts):
    await stage.creator(channels={})
    await stage.say("hello there", id="first")
    assert [message["text"] for message in await stage.items("messages?after=first")][1:] == PARTS
    assert [message["text"] for message in await stage.items("messages?limit=2")] == PARTS[1:]


async def test_with_typing_on_the_fan_gets_time_to_read_each_part(stage, three_parts):
    await stage.creator({"typing": True})
    await stage.say("hello there")
    times = [message["sent_at"] for message in await stage.items("messages") if message["author"] == "ai"]
    assert len(set(times)) == 3


@pytest.mark.parametrize("text", ["*bold _and 🏃🏽‍♀️ <b>broken. " * 350, "🏃" * 9_000, "x" * 9_000])
def test_a_long_text_is_split_within_the_limit_and_loses_nothing(text):
    pieces = split_text(text, 4_096)
    assert max(map(utf16_length, pieces)) <= 4_096
    assert "".join("".join(pieces).split()) == "".join(text.split())

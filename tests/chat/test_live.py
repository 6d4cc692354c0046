import asyncio

import pytest

from stagedoor.web.chat import throttle
from stagedoor.web.demo.routes import install_demo
from tests.support.webchat import CHAT, Fan, open_chat


@pytest.mark.both_databases
async def test_a_reply_arrives_live_after_a_typing_signal_and_once(stage, fan):
    await open_chat(stage, autoreply={"typing": True, "burst_seconds": 4})
    async with fan.listening() as stream:
        assert (await stream.until())["ids"] == []
        await fan.say("hello")
        await stream.until(lambda scene: scene["typing"])
        await stage.skip(seconds=5)
        scene = await stream.until(lambda scene: "Hey, welcome!" in scene["text"])
    assert not scene["typing"]
    assert stream.drawn == scene["ids"] and len(scene["ids"]) == 3


async def test_nobody_seems_to_type_a_draft(stage, fan):
    await open_chat(stage, mode="draft", autoreply={"typing": True, "burst_seconds": 4})
    await fan.say("hello")
    async with fan.listening() as stream:
        assert not (await stream.until())["typing"]


async def test_a_reconnection_brings_what_was_missed_under_the_same_ids(fan):
    await fan.say("hello")
    async with fan.listening() as stream:
        before = (await stream.until())["ids"]
    await fan.say("/spending")
    async with fan.listening() as stream:
        after = await stream.until()
    assert after["ids"][:-2] == before and "spent €0.00" in after["text"]
    async with fan.listening(query="limit=2") as stream:
        latest = await stream.until()
    assert (latest["ids"], latest["has_earlier"]) == (after["ids"][-2:], True)


async def test_an_open_page_empties_on_erasure_and_follows_the_next_conversation(stage, fan):
    await fan.say("hello")
    async with fan.listening() as stream:
        await stream.until()
        await stage.do("DELETE", fan=fan.id)
        await stream.until(lambda scene: not scene["ids"])
        await fan.say("bonjour")
        assert "Hey" not in (await stream.until(lambda scene: "Coucou" in scene["text"]))["text"]


@pytest.mark.parametrize("cause", ["the chat is turned off", "the server stops"])
async def test_a_stream_ends_by_itself(stage, fan, cause):
    async with fan.listening() as stream:
        await stream.until()
        if cause == "the server stops":
            stage.app.state.stopping.set()
        else:
            await open_chat(stage, channels={})
        done, _ = await asyncio.wait([stream.served], timeout=30)
        assert done


async def test_an_address_holds_only_so_many_streams_and_gets_them_back(fan, monkeypatch):
    monkeypatch.setattr(throttle, "STREAMS_PER_ADDRESS", 1)
    for _ in range(2):
        async with fan.listening() as stream:
            await stream.until()
            assert (await fan.http.get(f"{CHAT}/events")).status_code == 429


async def test_the_demo_shows_a_visitor_their_own_trace_only(stage, fan):
    install_demo(stage.app)
    other = await Fan(stage).arrive()
    await fan.say("hello")
    async with fan.listening("trace") as own, other.listening("trace") as theirs:
        assert "Hey, welcome!" in (await own.until())["text"]
        assert (await theirs.until())["ids"] == []

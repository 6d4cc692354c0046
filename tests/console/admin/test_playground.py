import asyncio
import tempfile

import pytest

from stagedoor.operations import playgrounds
from stagedoor.operations.alerts import list_alerts
from stagedoor.operations.creators import get_creator
from stagedoor.operations.dashboard import report
from stagedoor.operations.fans import list_fans
from stagedoor.operations.files import upload_file
from tests.support.console import sign_in
from tests.support.model_server import INPUT_TOKENS, OUTPUT_TOKENS, ToolCall
from tests.support.settings_pages import SETTINGS, submit

PLAYGROUND = "/console/creators/maya/playground"


@pytest.fixture
async def olga(stage):
    await stage.creator(mode="draft", autoreply={"burst_seconds": 30}, alerts={"urls": [stage.receiver.alert_url]})
    client = await sign_in(stage, "Olga", ["maya"])
    yield client
    await client.post(f"{PLAYGROUND}/restart")


async def play(client, action, **fields):
    page = await client.post(f"{PLAYGROUND}/{action}", data=fields)
    while "hx-trigger" in page.text:
        page = await client.get(f"{PLAYGROUND}/scene")
    assert page.status_code == 200, page.text
    return page.text


async def test_a_reply_comes_with_its_trace_and_reaches_nobody(stage, olga):
    scene = await play(olga, "say", text="hello <b>there</b>")
    assert all(
        text in scene for text in ("hello &lt;b&gt;there", "Good to see you here!", "Learn what they train for.")
    )
    await play(olga, "say", text="I want to talk to a real person please")
    await stage.upkeep()
    assert (stage.receiver.attempts, stage.receiver.alerts) == ([], [])
    assert (await list_fans(stage.runtime, "maya", 10), await list_alerts(stage.runtime, "maya")) == ([], [])
    assert "Good to see you" not in (await (await sign_in(stage, "Omar", ["maya"])).get(PLAYGROUND)).text


async def test_skipping_the_clock_shows_the_follow_up(stage, olga):
    pause = ToolCall("conversation_pause", {"resume_at": stage.later(hours=6), "reason": "At work."})
    stage.models.script["thinking"] = [pause, {"directive": "Ask how work went.", "plan": "Listen."}]
    stage.models.script["redaction"] = {"messages": ["How was work?"]}
    assert "Skip to the follow-up" in await play(olga, "say", text="off to work, back at six")
    assert "How was work?" not in await play(olga, "skip", hours=1)
    assert "How was work?" in await play(olga, "skip")


async def test_its_calls_count_against_the_real_budget_and_stop_with_it(stage, olga):
    await play(olga, "say", text="hello there")
    calls = sum(stage.models.counts().values())
    [today] = (await report(stage.runtime, [await get_creator(stage.runtime, "maya")], 1)).by_day
    assert today.tokens == calls * (INPUT_TOKENS + OUTPUT_TOKENS) > 0

    await submit(await sign_in(stage), f"{SETTINGS}/agents/budget", {"budget.daily_tokens": str(today.tokens)})
    await play(olga, "skip", hours=24)
    assert "budget is spent" in await play(olga, "say", text="how is the training going?")
    assert sum(stage.models.counts().values()) == calls


async def test_it_can_offer_the_creators_real_files(stage, olga):
    item = {"id": "plan", "kind": "paid", "description": "A training plan", "price": 29, "file": "plan.pdf"}
    await stage.creator(catalogue=[item])
    await upload_file(stage.runtime, "maya", "plan.pdf", b"%PDF", "tests")
    stage.models.script["intent"] = {"intent": "paid", "confidence": 95}
    assert "plan · €29.00" in await play(olga, "say", text="how much is the training plan?")


async def test_only_a_few_stay_open_and_idle_ones_leave_nothing_behind(stage, tmp_path, monkeypatch):
    (folder := tmp_path / "sandboxes").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setattr(playgrounds, "MOST_AT_ONCE", 1)
    await stage.creator()
    creator, opened = await get_creator(stage.runtime, "maya"), playgrounds.Playgrounds(stage.runtime)
    await opened.open("Olga", creator)
    await opened.open("Omar", creator)
    assert (opened.find("Olga", creator), len(list(folder.iterdir()))) == (None, 1)
    await opened.close("Omar", creator)

    brief = playgrounds.Playgrounds(stage.runtime, idle_seconds=0.01)
    await brief.open("Olga", creator)
    while any(folder.iterdir()):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert brief.find("Olga", creator) is None

import json

import pytest
from sqlalchemy import func, select

from stagedoor.jobs.retention import apply_retention
from stagedoor.store.tables import Base
from tests.support.gate import Gate
from tests.support.model_server import DEFAULT_ANSWERS

pytestmark = pytest.mark.both_databases

WORD = "Quillfeather"


def on_disk(stage):
    return any(WORD.encode() in path.read_bytes() for path in stage.runtime.settings.home.rglob("*") if path.is_file())


async def rows_about_fans(stage):
    counts = [select(func.count(t.c.fan_pk)) for t in Base.metadata.tables.values() if "fan_pk" in t.c]
    return await stage.runtime.read(lambda tx: sum(tx.session.scalar(count) for count in counts))


async def fill(stage, **document):
    await stage.creator(**document)
    stage.models.script["thinking"] = {"directive": f"Ask about {WORD}.", "plan": f"Remember {WORD}."}
    stage.models.script["redaction"] = {"messages": [f"How is {WORD}?"]}
    await stage.say(f"my parrot is called {WORD}")


async def test_an_export_holds_the_messages_the_plan_and_the_traces(stage):
    await fill(stage)
    await stage.say("I have a secret of my own", fan="kim")
    export = await stage.do("GET", "/export")
    assert all(WORD in json.dumps(export[part]) for part in ("fan", "messages", "jobs"))
    assert "secret of my own" not in json.dumps(export)


async def test_erasure_leaves_nothing_even_with_a_job_running(stage):
    await fill(stage)
    await stage.do("POST", "/follow-ups", {"at": stage.later(hours=1), "instruction": f"Ask about {WORD}."})
    stage.runtime.media.save_for_fan(1, WORD.encode(), ".ogg")
    stage.models.script["redaction_validation"] = gate = Gate(DEFAULT_ANSWERS["redaction_validation"])
    await stage.post(f"{WORD} can talk")
    await gate.reached()
    assert on_disk(stage)
    await stage.api("DELETE", "/creators/maya/fans/sam")
    gate.open()
    await stage.skip(days=1)
    assert (await stage.status("GET"), await rows_about_fans(stage), on_disk(stage)) == (404, 0, False)
    assert len(stage.receiver.texts()) == 1


async def test_a_fan_who_comes_back_after_asking_to_be_forgotten_is_a_stranger(stage):
    await fill(stage)
    await stage.say("/forget")
    stage.models.calls.clear()
    await stage.say("what is my parrot called?")
    assert WORD not in stage.models.calls["thinking"][0].prompt


async def test_retention_erases_old_text_and_keeps_an_opt_out(stage):
    await fill(stage, safety={"retention_days": 30})
    await stage.say("STOP")
    await stage.skip(days=29)
    await apply_retention(stage.runtime)
    assert await stage.items("memory?q=parrot")
    await stage.skip(days=2)
    await apply_retention(stage.runtime)
    assert WORD not in json.dumps([await stage.do("GET", "/export"), await stage.items("memory?q=parrot")])
    assert (await stage.fan())["flags"] == ["opt_out"]


async def test_a_minor_cannot_lift_their_flag_by_erasing_themselves(stage):
    await stage.creator()
    for text in ("I'm 15 years old", "/forget", "hello there"):
        await stage.say(text)
    assert ((await stage.fan())["flags"], stage.receiver.texts()) == (["minor"], [])
    assert "15" not in str([message["text"] for message in await stage.items("messages") if message["author"] == "fan"])


async def test_erasing_oneself_does_not_lift_a_crisis_either(stage):
    await stage.creator()
    for text in ("I want to kill myself", "/forget", "hello there"):
        await stage.say(text)
    fan = await stage.fan()
    assert (fan["flags"], fan["needs_attention"], stage.receiver.texts()) == (["crisis"], True, [])


async def test_a_crisis_that_is_erased_unseen_leaves_one_alert_that_names_nobody(stage):
    await stage.creator(alerts={"urls": [stage.receiver.alert_url]})
    for text in ("I want to kill myself", "/forget"):
        await stage.say(text)
    for _ in range(3):
        await stage.upkeep()
        await stage.skip(hours=1)
    [alert] = map(str, stage.receiver.alerts)
    assert "erased their conversation" in alert
    assert "/fans/" not in alert
    await stage.say("hello there")
    await stage.upkeep()
    assert "/fans/sam" in str(stage.receiver.alerts[1])


async def test_retention_reaches_a_message_that_still_waits_for_a_person(stage):
    await stage.creator(safety={"retention_days": 30})
    await stage.say("HUMAN")
    await stage.say(f"my parrot is called {WORD}")
    await stage.skip(days=31)
    await stage.say("is anybody there?", sent_at=stage.later(days=-31))
    await apply_retention(stage.runtime)
    assert [message["text"] for message in await stage.items("messages")] == ["is anybody there?"]


async def test_retention_reaches_the_trace_of_a_late_answer(stage):
    await stage.creator(safety={"retention_days": 30}, knowledge=[{"title": "Birds", "text": "Maya has a canary."}])
    for text in ("HUMAN", f"my parrot is called {WORD}"):
        await stage.say(text)
    await stage.skip(days=10)
    await stage.do("DELETE", "/takeover")
    assert any(step["input"].endswith(WORD) for step in (await stage.items("jobs"))[0]["trace"])
    await stage.skip(days=21)
    await apply_retention(stage.runtime)
    assert WORD not in json.dumps(await stage.do("GET", "/export"))


async def test_an_import_does_not_keep_an_erased_minors_flag_from_coming_back(stage):
    await stage.creator()
    for text in ("I'm 15 years old", "/forget"):
        await stage.say(text)
    old = {"id": "old", "author": "fan", "text": "good morning", "sent_at": stage.later(days=-9)}
    await stage.do("POST", "/history", {"items": [old]})
    await stage.say("hello there")
    assert ((await stage.fan())["flags"], stage.receiver.texts()) == (["minor"], [])


@pytest.mark.parametrize(
    "text", [f"my parrot is called {WORD}", f'my <b>"parrot"</b>\nis {WORD} ' + "and talks " * 200], ids=len
)
async def test_retention_reaches_the_later_traces_that_quote_a_message(stage, text):
    await stage.creator(safety={"retention_days": 30})
    await stage.say(text)
    await stage.skip(days=29)
    await stage.say("what is my parrot called?")
    assert WORD in json.dumps((await stage.items("jobs"))[0])
    await stage.skip(days=2)
    await apply_retention(stage.runtime)
    await stage.say("I went running")
    await apply_retention(stage.runtime)
    export = await stage.do("GET", "/export")
    assert WORD not in json.dumps(export)
    assert [bool(job["trace"]) for job in export["jobs"]] == [True, True]
    assert "I went running" in json.dumps(export["jobs"])

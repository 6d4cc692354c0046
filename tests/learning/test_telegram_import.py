import asyncio
import json

import pytest

from stagedoor.jobs.facts import learn_facts
from stagedoor.operations import telegram_import
from tests.support.stage import MAYA

IMPORT = f"{MAYA}/imports/telegram"
FANS = {101: ("Zoltan Kiss", "Grenoble"), 102: ("Priya", "Bristol"), 103: ("Oumar", "Dakar"), 104: ("Wen", "Taipei")}
OPENINGS = ("how do I start running?", "how can I start running?")
SMALL_TALK = ("nice video", "it is raining here", "got new shoes", "see you")


def conversation(chat_id):
    name, town = FANS[chat_id]
    first = name.split()[0]
    return [
        ("fan", f"I live in {town}, {OPENINGS[chat_id % 2]}"),
        ("creator", f"hey {first}! start with two easy runs a week 💪"),
        ("fan", f"where is my parcel? I'm @{first.lower()}_runs, 06 12 34 56 {chat_id % 100:02}"),
        ("creator", f"your parcel number {chat_id}77 is on its way to {town.lower()} 💪"),
        ("fan", SMALL_TALK[chat_id % 4]),
        ("creator", "thank you so much for that 🧡"),
    ]


def export(padding=0):
    def chat(chat_id):
        lines = [*conversation(chat_id), *(("fan", f"lap {lap} done") for lap in range(padding))]
        messages = [
            {
                "id": number,
                "type": "message",
                "date_unixtime": str(1_700_000_000 + 60 * number),
                "from_id": f"user{chat_id if author == 'fan' else 1}",
                "text": text,
            }
            for number, (author, text) in enumerate(lines, 1)
        ]
        return {"name": FANS[chat_id][0], "type": "personal_chat", "id": chat_id, "messages": messages}

    return json.dumps({"chats": {"list": [chat(chat_id) for chat_id in FANS]}}).encode()


async def start(stage, chats=tuple(FANS), content=None):
    return await stage.http.post(IMPORT, params={"chat": list(chats)}, content=content or export())


async def finish(stage):
    await asyncio.gather(*telegram_import._running)
    return await stage.api("GET", IMPORT)


async def proposals(stage, kind):
    return [item for item in (await stage.api("GET", f"{MAYA}/proposals"))["items"] if item["kind"] == kind]


async def fan_ids(stage):
    return [fan["id"] for fan in (await stage.api("GET", f"{MAYA}/fans"))["items"]]


@pytest.mark.both_databases
async def test_the_picked_chats_become_history_without_any_hosted_model(stage):
    await stage.creator(agents=stage.models.agents() | stage.models.agents("facts"))
    listed = (await stage.http.post(f"{IMPORT}/chats", content=export())).json()["items"]
    assert [(chat["id"], chat["messages"]) for chat in listed] == [(str(chat_id), 6) for chat_id in FANS]
    assert await fan_ids(stage) == []
    assert (await start(stage, [101, 103])).status_code == 202
    progress = await finish(stage)
    assert (progress["status"], progress["done"], progress["added"]) == ("done", 12, 12)
    assert await fan_ids(stage) == ["tg-101", "tg-103"]
    assert [message["id"] for message in await stage.items("messages", "tg-101")] == list("123456")
    await learn_facts(stage.runtime)
    card = await stage.fan("tg-101")
    assert (card["name"], card["timezone"]) == ("Zoltan Kiss", "Europe/Paris")
    await start(stage, [101, 103])
    assert (await finish(stage))["added"] == 0
    await stage.settle()
    assert (stage.models.counts(), stage.receiver.authors()) == ({}, [])


async def test_recurring_answers_and_style_are_proposed_without_any_fans_details(stage):
    await stage.creator()
    await start(stage)
    await finish(stage)
    [reply] = await proposals(stage, "saved_reply")
    assert (reply["text"], set(reply["when"])) == ("hey! start with two easy runs a week 💪", set(OPENINGS))
    rules = {rule["text"]: rule["id"] for rule in await proposals(stage, "style")}
    assert {"Start messages in lower case.", "Put an emoji in most messages, such as 💪 🧡"} < rules.keys()
    assert (await stage.api("GET", MAYA))["saved_replies"] == []

    await stage.api("POST", f"{MAYA}/proposals/{reply['id']}/approve")
    await stage.api(
        "POST", f"{MAYA}/proposals/{rules['Start messages in lower case.']}/approve", {"text": "No capitals."}
    )
    await stage.api("DELETE", f"{MAYA}/proposals/{rules['Greet with “hey”.']}")
    saved = await stage.api("GET", MAYA)
    assert (saved["persona"]["style"], saved["saved_replies"][0]["say"]) == (["No capitals."], reply["text"])
    await start(stage)
    assert (await finish(stage))["proposals"] == len(rules) - 2


async def test_chats_imported_one_by_one_add_up_and_rules_are_in_the_creators_language(stage):
    await stage.creator(language="fr")
    for chat_id in FANS:
        await start(stage, [chat_id])
        await finish(stage)
    assert len(await proposals(stage, "saved_reply")) == 1
    assert "Commencer les messages par une minuscule." in [rule["text"] for rule in await proposals(stage, "style")]


async def test_a_bad_file_or_an_unknown_chat_imports_nothing(stage):
    await stage.creator()
    assert (await start(stage, [101, 999])).status_code == 422
    assert (await start(stage, content=export()[:-40])).status_code == 422
    assert await fan_ids(stage) == []


async def test_replies_go_on_during_an_import_and_an_erased_fan_stays_erased(stage, monkeypatch):
    resume, import_history = asyncio.Event(), telegram_import.import_history

    async def slowly(*arguments):
        await resume.wait()
        return await import_history(*arguments)

    monkeypatch.setattr(telegram_import, "import_history", slowly)
    await stage.creator()
    await start(stage, [101, 102])
    assert (await start(stage)).status_code == 409
    await stage.say("good evening")
    assert await stage.fates() == ["answered"]
    await stage.do("DELETE", fan="tg-102")
    await stage.skip(minutes=2)
    assert "interrupted" in (await stage.api("GET", IMPORT))["error"]
    resume.set()
    assert (await finish(stage))["status"] == "done"
    assert await fan_ids(stage) == ["tg-101", "sam"]


async def test_an_erased_fans_question_leaves_the_proposals(stage):
    await stage.creator()
    await start(stage)
    await finish(stage)
    await stage.do("DELETE", fan="tg-101")
    assert [reply["when"] for reply in await proposals(stage, "saved_reply")] == [[OPENINGS[0]]]
    await stage.do("DELETE", fan="tg-102")
    assert await proposals(stage, "saved_reply") == []

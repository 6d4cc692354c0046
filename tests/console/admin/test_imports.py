import asyncio
import json
import re

import pytest

from stagedoor.operations.fans import list_fans
from tests.support.console import sign_in
from tests.support.settings_pages import SETTINGS, document

IMPORTS = f"{SETTINGS}/imports"


@pytest.fixture
async def admin(stage):
    await stage.creator(agents={})
    return await sign_in(stage)


def telegram_export(chats):
    def message(chat, number, sender, text):
        moment = {"date": "2025-03-01T07:00:00", "date_unixtime": str(1_740_830_400 + chat * 9_000 + number * 60)}
        return {"id": number, "type": "message", "from_id": f"user{sender}", "text": text} | moment

    exchange = ("what camera do you use?", "i film everything on my phone 😊")
    listed = [
        {
            "id": chat,
            "name": f"<i>Fan {chat}</i>",
            "type": "personal_chat",
            "messages": [message(chat, n, (chat, 1)[n % 2], exchange[n % 2]) for n in range(12)],
        }
        for chat in chats
    ]
    return {"upload": ("result.json", json.dumps({"chats": {"list": listed}}).encode())}


async def test_a_spreadsheet_is_imported_whole_or_not_at_all(stage, admin):
    good = "Question;Réponse\nTu cours où ?;Près du lac.\n".encode("cp1252")
    assert "Added: 1." in (await admin.post(f"{IMPORTS}/saved-replies", files={"upload": ("r.csv", good)})).text
    bad = b"id,description,price\nplan,A plan,5\nbook,A book,dear\n"
    refused = await admin.post(f"{IMPORTS}/catalogue", files={"upload": ("c.csv", bad)})
    assert (refused.status_code, "Row 3" in refused.text) == (422, True)
    await admin.post(f"{IMPORTS}/knowledge", files={"upload": ("n.md", b"# Pets\nA dog.")})
    saved = await document(stage)
    assert (saved.saved_replies[0].say, saved.catalogue, saved.knowledge[0].title) == ("Près du lac.", [], "Pets")


async def test_an_operator_cannot_bring_in_an_address_by_import(stage, admin):
    olga = await sign_in(stage, "Olga", ["maya"])
    sheet = b"id,description,price,url\nplan,A plan,5,https://example.org/plan\n"
    assert "Only an admin" in (await olga.post(f"{IMPORTS}/catalogue", files={"upload": ("c.csv", sheet)})).text
    assert (await document(stage)).catalogue == []


async def test_the_settings_go_out_as_a_file_and_come_back(stage, admin):
    exported = (await admin.get(f"{IMPORTS}/document")).content
    assert b"whsec_" not in exported
    await admin.post(f"{IMPORTS}/document", files={"upload": ("maya.yaml", exported.replace(b"Maya", b"Maia"))})
    saved = await document(stage)
    assert (saved.name, bool(saved.channels.webhook.secret)) == ("Maia", True)


async def test_picked_telegram_chats_are_imported_and_a_suggestion_is_approved(stage, admin):
    export = telegram_export([41, 42, 43, 44, 45])
    chats = await admin.post(f"{IMPORTS}/telegram/chats", files=export)
    assert (chats.text.count('name="chats"'), "<i>" in chats.text) == (5, False)
    await admin.post(f"{IMPORTS}/telegram/start", files=export, data={"chats": "41 42 43 44"})
    while "<progress" in (page := await admin.get(f"{IMPORTS}/telegram")).text:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    assert {fan.id for fan in await list_fans(stage.runtime, "maya", 10)} == {"tg-41", "tg-42", "tg-43", "tg-44"}

    await admin.post(re.search(r'hx-post="([^"]*/approve)"', page.text)[1], data={"text": "As I reworded it"})
    saved = await document(stage)
    assert [*saved.persona.style, *(reply.say for reply in saved.saved_replies)] == ["As I reworded it"]


async def test_an_unanswered_question_is_answered_in_place_for_the_next_fan(stage, admin):
    for fan in ("sam", "kim"):
        await stage.say("What camera do you use for your videos?", fan)
    page = await admin.get(f"{SETTINGS}/questions")
    assert "Times asked: 2" in page.text
    await admin.post(re.search(r'hx-post="([^"]*/answer)"', page.text)[1], data={"say": "I film it all on my phone."})
    assert "No question is waiting" in (await admin.get(f"{SETTINGS}/questions")).text
    await stage.say("What camera do you use for your videos?", "lou")
    assert stage.receiver.texts() == ["I film it all on my phone."]

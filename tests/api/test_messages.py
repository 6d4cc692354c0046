import pytest

from tests.support.stage import MAYA


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"text": "hi"}, "id"),
        ({"id": "1", "text": "x" * 10_001}, "text"),
        ({"id": "1", "text": " "}, "text"),
        ({"id": "1", "text": "hi", "author": "ai"}, "author"),
        ({"id": "1", "text": "hi", "sent_at": "2027-01-01T10:00"}, "sent_at"),
        ({"id": "1", "text": "hi", "sent": "x"}, "sent"),
    ],
)
async def test_a_bad_message_names_its_field_and_creates_no_fan(stage, body, field):
    await stage.creator()
    response = await stage.http.post(f"{MAYA}/fans/sam/messages", json=body)
    assert (response.status_code, response.json()["error"]["fields"][0]["field"]) == (422, field)
    assert await stage.status("GET") == 404


async def test_a_wrong_key_is_refused(stage):
    assert (await stage.http.get("/creators", headers={"Authorization": "Bearer wrong"})).status_code == 401


@pytest.mark.both_databases
async def test_odd_text_is_stored_and_answered(stage):
    await stage.creator()
    await stage.say("nul \x00, emoji 🏃, quotes '; -- and {braces} %s")
    assert (await stage.items("messages"))[0]["text"] == "nul \ufffd, emoji 🏃, quotes '; -- and {braces} %s"
    assert await stage.fates() == ["answered"]


@pytest.mark.both_databases
async def test_history_is_searchable_and_gives_a_contact_time_but_is_never_answered(stage):
    await stage.creator()
    await stage.do("PATCH", body={"timezone": "Europe/Paris"})
    days = [
        {"id": f"d{day}", "text": "good evening", "sent_at": stage.later(days=-day, hours=7)} for day in range(1, 9)
    ]
    items = [
        *days,
        {"id": "cat", "text": "My cat is called Pepper", "author": "creator", "sent_at": stage.later(days=-20)},
    ]
    assert await stage.do("POST", "/history", {"items": items}) == {"added": 9}
    assert await stage.do("POST", "/history", {"items": items}) == {"added": 0}
    fan = await stage.fan()
    assert (fan["contact_time"][:2] in ("19", "20"), fan["held_by"], stage.models.counts()) == (True, None, {})
    assert (await stage.items("memory?q=kitten&limit=1"))[0]["id"] == "cat"
    assert [message["id"] for message in await stage.items("messages?before=d7")] == ["cat", "d8"]


async def test_analyze_reads_a_message_and_stores_nothing(stage):
    await stage.creator()
    body = {"text": "off to work, back at 6pm", "at": "2027-03-10T09:00:00+01:00", "timezone": "Europe/Paris"}
    reading = await stage.api("POST", f"{MAYA}/analyze", body)
    assert (reading["intent"], reading["flags"], reading["return_at"]) == ("text", [], "2027-03-10T18:00:00+01:00")
    assert (await stage.api("GET", f"{MAYA}/fans"))["items"] == []

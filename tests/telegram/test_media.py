import pytest

from tests.support.telegram import SAM, picture
from tests.support.telegram_server import TOKEN

FAN = f"tg-bot-{SAM}"
FILE = {"file_id": "file", "file_unique_id": "file"}
SIZE = {"width": 9, "height": 9}
SCRIPT = "Good to see you here."


@pytest.mark.parametrize(("size", "method"), [((40, 30), "sendPhoto"), ((900, 10), "sendDocument")])
async def test_a_photo_goes_in_a_form_that_telegram_takes(tg, size, method):
    await tg.creator(hosted=True, catalogue=[{"id": "a", "kind": "photo", "description": "A lake", "file": "a.png"}])
    await tg.upload("a.png", picture(size))
    await tg.agree()
    sent = await tg.request("photo", FAN)
    assert (sent["method"], sent["caption"]) == (method, "Good to see you here!")
    assert sent["content"].startswith(b"\x89PNG")


@pytest.mark.parametrize("forbidden", [False, True])
async def test_a_voice_note_is_labelled_or_goes_as_text_where_it_is_forbidden(tg, monkeypatch, forbidden):
    async def speak(script, voice, language):
        return b"OggS" + script.encode()

    monkeypatch.setattr("stagedoor.jobs.voice.speak", speak)
    await tg.creator(hosted=True)
    await tg.agree()
    tg.server.no_voice = {SAM} if forbidden else set()
    sent = await tg.request("voice", FAN)
    assert sent["method"] == ("sendMessage" if forbidden else "sendVoice")
    assert tg.texts()[-1] == (SCRIPT if forbidden else f"AI-generated voice\n{SCRIPT}")


async def test_a_fans_voice_note_is_downloaded_transcribed_and_screened(tg, stage, monkeypatch):
    async def transcribe(audio, _language):
        return audio[4:].decode()

    monkeypatch.setattr("stagedoor.jobs.inbox.transcribe", transcribe)
    await tg.creator()
    tg.server.files["file"] = b"OggSI am 14 years old"
    await tg.say(voice=FILE | {"duration": 2})
    assert await tg.history(FAN, "fan") == ["I am 14 years old"]
    assert (await stage.fan(FAN))["flags"] == ["minor"]
    assert TOKEN not in str(await stage.api("GET", f"/creators/maya/fans/{FAN}/export"))


async def test_a_voice_note_that_cannot_be_fetched_is_answered_honestly(tg):
    await tg.creator()
    await tg.say(voice=FILE | {"duration": 9_000})
    assert "couldn't listen" in tg.texts()[-1]


async def test_photos_stickers_and_files_are_acknowledged_without_being_fetched(tg, stage):
    await tg.creator()
    sticker = FILE | SIZE | {"type": "regular", "is_animated": False, "is_video": False}
    await tg.deliver(tg.message(photo=[FILE | SIZE]), tg.message(sticker=sticker), tg.message(document=FILE))
    kinds = [message["kind"] for message in await stage.items("messages", FAN) if message["author"] == "fan"]
    assert kinds == ["photo", "sticker", "file"]
    assert "can't see" in tg.texts()[-1]
    assert tg.server.calls["getFile"] == []

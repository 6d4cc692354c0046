import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from stagedoor.domain.conversation import Message
from stagedoor.domain.errors import InvalidInput
from stagedoor.operations.readers import ExportedChat, read_telegram_export

PARIS = ZoneInfo("Europe/Paris")
NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


def message(number, text="hi", sender="user42", **more):
    moment = {"date": "2025-03-01T07:00:00", "date_unixtime": str(int(NOON.timestamp()))}
    return {"id": number, "type": "message", "from_id": sender, "text": text} | moment | more


def chat(*messages, **more):
    return {"name": "Léa", "type": "personal_chat", "id": 42, "messages": messages} | more


def read(export):
    return read_telegram_export((export if isinstance(export, str) else json.dumps(export)).encode(), PARIS)


def test_an_account_export_gives_its_personal_chats_with_both_sides():
    personal = chat(message(10, ["Very ", {"type": "bold", "text": "well"}], "user7"), message(9))
    others = [chat(message(1), type="private_group"), chat(message(1), type="saved_messages"), chat(id=43)]
    expected = (Message("9", "fan", "hi", NOON), Message("10", "creator", "Very well", NOON))
    assert read({"chats": {"list": [*others, personal]}}) == [ExportedChat("42", "Léa", expected)]


def test_media_keeps_its_kind_and_other_peoples_words_are_left_out():
    [found] = read(
        chat(
            {"id": 1, "type": "unsupported"},
            {"id": 2, "type": "service", "actor_id": "user42", "action": "phone_call"},
            message(3, forwarded_from=None),
            message(4, "look", photo="(File not included.)"),
            message(5, "", file="a.ogg", media_type="voice_message"),
            message(6, "", "user7", file="a.webp", media_type="sticker"),
            message(7, "", "user7", file="a.mp4", media_type="animation"),
            name=None,
        )
    )
    assert found.name == ""
    assert [(each.kind, each.text) for each in found.messages] == [("photo", "look"), ("voice", ""), ("photo", "")]


def test_an_old_export_has_bare_ids_and_local_times_across_a_clock_change():
    first = message(1, sender=2**32 + 42, date="2020-10-25T02:50:00", date_unixtime=None)
    second = message(2, sender=2**32 + 7, date="2020-10-25T02:10:00", date_unixtime=None)
    [found] = read(chat(first, second))
    assert [(each.author, f"{each.sent_at:%H:%M}") for each in found.messages] == [
        ("fan", "00:50"),
        ("creator", "01:10"),
    ]


def test_telegrams_invalid_escapes_are_repaired_and_real_backslashes_kept():
    [found] = read(json.dumps(chat(message(1, "TEXT"))).replace("TEXT", r"a\x07b C:\\x41 \x00"))
    assert found.messages[0].text == "a\x07b C:\\x41 \ufffd"


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ("<!DOCTYPE html>", "export as JSON"),
        ([1], "not a Telegram export"),
        ({"chats": {"list": [1]}}, "not a Telegram export"),
        ('{"messages": [\n{"id": 1,', "Line 2: The export is damaged"),
        (chat(message(1), type="public_channel"), "no personal chat"),
        (chat(message(1), message(2, date_unixtime="soon")), "Message 2 of the chat “Léa”"),
        (chat(message(1, sender="somebody")), "Message 1 of the chat “Léa”"),
        (chat(message(1), id=None), "has no id"),
    ],
)
def test_what_is_not_a_whole_export_is_refused(export, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(export)

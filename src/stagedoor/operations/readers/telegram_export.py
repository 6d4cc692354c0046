"""One-to-one chats from the `result.json` that Telegram Desktop exports."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from stagedoor.domain.conversation import Author, Kind, Message
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.fields import storable
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.text import at_line, decode

MAX_EXPORT_BYTES = 200_000_000

_FIELD = "result.json"
_KINDS: dict[str, Kind] = {"voice_message": "voice", "sticker": "sticker"}
_UNREADABLE = (AttributeError, KeyError, TypeError, ValueError, OverflowError, OSError)


@dataclass(frozen=True)
class ExportedChat:
    id: str
    """The fan's Telegram user id."""
    name: str
    """Empty for a deleted account."""
    messages: tuple[Message, ...]
    """Oldest first, under Telegram's own message ids. Media without a caption has no text."""


def read_telegram_export(content: bytes, zone: ZoneInfo) -> list[ExportedChat]:
    """The personal chats that hold a message. `zone` is the exporting computer's: old exports give local times."""
    chats = [_chat(chat, zone) for chat in _listed(_parse(content)) if chat.get("type") == "personal_chat"]
    if not any(chat.messages for chat in chats):
        message = Phrase("This export holds no personal chat with messages. Groups, channels and bots are not read.")
        raise InvalidInput.at(_FIELD, message)
    return [chat for chat in chats if chat.messages]


def _parse(content: bytes) -> Any:
    if content.lstrip()[:1] == b"<" or content.startswith(b"PK\x03\x04"):
        raise _not_an_export()
    text = decode(content, _FIELD, MAX_EXPORT_BYTES)
    if "\\x" in text:
        # Telegram writes control characters as \xNN, which is not JSON. An escaped backslash is passed over whole.
        text = re.sub(r"\\\\|\\x([0-9A-Fa-f]{2})", lambda found: f"\\u00{found[1]}" if found[1] else found[0], text)
    try:
        # The parser alone would hold the interpreter, and so every reply, until the end. A hook lets other threads run.
        return json.loads(text, strict=False, object_hook=lambda entry: entry)
    except json.JSONDecodeError as error:
        cause = Phrase("The export is damaged or unfinished ({cause}). Export it again.", cause=error.msg)
        raise at_line(_FIELD, error.lineno, cause) from None
    except (RecursionError, ValueError):
        raise _not_an_export() from None


def _not_an_export() -> InvalidInput:
    message = Phrase("This is not a Telegram export. In Telegram Desktop, export as JSON, then choose result.json.")
    return InvalidInput.at(_FIELD, message)


def _listed(export: Any) -> list[dict[str, Any]]:
    try:
        chats = [export] if "messages" in export else export["chats"]["list"]
    except (KeyError, TypeError):
        raise _not_an_export() from None
    if not isinstance(chats, list) or not all(isinstance(chat, dict) for chat in chats):
        raise _not_an_export()
    return chats


def _chat(chat: dict[str, Any], zone: ZoneInfo) -> ExportedChat:
    name = storable(str(chat.get("name") or "")).strip()
    try:
        fan_id, entries = int(chat["id"]), list(chat.get("messages") or ())
    except _UNREADABLE:
        raise InvalidInput.at(_FIELD, Phrase("The chat “{name}” has no id or no messages.", name=name)) from None
    messages: dict[str, Message] = {}
    previous = None
    for position, entry in enumerate(entries, 1):
        try:
            message = _message(entry, fan_id, name, zone, previous)
        except _UNREADABLE:
            cause = Phrase(
                "Message {position} of the chat “{name}” has no readable id, sender, date or text.",
                position=position,
                name=name or fan_id,
            )
            raise InvalidInput.at(_FIELD, cause) from None
        if message:
            messages[message.id], previous = message, message.sent_at
    ordered = sorted(messages.values(), key=lambda message: (message.sent_at, int(message.id)))
    return ExportedChat(str(fan_id), name, tuple(ordered))


def _message(
    entry: dict[str, Any], fan_id: int, name: str, zone: ZoneInfo, previous: datetime | None
) -> Message | None:
    # Telegram's other types, `service` and `unsupported`, never have a sender.
    if "from_id" not in entry and entry["type"] != "message":
        return None
    # Forwards and inline bots' results are somebody else's words: neither the creator's style nor the fan's life.
    if "forwarded_from" in entry or entry.get("via_bot"):
        return None
    author, text, kind = _author(entry, fan_id, name), _text(entry), _kind(entry)
    if author == "creator" and kind in ("sticker", "file"):
        # Only fans' messages have these kinds.
        kind = "photo" if entry.get("media_type") in ("animation", "video_file", "video_message") else "text"
    if kind == "text" and not text:
        return None
    return Message(str(int(entry["id"])), author, text, _sent_at(entry, zone, previous), kind)


def _author(entry: dict[str, Any], fan_id: int, name: str) -> Author:
    """There is no outgoing flag: a personal chat has the id of the other person."""
    sender = entry["from_id"]
    if isinstance(sender, str) and not sender.isdecimal():
        return "fan" if int(re.sub("^(user|chat|channel)", "", sender)) == fan_id else "creator"
    # Old exports give a bare number, which may carry the kind of peer above its 32 bits.
    is_fan = (int(sender) - fan_id) % 2**32 == 0
    return "fan" if is_fan or (name and entry.get("from") == name) else "creator"


def _text(entry: dict[str, Any]) -> str:
    text = entry.get("text") or ""
    parts = text if isinstance(text, list) else [text]
    return storable("".join(part["text"] if isinstance(part, dict) else part for part in parts)).strip()


def _kind(entry: dict[str, Any]) -> Kind:
    if entry.get("photo"):
        return "photo"
    if entry.get("file") or entry.get("media_type"):
        return _KINDS.get(entry.get("media_type", ""), "file")
    return "text"


def _sent_at(entry: dict[str, Any], zone: ZoneInfo, previous: datetime | None) -> datetime:
    if entry.get("date_unixtime"):
        return datetime.fromtimestamp(int(entry["date_unixtime"]), UTC)
    written = datetime.fromisoformat(entry["date"])
    local = written if written.tzinfo else written.replace(tzinfo=zone)
    # The hour that repeats when clocks go back: the order of the messages tells which of the two it is.
    if previous and local.astimezone(UTC) < previous:
        local = local.replace(fold=1)
    return local.astimezone(UTC)

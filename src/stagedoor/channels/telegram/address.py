"""Who a Telegram fan is, and how to reach them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

CHANNEL = "telegram"
BOT_CHAT_PREFIX = "tg-bot-"


def fan_id_of(chat_id: int, *, business: bool) -> str:
    """One person's chat with the creator and their chat with the bot share an id, and nothing else."""
    return f"tg-{chat_id}" if business else f"{BOT_CHAT_PREFIX}{chat_id}"


def fan_ids_of(user_id: int) -> tuple[str, str]:
    return fan_id_of(user_id, business=True), fan_id_of(user_id, business=False)


@dataclass(frozen=True)
class Address:
    """Stored as a fan's `address`."""

    chat_id: int
    connection_id: str | None = None
    """Set for a chat on the creator's own account. Without it, a message goes to the bot's chat."""
    can_read: bool = False
    blocked: bool = False


def address_of(stored: Mapping[str, Any]) -> Address:
    """A fan's record may also hold what another channel put there."""
    return Address(**{field.name: stored[field.name] for field in fields(Address) if field.name in stored})

"""What Telegram tells us, in our own words."""

from dataclasses import dataclass
from datetime import datetime

from stagedoor.domain.conversation import Kind, Language


@dataclass(frozen=True)
class Written:
    """A message in a private chat, in either direction."""

    chat_id: int
    connection_id: str | None
    message_id: int
    sender_id: int
    sent_at: datetime
    kind: Kind
    text: str
    name: str | None
    language: Language | None
    edited: bool
    automatic: bool
    """An away message, a greeting, a scheduled message or another bot's: nobody is at the keyboard."""
    voice_file: str | None
    reply_to: int | None


@dataclass(frozen=True)
class Deleted:
    chat_id: int
    connection_id: str
    message_ids: list[int]


@dataclass(frozen=True)
class Blocked:
    chat_id: int
    blocked: bool


@dataclass(frozen=True)
class Connection:
    id: str
    owner_id: int
    enabled: bool
    can_reply: bool
    can_read: bool


@dataclass(frozen=True)
class Pressed:
    query_id: str
    user_id: int
    data: str
    message_id: int | None


@dataclass(frozen=True)
class Checkout:
    """Someone is about to pay an invoice. Telegram waits ten seconds for a yes."""

    query_id: str
    user_id: int
    offer_id: str
    currency: str
    amount: int
    language: Language | None


@dataclass(frozen=True)
class Paid:
    user_id: int
    offer_id: str
    charge_id: str | None
    """For paid media, only the Stars statement gives it."""
    unlocked: bool
    """Telegram has shown the media itself, so there is nothing to deliver."""


@dataclass(frozen=True)
class Refunded:
    charge_id: str
    offer_id: str | None


@dataclass(frozen=True)
class StatementLine:
    key: str
    at: datetime
    event: Paid | Refunded | None


Event = Written | Deleted | Blocked | Connection | Pressed | Checkout | Paid | Refunded

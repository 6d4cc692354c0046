"""What every channel takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Author, Kind, Language
from stagedoor.domain.creator import Creator
from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.offers import Offer
from stagedoor.domain.phrase import Phrase


@dataclass(frozen=True)
class Incoming:
    """A message that a channel received."""

    creator_id: str
    fan_id: str
    channel: str
    id: str
    text: str
    author: Literal["fan", "creator"] = "fan"
    kind: Kind = "text"
    sent_at: datetime | None = None
    audio: bytes | None = None
    """A voice note. It is transcribed and not kept."""
    address: Mapping[str, Any] = field(default_factory=dict)
    """Merged into what the channel has stored about how to reach this fan."""
    name: str | None = None
    language: Language | None = None
    timezone: str | None = None
    needs_consent: bool = False
    """A new fan's messages stay on this machine until they agree to hosted models."""


@dataclass(frozen=True)
class Recipient:
    creator_id: str
    creator: Creator
    fan_id: str
    address: Mapping[str, Any]
    language: Language


@dataclass(frozen=True)
class Delivery:
    """One outgoing message. Its `id` is the same at every attempt."""

    id: str
    to: Recipient
    author: Author
    kind: Kind
    text: str
    offer: Offer | None = None
    """With status `offered` the item must stay locked. With `paid` or `sent` this message delivers it."""
    file: Path | None = None
    """The voice note or the item's file, locked or not."""
    media_url: str | None = None
    """Set only when the fan may have the media."""


class SendRefused(StagedoorError):
    """Trying again will not help."""


class SendPostponed(StagedoorError):
    """The message did not go, or the channel drops repeats, so it may be tried again."""

    def __init__(self, message: Phrase, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class SendUncertain(StagedoorError):
    """The message may or may not have reached the fan."""


class Channel(ABC):
    drops_repeats = True
    """Whether sending the same `Delivery` twice shows it once."""
    text_limit = 100_000
    """In UTF-16 units, as is the next."""
    caption_limit = 100_000

    @abstractmethod
    async def send(self, delivery: Delivery) -> str | None:
        """Give the channel's own id for the message, if it has one. Raises one of the three errors above."""

    def reply_window(self, address: Mapping[str, Any]) -> timedelta | None:
        """How long after the fan's last message the channel accepts a reply."""
        return None

    def carries(self, item: CatalogueItem, creator: Creator) -> bool:
        return True

    async def show_typing(self, to: Recipient, kind: Kind) -> None:
        return

    async def mark_read(self, to: Recipient, message_id: str) -> None:
        return

    async def close(self) -> None:
        return

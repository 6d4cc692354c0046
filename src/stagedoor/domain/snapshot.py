"""All that the engine is told about one conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal
from zoneinfo import ZoneInfo

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Flag, Intent, Language, Message
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase

INTENT_WINDOW = 10
THINKING_WINDOW = 15


@dataclass(frozen=True)
class FanProfile:
    name: str | None = None
    language: Language = "en"
    timezone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    tags: Sequence[str] = ()
    notes: str = ""
    """Written by the team."""
    facts: Sequence[str] = ()
    plan: str = ""
    message_count: int = 0
    spent: float = 0
    lifted_flags: frozenset[Flag] = frozenset()
    """Lifted while the message behind them is still in the window. A model would only raise them again."""


@dataclass(frozen=True)
class Request:
    """Why the engine runs."""

    trigger: Literal["message", "follow_up", "manual"] = "message"
    intent: Intent | None = None
    """Forced by an operator."""
    instruction: str = ""
    thinking: bool = True
    may_leave_on_read: bool = True


@dataclass(frozen=True)
class Allowance:
    """What a reply may carry, given what the fan already has, the sales limits and the channel."""

    items: Sequence[CatalogueItem] = ()
    no_offer: Phrase | None = None
    """Why `items` holds no paid item, if a limit is the reason."""
    no_unasked_offer: Phrase | None = None
    """Why a paid item may go only to a fan who asked for one."""
    offer_is_open: bool = False
    """The last reply made an offer that the fan has not bought. Silence may not be the answer then."""
    no_voice: Phrase | None = None
    """Why a voice script would go as text."""


@dataclass(frozen=True)
class Snapshot:
    creator: Creator
    fan: FanProfile
    messages: Sequence[Message]
    """The latest ones, oldest first, enough for both windows. The unanswered ones come last."""
    unanswered: Sequence[Message] = ()
    request: Request = Request()
    allowance: Allowance = Allowance()

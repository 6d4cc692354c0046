"""What belongs to one fan."""

from datetime import datetime
from typing import Any, Literal, cast

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Author, Fate, Flag, Intent, JobStatus, Kind, Language, Message, Mode
from stagedoor.domain.offers import HARDSHIP_PAUSE, Offer, OfferStatus
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import Takeover
from stagedoor.store.tables.base import NEVER_REUSE_KEYS, Base, CreatorKey, FanKey, PrimaryKey

Purpose = Literal["reply", "disclosure", "notice", "crisis", "farewell", "person", "purchase"]
"""Why a part is sent. `disclosure` is the AI notice; `farewell` confirms an opt-out."""


class FanRow(Base):
    __tablename__ = "fans"
    __table_args__ = (
        UniqueConstraint("creator_pk", "id"),
        Index(None, "creator_pk", "last_message_at"),
        NEVER_REUSE_KEYS,
    )

    pk: Mapped[PrimaryKey]
    creator_pk: Mapped[CreatorKey]
    id: Mapped[str]
    created_at: Mapped[datetime]
    channel: Mapped[str] = mapped_column(default="webhook")
    address: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """What the channel needs to reach the fan."""
    hosted_models_allowed: Mapped[bool] = mapped_column(default=True)

    name: Mapped[str | None]
    language: Mapped[Language | None]
    timezone: Mapped[str | None]
    tags: Mapped[list[str]] = mapped_column(default=list)
    notes: Mapped[str] = mapped_column(default="")
    plan: Mapped[str] = mapped_column(default="")
    own_cap: Mapped[float | None]

    auto_reply: Mapped[bool] = mapped_column(default=True)
    mode: Mapped[Mode | None]
    flags: Mapped[dict[str, str]] = mapped_column(default=dict)
    """When each flag was last raised."""
    attention: Mapped[Phrase | None]
    """Why a person should look."""
    takeover: Mapped[Takeover | None]
    takeover_until: Mapped[datetime | None]
    takeover_by: Mapped[str | None]
    paused_until: Mapped[datetime | None]
    just_resumed: Mapped[bool] = mapped_column(default=False)
    """The unanswered messages have waited out a suspension, and may not be left on read again."""
    follow_ups_unanswered: Mapped[int] = mapped_column(default=0)
    catch_up_job_pk: Mapped[int | None]
    """The job that an outage failed. Its messages are answered once the model is back."""
    noticed: Mapped[dict[str, str]] = mapped_column(default=dict)
    """When each kind of notice last went out."""

    message_count: Mapped[int] = mapped_column(default=0)
    """The fan's own messages."""
    last_wrote_at: Mapped[datetime | None]
    last_message_at: Mapped[datetime | None]
    """By anyone but the system."""
    memory_version: Mapped[int] = mapped_column(default=0)
    """Raised when past messages change, so that every process drops its search index."""

    reply_at: Mapped[datetime | None] = mapped_column(index=True)
    """When to ask again what happens next."""
    send_at: Mapped[datetime | None] = mapped_column(index=True)
    """When to look at the outbox again."""

    def flags_at(self, now: datetime) -> frozenset[Flag]:
        """The flags in force. `hardship` alone runs out by itself."""
        hardship = self.flags.get("hardship")
        expired = {"hardship"} if hardship and datetime.fromisoformat(hardship) + HARDSHIP_PAUSE <= now else set()
        return cast("frozenset[Flag]", frozenset(self.flags.keys() - expired))


class MessageRow(Base):
    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("fan_pk", "id"),
        Index(None, "fan_pk", "sent_at", "pk"),
        Index(None, "fan_pk", "fate"),
        Index(None, "fan_pk", "pk"),
        NEVER_REUSE_KEYS,
    )

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey]
    id: Mapped[str]
    author: Mapped[Author]
    kind: Mapped[Kind] = mapped_column(default="text")
    sent_at: Mapped[datetime] = mapped_column(index=True)
    written_by: Mapped[str | None]
    """The operator who wrote or approved it."""
    fate: Mapped[Fate | None]
    """Set on a fan's live messages."""
    waiting_since: Mapped[datetime | None]
    job_pk: Mapped[int | None]
    """The job that wrote or settled it."""
    offer_id: Mapped[str | None]
    voice_file: Mapped[str | None]
    reason: Mapped[Phrase | None]
    """Why a fan's message got no reply; for a `system` message, its translatable text."""
    text: Mapped[str]
    vector: Mapped[bytes | None] = mapped_column(deferred=True)

    def as_message(self) -> Message:
        return Message(self.id, self.author, self.text, self.sent_at, self.kind)


class OutboxRow(Base):
    """One part that has not reached the fan. It becomes a message when it does."""

    __tablename__ = "outbox"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey] = mapped_column(index=True)
    id: Mapped[str]
    purpose: Mapped[Purpose]
    author: Mapped[Author]
    kind: Mapped[Kind] = mapped_column(default="text")
    text: Mapped[str]
    written_by: Mapped[str | None]
    job_pk: Mapped[int | None]
    offer_id: Mapped[str | None]
    voice_file: Mapped[str | None]
    status: Mapped[Literal["pending", "sending", "cancelled", "failed", "unknown"]] = mapped_column(default="pending")
    error: Mapped[Phrase | None]
    attempts: Mapped[int] = mapped_column(default=0)
    queued_at: Mapped[datetime]
    first_tried_at: Mapped[datetime | None]
    due_at: Mapped[datetime]


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (Index(None, "fan_pk", "status"), NEVER_REUSE_KEYS)

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey]
    trigger: Mapped[Literal["message", "manual", "follow_up"]]
    status: Mapped[JobStatus]
    forced_intent: Mapped[Intent | None]
    instruction: Mapped[str] = mapped_column(default="")
    created_at: Mapped[datetime] = mapped_column(index=True)
    ended_at: Mapped[datetime | None]
    waited_seconds: Mapped[float | None]
    """From the oldest message that it answered to its end."""
    outcome: Mapped[Literal["reply", "draft", "leave_on_read", "pause", "hand_over", "no_answer"] | None]
    error_code: Mapped[str | None]
    reason: Mapped[Phrase | None]
    """Why it failed, was superseded or sent nothing."""
    intent: Mapped[dict[str, Any] | None]
    tokens: Mapped[int] = mapped_column(default=0)
    cost_usd: Mapped[float] = mapped_column(default=0)
    trace: Mapped[list[dict[str, Any]]] = mapped_column(default=list, deferred=True)


class DraftRow(Base):
    __tablename__ = "drafts"
    __table_args__ = (Index(None, "fan_pk", "status"), NEVER_REUSE_KEYS)

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey]
    job_pk: Mapped[int]
    status: Mapped[Literal["pending", "approved", "edited", "rejected", "replaced"]] = mapped_column(
        default="pending", index=True
    )
    kind: Mapped[Intent]
    messages: Mapped[list[str]]
    edited_messages: Mapped[list[str] | None]
    item_id: Mapped[str | None]
    unasked_offer: Mapped[bool]
    reason: Mapped[Phrase]
    """Why it was not simply sent."""
    created_at: Mapped[datetime]


class FollowUpRow(Base):
    __tablename__ = "follow_ups"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey] = mapped_column(index=True)
    at: Mapped[datetime]
    instruction: Mapped[str]
    thinking: Mapped[bool]
    origin: Mapped[Literal["suspension", "rule", "operator"]]
    named_time: Mapped[bool]
    fan_wrote_since: Mapped[bool] = mapped_column(default=False)


class OfferRow(Base):
    __tablename__ = "offers"

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey] = mapped_column(index=True)
    id: Mapped[str] = mapped_column(unique=True)
    token: Mapped[str] = mapped_column(unique=True)
    """Opens the item's file. It differs from `id`, which a checkout gets to see."""
    item: Mapped[dict[str, Any]]
    """A copy, so that the fan gets what was offered, at that price, whatever becomes of the catalogue."""
    status: Mapped[OfferStatus]
    unasked: Mapped[bool]
    offered_at: Mapped[datetime]
    paid_at: Mapped[datetime | None] = mapped_column(index=True)
    payment_id: Mapped[str | None]

    def as_offer(self) -> Offer:
        item = CatalogueItem.model_validate(self.item)
        return Offer(self.id, item, self.status, self.offered_at, self.paid_at, self.unasked)

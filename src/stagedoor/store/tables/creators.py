"""What belongs to a creator as a whole."""

from datetime import date, datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from stagedoor.domain.agents import AgentName
from stagedoor.domain.phrase import Phrase
from stagedoor.store.tables.base import NEVER_REUSE_KEYS, Base, CreatorKey, PrimaryKey

AlertCause = Literal["crisis", "minor", "handover", "attention", "outage", "budget", "channel"]


class CreatorRow(Base):
    __tablename__ = "creators"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    id: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int]
    updated_at: Mapped[datetime]
    updated_by: Mapped[str]
    secrets: Mapped[str]
    """Encrypted."""
    document: Mapped[dict[str, Any]]


class NoteVectorRow(Base):
    __tablename__ = "note_vectors"

    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)
    """Of the passage's text, so that only changed passages are embedded again."""
    vector: Mapped[bytes]


class UsageRow(Base):
    __tablename__ = "model_usage"

    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    """In the creator's zone."""
    tokens: Mapped[int]
    cost_usd: Mapped[float]


class OutageRow(Base):
    """Exists while one of a creator's models is out of service."""

    __tablename__ = "outages"

    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)
    agent: Mapped[AgentName]
    since: Mapped[datetime]
    probe_at: Mapped[datetime]


class AlertRow(Base):
    __tablename__ = "alerts"
    __table_args__ = (Index(None, "creator_pk", "cause"), NEVER_REUSE_KEYS)

    pk: Mapped[PrimaryKey]
    creator_pk: Mapped[CreatorKey]
    fan_pk: Mapped[int | None] = mapped_column(ForeignKey("fans.pk", ondelete="CASCADE"), index=True)
    cause: Mapped[AlertCause]
    message: Mapped[Phrase]
    raised_at: Mapped[datetime]
    send_at: Mapped[datetime | None] = mapped_column(index=True)
    seen_at: Mapped[datetime | None]

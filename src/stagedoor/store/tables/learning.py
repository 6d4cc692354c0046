"""What is learnt: facts about fans, questions dealt with, imports and what they propose."""

from datetime import date, datetime
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from stagedoor.domain.phrase import Phrase
from stagedoor.engine.agents.fact_findings import FactKind
from stagedoor.store.tables.base import NEVER_REUSE_KEYS, Base, CreatorKey, FanKey, PrimaryKey

__all__ = ["FactCursorRow", "FactKind", "FactRow", "ImportRow", "ImportStatus", "ProposalRow", "SettledQuestionRow"]

ImportStatus = Literal["running", "proposing", "done", "failed"]


class FactRow(Base):
    __tablename__ = "facts"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    fan_pk: Mapped[FanKey] = mapped_column(index=True)
    kind: Mapped[FactKind]
    topic: Mapped[str]
    """A newer fact of the same kind and topic replaces this one."""
    text: Mapped[str]
    day: Mapped[date | None]
    expires_at: Mapped[datetime | None] = mapped_column(index=True)
    message_pk: Mapped[int | None] = mapped_column(ForeignKey("messages.pk", ondelete="CASCADE"), index=True)
    """Its source. None for a fact that a person added."""
    said_at: Mapped[datetime]
    edited_by: Mapped[str | None]
    updated_at: Mapped[datetime]


class FactCursorRow(Base):
    """How far a conversation has been read for facts."""

    __tablename__ = "fact_cursors"

    fan_pk: Mapped[FanKey] = mapped_column(primary_key=True)
    message_pk: Mapped[int] = mapped_column(default=0)
    claimed_until: Mapped[datetime | None]
    """Set while a worker waits for a hosted model, so that no other pays for the same call."""


class SettledQuestionRow(Base):
    """A message that found no answer, and has since been given one or dismissed."""

    __tablename__ = "settled_questions"

    message_pk: Mapped[int] = mapped_column(ForeignKey("messages.pk", ondelete="CASCADE"), primary_key=True)


class ImportRow(Base):
    """The progress of an import of past chats. The export itself is never stored."""

    __tablename__ = "imports"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    creator_pk: Mapped[CreatorKey] = mapped_column(index=True)
    status: Mapped[ImportStatus] = mapped_column(default="running")
    chats: Mapped[int]
    total: Mapped[int]
    done: Mapped[int] = mapped_column(default=0)
    added: Mapped[int] = mapped_column(default=0)
    proposals: Mapped[int] = mapped_column(default=0)
    error: Mapped[Phrase | None]
    started_at: Mapped[datetime]
    alive_at: Mapped[datetime]


class ProposalRow(Base):
    __tablename__ = "proposals"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    creator_pk: Mapped[CreatorKey] = mapped_column(index=True)
    kind: Mapped[Literal["style", "saved_reply"]]
    text: Mapped[str]
    examples: Mapped[list[str]]
    """What a fan may write, for a saved reply."""
    evidence: Mapped[Phrase]
    status: Mapped[Literal["pending", "approved", "dismissed"]] = mapped_column(default="pending")
    """Those dealt with stay, so that the next import does not propose them again."""

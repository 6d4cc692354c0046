"""What a creator's Telegram bot has to remember."""

from datetime import date, datetime

from sqlalchemy.orm import Mapped, mapped_column

from stagedoor.domain.phrase import Phrase
from stagedoor.store.tables.base import Base, CreatorKey, FanKey


class TelegramBotRow(Base):
    __tablename__ = "telegram_bots"

    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)
    bot_id: Mapped[int]
    username: Mapped[str | None]
    problem: Mapped[Phrase | None]

    owner_id: Mapped[int | None]
    """The creator's own Telegram account, once they have linked it."""
    link_digest: Mapped[str | None]
    link_until: Mapped[datetime | None]
    digest_on: Mapped[date | None]
    """The last day, in the creator's zone, whose digest has gone."""

    connection_id: Mapped[str | None]
    """The owner's Business connection, while it is enabled."""
    can_reply: Mapped[bool] = mapped_column(default=False)
    can_read: Mapped[bool] = mapped_column(default=False)


class TelegramUpdateRow(Base):
    """An update that has been dealt with. It names no fan, so a repeat cannot bring an erased one back."""

    __tablename__ = "telegram_updates"

    bot_id: Mapped[int] = mapped_column(primary_key=True)
    update_id: Mapped[int] = mapped_column(primary_key=True)
    seen_at: Mapped[datetime] = mapped_column(index=True)


class TelegramTransactionRow(Base):
    """A line of the bot's Stars statement that has been checked against the offers."""

    __tablename__ = "telegram_transactions"

    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)
    bot_id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)


class TelegramCardRow(Base):
    """A draft as shown in the creator's own chat."""

    __tablename__ = "telegram_cards"

    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)
    draft_pk: Mapped[int] = mapped_column(primary_key=True)
    """No foreign key: the row outlives an erased draft, so that the fan's words can be taken off the card."""
    message_id: Mapped[int]
    prompt_id: Mapped[int | None]
    """The message that asked for the edited text."""


class TelegramConsentRow(Base):
    __tablename__ = "telegram_consents"

    fan_pk: Mapped[FanKey] = mapped_column(primary_key=True)
    asked_at: Mapped[datetime | None]
    agreed_at: Mapped[datetime | None]
    refused_at: Mapped[datetime | None]

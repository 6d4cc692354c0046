"""Asking for a person: the mark on a conversation, and alerts."""

from datetime import timedelta

from sqlalchemy import ColumnElement, select, true, update

from stagedoor.domain.conversation import LIFTED_BY_A_PERSON
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.tables import AlertRow, FanRow
from stagedoor.store.tables.creators import AlertCause

_NOT_AGAIN_FOR: dict[AlertCause, timedelta] = {
    "attention": timedelta(hours=3),
    "outage": timedelta(hours=1),
    "channel": timedelta(hours=6),
    "budget": timedelta(hours=20),
}


def ask_attention(chat: Chat, reason: Phrase, *, alert: bool = True) -> None:
    # The reason for which a flag stopped the chat must not be buried under a lesser one.
    if not (chat.fan.attention and chat.flags & LIFTED_BY_A_PERSON):
        chat.fan.attention = reason
    if alert:
        alert_creator(chat.tx, chat.creator.pk, "attention", Phrase("Conversations need attention in the inbox."))


def clear_attention(chat: Chat) -> None:
    """A person has dealt with the conversation."""
    chat.fan.attention = None
    mark_alerts_seen(chat)
    others = select(FanRow.pk).where(FanRow.creator_pk == chat.creator.pk, FanRow.attention.is_not(None))
    _mark_seen(chat, AlertRow.creator_pk == chat.creator.pk, AlertRow.cause == "attention", ~others.exists())


def mark_alerts_seen(chat: Chat, cause: AlertCause | None = None) -> None:
    _mark_seen(chat, AlertRow.fan_pk == chat.fan.pk, AlertRow.cause == cause if cause else true())


def _mark_seen(chat: Chat, *which: ColumnElement[bool]) -> None:
    unseen = update(AlertRow).where(*which, AlertRow.seen_at.is_(None))
    chat.session.execute(unseen.values(seen_at=chat.now, send_at=None))


def alert_about_fan(chat: Chat, cause: AlertCause, message: Phrase) -> None:
    """One alert for each cause, until someone has seen it. `message` must not quote the fan."""
    if not _has_unseen(chat, cause):
        _add(chat.tx, chat.creator.pk, chat.fan.pk, cause, message)


def alert_before_erasure(chat: Chat) -> None:
    """A fan's alerts are erased with them, so a crisis that nobody has seen leaves one that names nobody."""
    if _has_unseen(chat, "crisis"):
        message = Phrase("A fan who may be in crisis erased their conversation. You will be told if they write again.")
        _add(chat.tx, chat.creator.pk, None, "crisis", message)


def _has_unseen(chat: Chat, cause: AlertCause) -> bool:
    unseen = select(AlertRow.pk).where(
        AlertRow.fan_pk == chat.fan.pk, AlertRow.cause == cause, AlertRow.seen_at.is_(None)
    )
    return chat.session.scalar(unseen.limit(1)) is not None


def alert_creator(tx: Transaction, creator_pk: int, cause: AlertCause, message: Phrase) -> None:
    recent = select(AlertRow).where(
        AlertRow.creator_pk == creator_pk, AlertRow.cause == cause, AlertRow.raised_at > tx.now - _NOT_AGAIN_FOR[cause]
    )
    if not any(_covers(alert, message) for alert in tx.session.scalars(recent).all()):
        _add(tx, creator_pk, None, cause, message)


def _covers(recent: AlertRow, message: Phrase) -> bool:
    """Whether an alert of the same cause has told the creator all that this one would."""
    if recent.cause == "attention":
        return recent.seen_at is None
    return recent.cause != "channel" or recent.message.template == message.template


def _add(tx: Transaction, creator_pk: int, fan_pk: int | None, cause: AlertCause, message: Phrase) -> None:
    alert = AlertRow(
        creator_pk=creator_pk, fan_pk=fan_pk, cause=cause, message=message, raised_at=tx.now, send_at=tx.now
    )
    tx.session.add(alert)
    tx.topics |= {"alerts", f"creator:{creator_pk}"}

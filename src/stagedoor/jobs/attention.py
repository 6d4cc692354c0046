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
    is_new = chat.fan.attention is None
    # The reason for which a flag stopped the chat must not be buried under a lesser one.
    if not (chat.fan.attention and chat.flags & LIFTED_BY_A_PERSON):
        chat.fan.attention = reason
    if alert:
        message = Phrase("Conversations need attention in the inbox.")
        alert_creator(chat.tx, chat.creator.pk, "attention", message, again_once_seen=is_new)


def clear_attention(chat: Chat) -> None:
    """A person has dealt with the conversation."""
    mark_alerts_seen(chat)
    remove_mark(chat)


def remove_mark(chat: Chat) -> None:
    """Once people have dealt with every marked conversation, the next one is worth an alert."""
    chat.fan.attention = None
    others = select(FanRow.pk).where(FanRow.creator_pk == chat.creator.pk, FanRow.attention.is_not(None))
    told = AlertRow.creator_pk == chat.creator.pk, AlertRow.cause == "attention", AlertRow.send_at.is_(None)
    _mark_seen(chat, *told, ~others.exists())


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


def alert_creator(
    tx: Transaction, creator_pk: int, cause: AlertCause, message: Phrase, *, again_once_seen: bool = False
) -> None:
    query = select(AlertRow).where(
        AlertRow.creator_pk == creator_pk, AlertRow.cause == cause, AlertRow.raised_at > tx.now - _NOT_AGAIN_FOR[cause]
    )
    recent = [alert.message for alert in tx.session.scalars(query) if not (again_once_seen and alert.seen_at)]
    if cause == "channel":
        recent = [earlier for earlier in recent if _fault(earlier) == _fault(message)]
    if not recent:
        _add(tx, creator_pk, None, cause, message)


def _fault(message: Phrase) -> str:
    """What went wrong with a channel, without the details that change from one try to the next."""
    reason = message.values.get("reason")
    return (reason if isinstance(reason, Phrase) else message).template


def _add(tx: Transaction, creator_pk: int, fan_pk: int | None, cause: AlertCause, message: Phrase) -> None:
    alert = AlertRow(
        creator_pk=creator_pk, fan_pk=fan_pk, cause=cause, message=message, raised_at=tx.now, send_at=tx.now
    )
    tx.session.add(alert)
    tx.topics |= {"alerts", f"creator:{creator_pk}"}

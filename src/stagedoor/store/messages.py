"""Queries on one fan's messages."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select, tuple_
from sqlalchemy.orm import Session

from stagedoor.domain.conversation import Message
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.store.tables import MessageRow

_OF_FAN = select(MessageRow).where(MessageRow.fan_pk == bindparam("fan"))
_NEWEST_FIRST = (MessageRow.sent_at.desc(), MessageRow.pk.desc())
_BY_ID = _OF_FAN.where(MessageRow.id == bindparam("id"))
_WAITING = _OF_FAN.where(MessageRow.fate == "waiting").order_by(MessageRow.pk)
_WITHOUT_NOTICES = _OF_FAN.where(MessageRow.author != "notice").order_by(*_NEWEST_FIRST).limit(bindparam("limit"))
_SETTLED = _WITHOUT_NOTICES.where(MessageRow.fate.is_distinct_from("waiting")).with_only_columns(
    MessageRow.offer_id, MessageRow.id, MessageRow.author, MessageRow.text, MessageRow.sent_at, MessageRow.kind
)
_WRITING_TIMES = (
    select(MessageRow.sent_at)
    .where(MessageRow.fan_pk == bindparam("fan"), MessageRow.author == "fan")
    .order_by(*_NEWEST_FIRST)
    .limit(2_000)
)


def find_message(session: Session, fan_pk: int, message_id: str) -> MessageRow | None:
    return session.scalar(_BY_ID, {"fan": fan_pk, "id": message_id})


def waiting_messages(session: Session, fan_pk: int) -> Sequence[MessageRow]:
    return session.scalars(_WAITING, {"fan": fan_pk}).all()


def latest_without_notices(session: Session, fan_pk: int, limit: int) -> Sequence[MessageRow]:
    return session.scalars(_WITHOUT_NOTICES, {"fan": fan_pk, "limit": limit}).all()[::-1]


def latest_settled(session: Session, fan_pk: int, limit: int) -> list[tuple[Message, str | None]]:
    """Without notices, each with its offer's id. Every reply reads them, so they are not loaded as rows."""
    rows = session.execute(_SETTLED, {"fan": fan_pk, "limit": limit}).all()
    return [(Message(id_, author, text, at, kind), offer_id) for offer_id, id_, author, text, at, kind in rows[::-1]]


def writing_times(session: Session, fan_pk: int) -> Sequence[datetime]:
    """When the fan wrote their latest messages."""
    return session.scalars(_WRITING_TIMES, {"fan": fan_pk}).all()[::-1]


def page_of_messages(
    session: Session, fan_pk: int, limit: int, before: str | None = None, after: str | None = None
) -> Sequence[MessageRow]:
    """Oldest first. `after` follows the order of storing, so that a poller misses no message that came late."""
    query = _OF_FAN.limit(limit)
    if before is not None:
        cursor = _cursor(session, fan_pk, "before", before)
        query = query.where(tuple_(MessageRow.sent_at, MessageRow.pk) < (cursor.sent_at, cursor.pk))
    if after is not None:
        query = query.where(MessageRow.pk > _cursor(session, fan_pk, "after", after).pk)
        return session.scalars(query.order_by(MessageRow.pk), {"fan": fan_pk}).all()
    return session.scalars(query.order_by(*_NEWEST_FIRST), {"fan": fan_pk}).all()[::-1]


def _cursor(session: Session, fan_pk: int, field: str, message_id: str) -> MessageRow:
    if message := find_message(session, fan_pk, message_id):
        return message
    raise InvalidInput.at(field, Phrase("Give the id of one of this fan's messages."))

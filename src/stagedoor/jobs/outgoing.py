"""Puts parts in a conversation's outbox, and takes them out again. `outbox` sends them."""

from datetime import datetime, timedelta
from typing import Any, get_args

from sqlalchemy import bindparam, delete, select

from stagedoor.channels.splitting import split_text, utf16_length
from stagedoor.domain.conversation import Author, Kind, Language
from stagedoor.jobs.records import new_id, reopen
from stagedoor.jobs.transaction import Chat
from stagedoor.safety.notices import NoticeKind, notice
from stagedoor.store.tables import MessageRow, OfferRow, OutboxRow
from stagedoor.store.tables.conversations import Purpose

_UNSENT = (
    select(OutboxRow)
    .where(OutboxRow.fan_pk == bindparam("fan"), (OutboxRow.status == "pending") | (OutboxRow.status == "sending"))
    .order_by(OutboxRow.pk)
)


def unsent_parts(chat: Chat) -> list[OutboxRow]:
    return list(chat.session.scalars(_UNSENT, {"fan": chat.fan.pk}))


def queue_text(chat: Chat, purpose: Purpose, author: Author, text: str, **fields: Any) -> list[OutboxRow]:
    return [_queue(chat, purpose, author, piece, **fields) for piece in split_text(text, chat.channel.text_limit)]


def queue_media(chat: Chat, purpose: Purpose, author: Author, kind: Kind, text: str, **fields: Any) -> None:
    """A text too long for a caption goes ahead of the media, but for a voice script, which the fan hears anyway."""
    if kind != "voice" and utf16_length(text) > chat.channel.caption_limit:
        *ahead, text = split_text(text, chat.channel.caption_limit)
        queue_text(chat, purpose, author, "\n".join(ahead), job_pk=fields.get("job_pk"))
    _queue(chat, purpose, author, text, kind=kind, **fields)


def queue_notice(
    chat: Chat, kind: NoticeKind, purpose: Purpose = "notice", not_within: timedelta | None = None, **values: str
) -> list[OutboxRow]:
    if not_within and not is_time_for(chat, kind, not_within):
        return []
    return queue_text(chat, purpose, "notice", notice(kind, chat.document, chat.language, **values))


def is_time_for(chat: Chat, name: str, gap: timedelta) -> bool:
    """True once in each `gap`, for one name."""
    last = last_noticed(chat, name)
    if last and chat.now - last < gap:
        return False
    mark_noticed(chat, name)
    return True


def last_noticed(chat: Chat, name: str) -> datetime | None:
    last = chat.fan.noticed.get(name)
    return datetime.fromisoformat(last) if last else None


def mark_noticed(chat: Chat, name: str) -> None:
    chat.fan.noticed = chat.fan.noticed | {name: chat.now.isoformat()}


def forget_noticed(chat: Chat, prefix: str) -> None:
    chat.fan.noticed = {name: at for name, at in chat.fan.noticed.items() if not name.startswith(prefix)}


def cancel_parts(chat: Chat, purposes: tuple[Purpose, ...]) -> None:
    """A part on its way cannot be called back, but it will not be tried again."""
    parts = [part for part in unsent_parts(chat) if part.purpose in purposes]
    under_way = {part.job_pk for part in parts if part.status == "sending"}
    for part in parts:
        if part.status == "sending":
            part.status = "cancelled"
        else:
            discard(chat, part)
    for job_pk in {part.job_pk for part in parts} - under_way:
        if job_pk is not None:
            reopen(chat, job_pk)


def withdraw_notices(chat: Chat, *kinds: NoticeKind) -> bool:
    """For those that stopped being true while the stop switch or the channel held them up. False if none waited."""
    held = [part for part in unsent_parts(chat) if (part.purpose, part.status) == ("notice", "pending")]
    if not held:
        return False
    texts = [notice(kind, chat.document, language) for kind in kinds for language in get_args(Language)]
    untrue = [part for part in held if any(part.text in text for text in texts)]
    for part in untrue:
        discard(chat, part)
    return bool(untrue)


def discard(chat: Chat, part: OutboxRow) -> None:
    withdraw_offer(chat, part)
    chat.session.delete(part)


def withdraw_offer(chat: Chat, part: OutboxRow) -> None:
    """An item that never reached the fan must not count as theirs."""
    if part.offer_id and part.purpose == "reply":
        shown = select(MessageRow.pk).where(MessageRow.fan_pk == chat.fan.pk, MessageRow.offer_id == part.offer_id)
        unseen = OfferRow.id == part.offer_id, OfferRow.status.in_(("sent", "offered")), ~shown.exists()
        chat.session.execute(delete(OfferRow).where(*unseen))


def _queue(chat: Chat, purpose: Purpose, author: Author, text: str, **fields: Any) -> OutboxRow:
    part = OutboxRow(
        fan_pk=chat.fan.pk,
        id=new_id(),
        purpose=purpose,
        author=author,
        text=text,
        status="pending",
        attempts=0,
        queued_at=chat.now,
        due_at=chat.now,
        **fields,
    )
    chat.session.add(part)
    chat.wake("send")
    return part

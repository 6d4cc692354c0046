"""Sends a conversation's parts, one at a time and in order. Each attempt is recorded before it is made."""

import logging
from collections.abc import Awaitable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import bindparam, select

from stagedoor.channels.base import Channel, Delivery, Recipient, SendPostponed, SendRefused, SendUncertain
from stagedoor.domain.conversation import Kind
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import ask_attention
from stagedoor.jobs.deliveries import delivery_of
from stagedoor.jobs.outgoing import discard, last_noticed, mark_noticed, queue_notice, withdraw_offer
from stagedoor.jobs.records import add_message, add_note, messages_of_job, reopen, resettle
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import account_of
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.messages import find_message
from stagedoor.store.tables import MessageRow, OutboxRow

log = logging.getLogger(__name__)

NOTICE_LASTS = timedelta(hours=3)
GIVE_UP_AFTER = timedelta(days=1)
_LONGEST_BACKOFF_SECONDS = 600
_READING_SECONDS = (0.8, 4.0)
_CHARACTERS_READ_PER_SECOND = 40
_UNCERTAIN_NOTICE_ATTEMPTS = 3
_FIRST = {"crisis": 0, "disclosure": 1}
_OPEN = (
    select(OutboxRow)
    .where(OutboxRow.fan_pk == bindparam("fan"), OutboxRow.status != "failed", OutboxRow.status != "unknown")
    .order_by(OutboxRow.pk)
)

Result = str | None | SendRefused | SendPostponed | SendUncertain
"""The channel's id for a message that went, or why it did not."""


@dataclass(frozen=True)
class _Attempt:
    part_pk: int
    channel: Channel
    delivery: Delivery
    at: datetime


@dataclass(frozen=True)
class _ReadingPause:
    seconds: float
    channel: Channel
    to: Recipient
    kind: Kind


SendingStep = _Attempt | _ReadingPause | None


async def send_parts(runtime: Runtime, fan_pk: int) -> None:
    await send_from(await runtime.write(partial(_next, fan_pk, None, None)), runtime, fan_pk)


async def send_from(step: SendingStep, runtime: Runtime, fan_pk: int) -> None:
    while step:
        if isinstance(step, _Attempt):
            step = await runtime.write(partial(_next, fan_pk, step, await _send(step)))
        else:
            await courtesy(step.channel.show_typing(step.to, step.kind))
            await runtime.clock.sleep(step.seconds)
            step = await runtime.write(partial(_next, fan_pk, None, None))


async def courtesy(signal: Awaitable[None]) -> None:
    """A typing signal or a read mark is never worth failing a job for."""
    try:
        await signal
    except Exception as error:
        log.info("A channel refused a signal: %s", type(error).__name__)


async def _send(attempt: _Attempt) -> Result:
    try:
        return await attempt.channel.send(attempt.delivery)
    except (SendRefused, SendPostponed, SendUncertain) as error:
        return error
    except Exception as error:
        log.exception("A channel failed in an unforeseen way")
        return SendUncertain(Phrase("The channel failed ({cause}).", cause=type(error).__name__))


def _next(fan_pk: int, last: _Attempt | None, result: Result, tx: Transaction) -> SendingStep:
    chat = tx.chat_by_pk(fan_pk)
    if chat is None:
        return None
    chat.reschedule = False
    return claim_next_part(chat, last, result)


def claim_next_part(chat: Chat, last: _Attempt | None = None, result: Result = None) -> SendingStep:
    """Record the last attempt and claim the next part. Only for work that holds this fan's turn."""
    parts = _open_parts(chat)
    pause = _record(chat, last, result) if last else 0
    if last:
        # Asking again would write twice, so it is kept for a failure, which can change any part.
        parts = _open_parts(chat) if isinstance(result, Exception) else [p for p in parts if p.pk != last.part_pk]
    part = _first_part(chat, parts)
    chat.tx.wakes.discard(("send", chat.fan.pk))
    chat.tx.topics.discard(f"work:{chat.fan.pk}")
    if part is None:
        chat.fan.send_at = None
        return None
    chat.recheck_later("send")
    if chat.stopped:
        return None
    if part.due_at > chat.now:
        chat.fan.send_at = part.due_at
        return None
    if pause and part.purpose == "reply":
        return _ReadingPause(pause, chat.channel, chat.recipient, part.kind)
    part.status, part.attempts, part.first_tried_at = "sending", part.attempts + 1, part.first_tried_at or chat.now
    chat.session.flush()  # A notice that was queued just now has no key yet.
    return _Attempt(part.pk, chat.channel, delivery_of(chat, part), chat.now)


def _open_parts(chat: Chat) -> list[OutboxRow]:
    return list(chat.session.scalars(_OPEN, {"fan": chat.fan.pk}))


def _first_part(chat: Chat, parts: list[OutboxRow]) -> OutboxRow | None:
    while part := min(parts, key=lambda part: _FIRST.get(part.purpose, 2), default=None):
        if part.status != "pending":
            # A conversation has one sender at a time, so the one that claimed this has died.
            _failed(chat, part, SendUncertain(Phrase("The server stopped while it was being sent.")))
            part.due_at = chat.now
        elif "opt_out" in chat.flags and part.purpose not in ("farewell", "crisis", "purchase"):
            discard(chat, part)
        elif not chat.stopped and (objection := _why_no_longer_offered(chat, part)):
            _report(chat, Phrase("A message could not be sent. {reason}", reason=objection))
            _abandon_replies(chat, part.job_pk, objection)
        elif part.author == "ai" and not chat.stopped and (kind := _disclosure_due(chat)):
            return queue_notice(chat, "ai_first" if kind == "first" else "ai_reminder", "disclosure")[0]
        else:
            return part
        parts = _open_parts(chat)
    return None


def _why_no_longer_offered(chat: Chat, part: OutboxRow) -> Phrase | None:
    """An offer may have waited here while night fell or the fan lowered their cap."""
    if (part.kind, part.purpose) != ("paid", "reply"):
        return None
    account = account_of(chat)
    offer = next((offer for offer in account.offers if offer.id == part.offer_id), None)
    if offer is None:
        return None
    return account.why_not(offer.item) or (account.why_not_at_this_hour() if offer.unasked else None)


def _disclosure_due(chat: Chat) -> str | None:
    """A fan who changes language is told again, since they may not have understood the first time."""
    last = last_noticed(chat, f"ai:{chat.language}")
    if last is None:
        return "first"
    return "reminder" if chat.now - last >= NOTICE_LASTS else None


def _record(chat: Chat, attempt: _Attempt, result: Result) -> float:
    """Give the seconds to leave the fan for reading."""
    part = chat.session.get(OutboxRow, attempt.part_pk)
    if part is None:
        return 0
    if isinstance(result, Exception):
        _failed(chat, part, result)
        return 0
    message_id = result or part.id
    # The channel's echo may have been stored before the send returned.
    if result is None or find_message(chat.session, chat.fan.pk, message_id) is None:
        kept = ("author", "kind", "text", "written_by", "job_pk", "offer_id", "voice_file")
        add_message(chat, MessageRow(id=message_id, sent_at=attempt.at, **{name: getattr(part, name) for name in kept}))
    chat.session.delete(part)
    if part.purpose == "disclosure":
        mark_noticed(chat, f"ai:{attempt.delivery.to.language}")
    if part.purpose != "reply" or not chat.document.autoreply.typing:
        return 0
    return min(max(len(part.text) / _CHARACTERS_READ_PER_SECOND, _READING_SECONDS[0]), _READING_SECONDS[1])


def _failed(chat: Chat, part: OutboxRow, error: SendRefused | SendPostponed | SendUncertain) -> None:
    part.error = error.message
    uncertain = isinstance(error, SendUncertain)
    if part.status == "cancelled":
        chat.reschedule = True
        discard(chat, part)
        if part.job_pk is not None and chat.fan.takeover is None:
            reopen(chat, part.job_pk)
    elif uncertain and not chat.channel.drops_repeats and not _may_repeat(part):
        part.status, part.due_at = "unknown", chat.now  # Its echo is awaited from now.
        _report(
            chat,
            Phrase("A message may not have reached the fan, and was not sent again. {reason}", reason=error.message),
        )
        if part.purpose == "disclosure":
            _abandon_replies(chat, None, error.message)
    elif isinstance(error, SendRefused) or chat.now - (part.first_tried_at or chat.now) >= GIVE_UP_AFTER:
        part.status = "failed"
        withdraw_offer(chat, part)
        _report(chat, Phrase("A message could not be sent. {reason}", reason=error.message))
        if part.purpose in ("reply", "disclosure"):
            _abandon_replies(chat, part.job_pk, error.message)
    else:
        asked = error.retry_after if isinstance(error, SendPostponed) else None
        seconds = min(2 ** min(part.attempts - 1, 10), _LONGEST_BACKOFF_SECONDS) if asked is None else max(asked, 1)
        part.status, part.due_at = "pending", chat.now + timedelta(seconds=min(seconds, GIVE_UP_AFTER.total_seconds()))


def _may_repeat(part: OutboxRow) -> bool:
    return part.author == "notice" and part.purpose != "purchase" and part.attempts < _UNCERTAIN_NOTICE_ATTEMPTS


def _report(chat: Chat, problem: Phrase) -> None:
    add_note(chat, problem)
    ask_attention(chat, problem)


def _abandon_replies(chat: Chat, job_pk: int | None, cause: Phrase) -> None:
    """Drop the rest of one reply; with no job, drop every reply, since no notice means no AI message."""
    rest = select(OutboxRow).where(
        OutboxRow.fan_pk == chat.fan.pk, OutboxRow.purpose == "reply", OutboxRow.status == "pending"
    )
    parts = [part for part in chat.session.scalars(rest) if job_pk in (None, part.job_pk)]
    for part in parts:
        discard(chat, part)
    for pk in {job_pk, *(part.job_pk for part in parts)}:
        if pk is not None and all(message.author == "fan" for message in messages_of_job(chat, pk)):
            resettle(chat, pk, "flagged", Phrase("A message could not be sent. {reason}", reason=cause))

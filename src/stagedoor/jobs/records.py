"""Writes to a conversation's history: messages, system notes, and what became of each fan message."""

import secrets
from collections.abc import Iterable

from sqlalchemy import select

from stagedoor.domain.conversation import Fate
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.transaction import Chat
from stagedoor.language.translations import translate
from stagedoor.store.messages import waiting_messages
from stagedoor.store.tables import MessageRow


def new_id(prefix: str = "msg") -> str:
    return f"{prefix}_{secrets.token_hex(12)}"


def add_message(chat: Chat, message: MessageRow) -> MessageRow:
    fan = chat.fan
    message.fan_pk = fan.pk
    chat.session.add(message)
    if message.author != "system":
        fan.last_message_at = max(message.sent_at, fan.last_message_at or message.sent_at)
    if message.author == "fan":
        fan.message_count += 1
        fan.last_wrote_at = max(message.sent_at, fan.last_wrote_at or message.sent_at)
    return message


def add_note(chat: Chat, note: Phrase) -> None:
    """Record a decision as a `system` message."""
    text = translate(note, chat.document.language)
    add_message(chat, MessageRow(id=new_id(), author="system", text=text, reason=note, sent_at=chat.now))


def settle(messages: Iterable[MessageRow], fate: Fate, reason: Phrase | None = None, job_pk: int | None = None) -> None:
    for message in messages:
        message.fate, message.reason, message.job_pk, message.waiting_since = fate, reason, job_pk, None


def settle_waiting(chat: Chat, fate: Fate, reason: Phrase | None = None) -> None:
    settle(waiting_messages(chat.session, chat.fan.pk), fate, reason)


def messages_of_job(chat: Chat, job_pk: int) -> list[MessageRow]:
    """Both the fan's messages that the job settled and those of its own that were delivered."""
    query = select(MessageRow).where(MessageRow.fan_pk == chat.fan.pk, MessageRow.job_pk == job_pk)
    return list(chat.session.scalars(query))


def resettle(chat: Chat, job_pk: int, fate: Fate, reason: Phrase | None = None) -> None:
    settle((m for m in messages_of_job(chat, job_pk) if m.author == "fan"), fate, reason, job_pk)


def reopen(chat: Chat, job_pk: int) -> None:
    """Make a job's messages wait for an answer again, unless some of its reply has reached the fan."""
    messages = messages_of_job(chat, job_pk)
    if all(message.author == "fan" for message in messages):
        settle(messages, "waiting")
        for message in messages:
            message.waiting_since = chat.now

"""Erases what is older than a creator's retention period."""

from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import ColumnElement, delete, func, or_, select

from stagedoor.jobs.control import active_jobs
from stagedoor.jobs.fact_book import describe
from stagedoor.jobs.quotations import remove_from_traces
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.scrubbing import ask_for_rewrite
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import DraftRow, FanRow, JobRow, MessageRow, OutboxRow
from stagedoor.store.tables.learning import FactRow


async def apply_retention(runtime: Runtime) -> None:
    for creator in await runtime.read(lambda tx: runtime.creators.all(tx.session)):
        if days := creator.document.safety.retention_days:
            cutoff = runtime.clock.now() - timedelta(days=days)
            fan_pks = await runtime.read(partial(_fans_with_old_text, creator, cutoff))
            for fan_pk in fan_pks:
                await runtime.write(partial(_expire, fan_pk, cutoff))
            if fan_pks:
                await runtime.write(ask_for_rewrite)


def _older_than(cutoff: datetime) -> tuple[ColumnElement[bool], ...]:
    """A message that came late under an old date gets its answer first."""
    return MessageRow.sent_at < cutoff, func.coalesce(MessageRow.waiting_since, MessageRow.sent_at) < cutoff


def _fans_with_old_text(creator: StoredCreator, cutoff: datetime, tx: Transaction) -> list[int]:
    messages = select(MessageRow.pk).where(MessageRow.fan_pk == FanRow.pk, *_older_than(cutoff))
    jobs = select(JobRow.pk).where(JobRow.fan_pk == FanRow.pk, JobRow.ended_at < cutoff)
    query = select(FanRow.pk).where(FanRow.creator_pk == creator.pk, or_(messages.exists(), jobs.exists()))
    return list(tx.session.scalars(query))


def _expire(fan_pk: int, cutoff: datetime, tx: Transaction) -> None:
    """Flags and purchases stay: an opt-out must outlive the messages, and so must what a fan owns."""
    chat = tx.chat_by_pk(fan_pk)
    if chat is None:
        return
    old = MessageRow.fan_pk == fan_pk, *_older_than(cutoff)
    facts = tx.session.scalars(select(FactRow).join(MessageRow, MessageRow.pk == FactRow.message_pk).where(*old)).all()
    expired = [*tx.session.scalars(select(MessageRow.text).where(*old)), *map(describe, facts)]
    for statement in (
        delete(MessageRow).where(*old),
        delete(JobRow).where(JobRow.fan_pk == fan_pk, JobRow.ended_at < cutoff),
        delete(DraftRow).where(DraftRow.fan_pk == fan_pk, DraftRow.created_at < cutoff),
        delete(OutboxRow).where(OutboxRow.fan_pk == fan_pk, OutboxRow.first_tried_at < cutoff),
    ):
        tx.session.execute(statement)
    remove_from_traces(chat, expired)
    chat.fan.memory_version += 1
    if chat.fan.last_message_at is None or chat.fan.last_message_at < cutoff:
        chat.fan.plan = ""
    _delete_unused_voice(chat)


def _delete_unused_voice(chat: Chat) -> None:
    if active_jobs(chat):
        return  # Its voice note may be on disk and not yet in a row.
    used = {
        name
        for table in (MessageRow, OutboxRow)
        for name in chat.session.scalars(select(table.voice_file).where(table.fan_pk == chat.fan.pk).distinct())
    }
    for file in chat.tx.runtime.media.fan_files(chat.fan.pk):
        if file.name not in used:
            file.unlink(missing_ok=True)

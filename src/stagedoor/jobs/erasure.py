"""Erases a fan on request, and old messages when their time has come."""

import asyncio
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import ColumnElement, bindparam, delete, func, or_, select

from stagedoor.domain.conversation import LIFTED_BY_A_PERSON, Flag
from stagedoor.jobs.attention import alert_before_erasure
from stagedoor.jobs.control import active_jobs
from stagedoor.jobs.fact_book import describe
from stagedoor.jobs.quotations import remove_from_traces
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.scrubbing import ask_for_rewrite, scrub
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.wording import words
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import DraftRow, FanRow, JobRow, MessageRow, OutboxRow, SettingRow
from stagedoor.store.tables.learning import FactRow, ProposalRow

BY_THE_FAN = "fan"

_MARKS = select(SettingRow).where(or_(*(SettingRow.name == bindparam(flag) for flag in sorted(LIFTED_BY_A_PERSON))))


async def erase(runtime: Runtime, creator_id: str, fan_id: str, *, by: str, missing_ok: bool = False) -> None:
    """Every table cascades from the fan's row, and a running job can write only under that row."""

    def run(tx: Transaction) -> int | None:
        chat = tx.find_chat(creator_id, fan_id) if missing_ok else tx.chat(creator_id, fan_id)
        if chat is None:
            return None
        chat.reschedule = False
        tx.topics.add(f"work:{chat.fan.pk}")
        tx.audit(by, "erase_fan", creator_id)
        # Before the commit: were the process to die after it, nothing would point to these files any more.
        runtime.media.erase_fan(chat.fan.pk)
        if by == BY_THE_FAN:
            alert_before_erasure(chat)
            for flag in LIFTED_BY_A_PERSON & chat.flags:
                tx.session.merge(SettingRow(name=_mark(chat, flag), value=""))
        _leave_proposals(chat)
        tx.session.delete(chat.fan)
        ask_for_rewrite(tx)
        return chat.fan.pk

    if (fan_pk := await runtime.write(run)) is not None:
        runtime.memory.forget(fan_pk)
        await asyncio.to_thread(runtime.media.erase_fan, fan_pk)
        runtime.needs_scrub = True
        await scrub(runtime)


def _leave_proposals(chat: Chat) -> None:
    """A proposed saved reply quotes fans' questions, less some of their words, and does not say whose."""
    pending = select(ProposalRow).where(
        ProposalRow.creator_pk == chat.creator.pk, ProposalRow.kind == "saved_reply", ProposalRow.status == "pending"
    )
    if not (proposals := chat.session.scalars(pending).all()):
        return
    written = select(MessageRow.text).where(MessageRow.fan_pk == chat.fan.pk, MessageRow.author == "fan")
    said = [set(words(text)) for text in chat.session.scalars(written)]
    for proposal in proposals:
        proposal.examples = [text for text in proposal.examples if not any(map(set(words(text)).issubset, said))]
        if not proposal.examples:
            chat.session.delete(proposal)


def flags_before_erasure(chat: Chat) -> set[Flag]:
    """Those that only a person may lift, of a fan who had themselves erased. Told only once."""
    flags = {_mark(chat, flag): flag for flag in LIFTED_BY_A_PERSON}
    with chat.session.no_autoflush:
        marks = chat.session.scalars(_MARKS, {flag: name for name, flag in flags.items()}).all()
    for mark in marks:
        chat.session.delete(mark)
    return {flags[mark.name] for mark in marks}


def _mark(chat: Chat, flag: Flag) -> str:
    return f"{flag}:" + chat.tx.runtime.vault.derive(f"{flag}/{chat.creator.pk}/{chat.fan.id}").hex()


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

"""Erases a fan on request."""

import asyncio

from sqlalchemy import bindparam, or_, select

from stagedoor.domain.conversation import LIFTED_BY_A_PERSON, Flag
from stagedoor.jobs.attention import alert_before_erasure
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.scrubbing import ask_for_rewrite, scrub
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.wording import words
from stagedoor.store.tables import MessageRow, SettingRow
from stagedoor.store.tables.learning import ProposalRow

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

"""Reads quiet conversations for facts, away from the reply's path.

Each fan has a cursor, which moves in the transaction that stores the facts. So a restart loses nothing, and when two
workers read the same messages only the first one's findings count.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakKeyDictionary
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, func, or_, select

from stagedoor.domain.conversation import STOPPING_FLAGS, Message
from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.engine.agents.facts import Excerpt, KnownFact, draw_by_rules, draw_facts
from stagedoor.engine.agents.panel import Panel
from stagedoor.engine.tracing import Trace
from stagedoor.jobs.budget import record_usage, why_builtin
from stagedoor.jobs.fact_book import current_facts, describe, record
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.creators import StoredCreator
from stagedoor.store.fact_cursors import claim_cursor, move_cursor
from stagedoor.store.tables import CreatorRow, FanRow, JobRow, MessageRow
from stagedoor.store.tables.learning import FactCursorRow, FactRow

log = logging.getLogger(__name__)

QUIET_FOR = timedelta(seconds=5)
_SWEEP_EVERY = timedelta(seconds=30)
"""Between two looks at every fan, only those with a recent message are looked at, which an index makes cheap."""
_CLAIM_FOR = timedelta(minutes=5)
_FANS_A_PASS = 50
_FANS_AT_ONCE = 4
_MESSAGES_BY_RULES = 1_000
_MESSAGES_BY_MODEL = 40

_NOW = bindparam("now", type_=FanRow.created_at.type)
_READ_TO = func.coalesce(FactCursorRow.message_pk, 0)
_DUE = (
    select(FanRow.pk, _READ_TO)
    .outerjoin(FactCursorRow)
    .where(
        select(MessageRow.pk)
        .where(MessageRow.fan_pk == FanRow.pk, MessageRow.author == "fan", MessageRow.pk > _READ_TO)
        .exists(),
        # Imported history may be dated in the future.
        or_(FanRow.last_message_at <= bindparam("quiet_since"), FanRow.last_message_at > _NOW),
        or_(FactCursorRow.claimed_until.is_(None), FactCursorRow.claimed_until < _NOW),
        # The job may yet raise a flag.
        ~select(JobRow.pk).where(JobRow.fan_pk == FanRow.pk, JobRow.status == "running").exists(),
    )
    .order_by(FanRow.last_message_at.desc())
    .limit(_FANS_A_PASS)
)
_RECENTLY_DUE = _DUE.where(FanRow.creator_pk.in_(select(CreatorRow.pk)), FanRow.last_message_at > bindparam("since"))
_UNREAD = (
    select(MessageRow)
    .where(MessageRow.fan_pk == bindparam("fan"), MessageRow.pk > bindparam("after"))
    .where((MessageRow.author == "fan") | (MessageRow.author == "ai"))
    .order_by(MessageRow.pk)
    .limit(_MESSAGES_BY_RULES)
)

_next_sweep: WeakKeyDictionary[Runtime, datetime] = WeakKeyDictionary()


@dataclass(frozen=True)
class _Batch:
    fan_pk: int
    creator: StoredCreator
    zone: ZoneInfo
    start: int
    end: int
    """The cursor before and after."""
    is_all: bool
    for_rules: Sequence[Message] = ()
    for_model: Excerpt | None = None


def facts_for_prompt(chat: Chat) -> list[str]:
    return [describe(fact) for fact in current_facts(chat)]


async def learn_facts(runtime: Runtime) -> None:
    now = runtime.clock.now()
    sweep = now >= _next_sweep.get(runtime, now)
    times = {"now": now, "quiet_since": now - QUIET_FOR, "since": now - 2 * _SWEEP_EVERY}
    due = await runtime.read(lambda tx: tx.session.execute(_DUE if sweep else _RECENTLY_DUE, times).all())
    turns = asyncio.Semaphore(_FANS_AT_ONCE)

    async def in_turn(fan_pk: int, start: int) -> bool:
        async with turns:
            try:
                return await _learn(runtime, fan_pk, start)
            except Exception:
                log.exception("Facts for fan %s could not be drawn", fan_pk)
                return False

    more = await asyncio.gather(*(in_turn(*fan) for fan in due))
    if any(more) or len(due) == _FANS_A_PASS:
        _next_sweep.pop(runtime, None)
    elif sweep:
        _next_sweep[runtime] = now + _SWEEP_EVERY
        await _drop_past_events(runtime)


async def _learn(runtime: Runtime, fan_pk: int, start: int) -> bool:
    """Whether this fan has more to read."""
    batch = await runtime.read(partial(_next_batch, fan_pk, start))
    if batch and batch.for_model and not await runtime.write(partial(_claim, batch)):
        batch = replace(batch, for_rules=[*batch.for_rules, *batch.for_model.messages], for_model=None)
    if batch is None:
        return False
    keep_sensitive = batch.creator.document.safety.keep_sensitive_facts
    findings = await draw_by_rules(Excerpt(batch.for_rules, batch.zone), keep_sensitive=keep_sensitive)
    trace = Trace(runtime.clock)
    if batch.for_model:
        # A line of its own, so that these calls never take the place of a reply's.
        findings += await draw_facts(
            Panel(batch.creator.effective, trace, f"{batch.creator.id}/facts"), batch.for_model
        )
    await runtime.write(partial(_store, batch, findings, trace))
    return not batch.is_all


def _next_batch(fan_pk: int, start: int, tx: Transaction) -> _Batch | None:
    chat = tx.chat_by_pk(fan_pk)
    if chat is None:
        return None
    rows = tx.session.scalars(_UNREAD, {"fan": fan_pk, "after": start}).all()
    is_all = len(rows) < _MESSAGES_BY_RULES
    live = [row for row in rows if not _is_imported(row) and row.text.strip()] if _may_use_model(chat) else []
    if len(live) > _MESSAGES_BY_MODEL:
        live, is_all = live[:_MESSAGES_BY_MODEL], False
        rows = [row for row in rows if row.pk <= live[-1].pk]
    end = rows[-1].pk if rows else start
    batch = _Batch(fan_pk, chat.creator, chat.zone, start, end, is_all)
    if chat.flags & STOPPING_FLAGS:
        return batch
    for_rules = [row.as_message() for row in rows if row not in live]
    if not any(row.author == "fan" for row in live):
        return replace(batch, for_rules=for_rules)
    for_model = Excerpt([row.as_message() for row in live], chat.zone, _known_to_the_model(chat))
    return replace(batch, for_rules=for_rules, for_model=for_model)


def _is_imported(message: MessageRow) -> bool:
    return message.author == "fan" and message.fate is None


def _may_use_model(chat: Chat) -> bool:
    is_on = chat.mode != "off" and not chat.stopped and not chat.flags & STOPPING_FLAGS
    return is_on and not chat.creator.effective.agent("facts").is_builtin


def _known_to_the_model(chat: Chat) -> list[KnownFact]:
    facts = current_facts(chat)
    sources = select(MessageRow).where(MessageRow.pk.in_({fact.message_pk or 0 for fact in facts}))
    imported = {message.pk for message in chat.session.scalars(sources) if _is_imported(message)}
    return [KnownFact(f.kind, f.topic, f.text, f.day) for f in facts if f.message_pk not in imported]


def _claim(batch: _Batch, tx: Transaction) -> bool:
    """Whether this worker may put the batch to the hosted model."""
    chat = _open_quietly(tx, batch.fan_pk)
    if chat is None or not _may_use_model(chat) or why_builtin(chat):
        return False
    return claim_cursor(tx.session, batch.fan_pk, batch.start, tx.now, tx.now + _CLAIM_FOR)


def _store(batch: _Batch, findings: Sequence[Finding], trace: Trace, tx: Transaction) -> None:
    holds_claim = batch.for_model is not None
    if move_cursor(tx.session, batch.fan_pk, batch.start, batch.end, tx.now, holds_claim=holds_claim) and findings:
        _keep(findings, batch.fan_pk, tx)
    if trace.steps and tx.session.scalar(select(CreatorRow.pk).where(CreatorRow.pk == batch.creator.pk)) is not None:
        tokens = sum(step.input_tokens + step.output_tokens for step in trace.steps)
        record_usage(tx, batch.creator, tokens, sum(step.cost_usd or 0 for step in trace.steps))


def _keep(findings: Sequence[Finding], fan_pk: int, tx: Transaction) -> None:
    chat = _open_quietly(tx, fan_pk)
    if chat is None or chat.flags & STOPPING_FLAGS:
        return
    sources = select(MessageRow.id, MessageRow.pk).where(
        MessageRow.fan_pk == fan_pk, MessageRow.id.in_({finding.source.id for finding in findings})
    )
    record(chat, findings, {row.id: row.pk for row in tx.session.execute(sources)})
    tx.topics.add(f"fan:{fan_pk}")


def _open_quietly(tx: Transaction, fan_pk: int) -> Chat | None:
    """Without waking the conversation, or the pages that show it."""
    chat = tx.chat_by_pk(fan_pk)
    if chat:
        chat.reschedule = False
        tx.topics.clear()
    return chat


async def _drop_past_events(runtime: Runtime) -> None:
    over = FactRow.expires_at <= runtime.clock.now()
    if await runtime.read(lambda tx: tx.session.scalar(select(FactRow.pk).where(over).limit(1))):
        await runtime.write(lambda tx: tx.session.execute(delete(FactRow).where(over)))

"""A model that is out of service: one alert, then probes until it is back, then one catch-up reply for each fan."""

import asyncio
from datetime import timedelta
from functools import partial

from sqlalchemy import delete, func, select

from stagedoor.domain.agents import AgentName, ModelSettings
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.models import probe
from stagedoor.jobs.attention import alert_creator
from stagedoor.jobs.control import move_follow_up, reopen_unfinished
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.database import insert
from stagedoor.store.tables import AlertRow, FanRow, FollowUpRow, JobRow, OutageRow

_SHORTEST_GAP, _LONGEST_GAP = timedelta(seconds=5), timedelta(minutes=5)
_CATCH_UP_BATCH = 200
_MOST_RETRIES = 5
"""A model may pass every probe and fail every real prompt, by being too slow for it."""
_FAILURES_COUNT_FOR = timedelta(days=3)
_CATCH_UP_GAP, _FOLLOW_UP_GAP = timedelta(seconds=30), timedelta(minutes=15)


def note_outage(chat: Chat, agent: AgentName, cause: Phrase) -> None:
    values = {"creator_pk": chat.creator.pk, "agent": agent, "since": chat.now, "probe_at": chat.now + _SHORTEST_GAP}
    first = insert(chat.session, OutageRow).values(values).on_conflict_do_nothing().returning(OutageRow.creator_pk)
    if chat.session.execute(first).first():
        _alert(chat.tx, chat.creator.pk, agent, cause)


def _alert(tx: Transaction, creator_pk: int, agent: AgentName, cause: Phrase) -> None:
    message = Phrase("The model of the {agent} agent is out of service. {cause}", agent=agent, cause=cause)
    alert_creator(tx, creator_pk, "outage", message)


def _alert_if_untold(creator_pk: int, cause: Phrase, tx: Transaction) -> None:
    """An outage that began too soon after another's alert has had none."""
    if outage := tx.session.get(OutageRow, creator_pk):
        told = select(AlertRow.pk).where(
            AlertRow.creator_pk == creator_pk, AlertRow.cause == "outage", AlertRow.raised_at >= outage.since
        )
        if tx.session.scalar(told.limit(1)) is None:
            _alert(tx, creator_pk, outage.agent, cause)


def wait_for_model(chat: Chat, job: JobRow, agent: AgentName, cause: Phrase) -> None:
    """Of several models that are out of service, probe the one that fans are left waiting for."""
    outage = chat.session.get(OutageRow, chat.creator.pk)
    if outage is None:
        return
    outage.agent = agent
    if not (_left_behind(chat.creator.pk, chat.tx) or _failed_before(chat, job, outage)):
        # Until now the outage had cost no reply, so it is news again, even if its alert must wait for the hour.
        outage.since = chat.now
        _alert(chat.tx, chat.creator.pk, agent, cause)


def may_retry(chat: Chat) -> bool:
    return _failures(chat) <= _MOST_RETRIES


def put_off(chat: Chat, follow_up: FollowUpRow, cause: Phrase) -> None:
    at = chat.now + _FOLLOW_UP_GAP * 2 ** (_failures(chat) - 1)
    # Nobody chose this time, so quiet hours apply to every kind of follow-up.
    quiet = chat.document.autoreply.quiet
    follow_up.named_time = False
    move_follow_up(chat, follow_up, quiet.first_moment_outside(at, chat.zone) if quiet else at, cause)


def _failures(chat: Chat) -> int:
    """The jobs that failed lately, and since the last message. Call after one has."""
    since, last = chat.now - _FAILURES_COUNT_FOR, chat.fan.last_message_at
    if last and since < last <= chat.now:  # An import may hold dates in the future.
        since = last
    failed = JobRow.fan_pk == chat.fan.pk, JobRow.status == "failed", JobRow.ended_at > since
    return chat.session.scalar(select(func.count()).where(*failed)) or 1


def _rested(chat: Chat) -> bool:
    """A rate limit lets a probe through and no real prompt, so each catch-up waits longer than the last."""
    job = chat.session.get(JobRow, chat.fan.catch_up_job_pk or 0)
    gap = _CATCH_UP_GAP * (2 ** min(_failures(chat) - 1, _MOST_RETRIES) - 1)
    return job is None or job.ended_at is None or job.ended_at + gap <= chat.now


def _failed_before(chat: Chat, job: JobRow, outage: OutageRow) -> bool:
    alike = (
        select(JobRow.pk)
        .join(FanRow, FanRow.pk == JobRow.fan_pk)
        .where(
            FanRow.creator_pk == chat.creator.pk,
            JobRow.error_code == job.error_code,
            JobRow.ended_at >= outage.since,
            JobRow.pk != job.pk,
        )
    )
    return chat.session.scalar(alike.limit(1)) is not None


async def probe_outages(runtime: Runtime) -> None:
    due = select(OutageRow.creator_pk).where(OutageRow.probe_at <= runtime.clock.now())
    creator_pks = await runtime.read(lambda tx: tx.session.scalars(due).all())
    await asyncio.gather(*(_probe(runtime, creator_pk) for creator_pk in creator_pks))


async def _probe(runtime: Runtime, creator_pk: int) -> None:
    claimed = await runtime.write(partial(_claim, creator_pk))
    if claimed is None:
        return
    model, fallback = claimed
    if (cause := await _why_out(model)) is None:
        await runtime.write(partial(_catch_up, creator_pk, recovered=True))
        return
    await runtime.write(partial(_alert_if_untold, creator_pk, cause))
    left_behind = await runtime.read(partial(_left_behind, creator_pk))
    if left_behind and fallback and await _why_out(fallback) is None:
        await runtime.write(partial(_catch_up, creator_pk, recovered=False))


async def _why_out(model: ModelSettings) -> Phrase | None:
    fault = None if model.is_builtin else await probe(model)
    return fault.message if fault and fault.outage else None


def _claim(creator_pk: int, tx: Transaction) -> tuple[ModelSettings, ModelSettings | None] | None:
    outage = tx.session.get(OutageRow, creator_pk, with_for_update=True)
    if outage is None or outage.probe_at > tx.now:
        return None
    outage.probe_at = tx.now + min(max((tx.now - outage.since) / 4, _SHORTEST_GAP), _LONGEST_GAP)
    creator = tx.runtime.creators.by_pk(tx.session, creator_pk).effective
    return creator.agent(outage.agent), creator.fallback


def _left_behind(creator_pk: int, tx: Transaction) -> list[int]:
    query = select(FanRow.pk).where(FanRow.creator_pk == creator_pk, FanRow.catch_up_job_pk.is_not(None))
    return list(tx.session.scalars(query.order_by(FanRow.pk).limit(_CATCH_UP_BATCH)))


def _catch_up(creator_pk: int, tx: Transaction, *, recovered: bool) -> None:
    """The outage stays open until a later probe finds nobody left, so a relapse brings no second alert."""
    fan_pks = _left_behind(creator_pk, tx)
    for fan_pk in fan_pks:
        if (chat := tx.chat_by_pk(fan_pk)) and _rested(chat):
            reopen_unfinished(chat)
    if recovered and not fan_pks:
        tx.session.execute(delete(OutageRow).where(OutageRow.creator_pk == creator_pk))

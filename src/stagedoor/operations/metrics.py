"""Figures for monitoring. They come from the database, so every process gives the same ones."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from sqlalchemy import ColumnElement, Select, func, select

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import STOP_SWITCH, Transaction
from stagedoor.jobs.worker import living_workers
from stagedoor.store.tables import (
    AlertRow,
    CreatorRow,
    DraftRow,
    FanRow,
    FollowUpRow,
    JobRow,
    MessageRow,
    OutageRow,
    OutboxRow,
    SettingRow,
    UsageRow,
)

_RECENT = timedelta(minutes=15)
_COUNT = func.count()


async def read_metrics(runtime: Runtime) -> list[Metric]:
    return await runtime.read(lambda tx: [*_installation(tx), *_creators(tx)])


def _installation(tx: Transaction) -> Iterator[Metric]:
    yield GaugeMetricFamily("stagedoor_workers", "Processes that take jobs.", living_workers(tx.session, tx.now))
    stopped = tx.session.get(SettingRow, STOP_SWITCH) is not None
    yield GaugeMetricFamily("stagedoor_stopped", "1 while all sending is stopped.", stopped)


def _creators(tx: Transaction) -> Iterator[Metric]:
    """Messages and jobs grow without end, so they are read through their time indexes only."""
    names = {row.pk: row.id for row in tx.session.execute(select(CreatorRow.pk, CreatorRow.id))}

    def family(name: str, about: str, query: Select[*tuple[Any, ...]], *labels: str) -> Metric:
        kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
        metric = kind(f"stagedoor_{name}", about, labels=["creator", *labels])
        values: dict[tuple[Any, ...], Any] = {} if labels else {(pk,): 0 for pk in names}
        values |= {tuple(row[:-1]): row[-1] for row in tx.session.execute(query)}
        for (pk, *others), value in values.items():
            if pk in names:
                seconds_or_count = (tx.now - value).total_seconds() if isinstance(value, datetime) else value
                metric.add_metric([names[pk], *others], float(seconds_or_count or 0))
        return metric

    fans = _by(_COUNT, FanRow.creator_pk)
    yield family("fans", "Fans.", fans)
    yield family(
        "fans_needing_attention", "Fans that a person should look at.", fans.where(FanRow.attention.is_not(None))
    )
    yield family("drafts", "Drafts that await a person.", _of_fans(DraftRow).where(DraftRow.status == "pending"))
    yield family("follow_ups", "Pending follow-ups.", _of_fans(FollowUpRow))
    yield family("outbox_parts", "Parts that have not reached a fan.", _of_fans(OutboxRow, OutboxRow.status), "status")
    unsent = _of_fans(OutboxRow, value=func.min(OutboxRow.queued_at)).where(
        OutboxRow.status.in_(("pending", "sending"))
    )
    yield family("outbox_oldest_seconds", "Age of the oldest part still to send.", unsent)
    unseen = _by(_COUNT, AlertRow.creator_pk).where(AlertRow.seen_at.is_(None))
    yield family("alerts_unseen", "Alerts that nobody has seen.", unseen)
    yield family("model_outage", "1 while a model is out of service.", _by(_COUNT, OutageRow.creator_pk))
    yield family("model_tokens_total", "Tokens used.", _by(func.sum(UsageRow.tokens), UsageRow.creator_pk))
    yield family("model_cost_usd_total", "Known model cost.", _by(func.sum(UsageRow.cost_usd), UsageRow.creator_pk))

    since = tx.now - _RECENT
    messages = _of_fans(MessageRow, MessageRow.author).where(MessageRow.sent_at > since)
    yield family("recent_messages", "Messages of the last 15 minutes.", messages, "author")
    jobs = _of_fans(JobRow, JobRow.status).where(JobRow.created_at > since)
    yield family("recent_jobs", "Jobs of the last 15 minutes.", jobs, "status")
    for name, aggregate in (("mean", func.avg), ("max", func.max)):
        waits = _of_fans(JobRow, value=aggregate(JobRow.waited_seconds)).where(JobRow.created_at > since)
        yield family(f"recent_wait_{name}_seconds", "From a fan's message to the end of its job, in those jobs.", waits)


def _by(value: ColumnElement[Any], *groups: Any) -> Select[*tuple[Any, ...]]:
    return select(*groups, value).group_by(*groups)


def _of_fans(table: Any, *labels: Any, value: ColumnElement[Any] = _COUNT) -> Select[*tuple[Any, ...]]:
    return _by(value, FanRow.creator_pk, *labels).select_from(table).join(FanRow, FanRow.pk == table.fan_pk)

"""Wakes the conversations whose time has come. Until then a follow-up, a pause or a retry is only a row."""

from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, func, select, union

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.store.tables import FanRow

_BATCH = 100
_NOW = bindparam("now", type_=FanRow.reply_at.type)
_DUE = union(select(FanRow.pk).where(FanRow.reply_at <= _NOW), select(FanRow.pk).where(FanRow.send_at <= _NOW)).limit(
    _BATCH
)


async def wake_due(runtime: Runtime) -> bool:
    """Whether any was due."""
    woke = False
    while fan_pks := await runtime.read(lambda tx: tx.session.scalars(_DUE, {"now": tx.now}).all()):
        await runtime.write(partial(_wake, sorted(fan_pks)))
        woke = True
    return woke


def next_timer(tx: Transaction) -> datetime | None:
    moments = (tx.session.scalar(select(func.min(column))) for column in (FanRow.reply_at, FanRow.send_at))
    return min(filter(None, moments), default=None)


def _wake(fan_pks: list[int], tx: Transaction) -> None:
    for fan_pk in fan_pks:
        if chat := tx.chat_by_pk(fan_pk):
            fan = chat.fan
            chat.reschedule = False
            # Another worker may have been here first.
            if fan.reply_at is not None and fan.reply_at <= tx.now:
                chat.wake("reply")
            if fan.send_at is not None and fan.send_at <= tx.now:
                chat.wake("send")

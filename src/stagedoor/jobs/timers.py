"""Wakes the conversations whose time has come. Until then a follow-up, a pause or a retry is only a row."""

from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, func, select, union

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.store.tables import FanRow

_BATCH = 100
_LOOK_EVERY_SECONDS = 1
"""A timer that is set closer than this may be late by as much."""
_LEAST_SLEEP_SECONDS = 0.05
_NEXT = select(*(select(func.min(timer)).scalar_subquery() for timer in (FanRow.reply_at, FanRow.send_at)))
_NOW = bindparam("now", type_=FanRow.reply_at.type)
_DUE = union(select(FanRow.pk).where(FanRow.reply_at <= _NOW), select(FanRow.pk).where(FanRow.send_at <= _NOW)).limit(
    _BATCH
)


async def wake_due(runtime: Runtime) -> bool:
    """Whether any was due."""
    woke = False
    while fan_pks := await runtime.read(lambda tx: tx.session.connection().scalars(_DUE, {"now": tx.now}).all()):
        await runtime.write(partial(_wake, sorted(fan_pks)))
        woke = True
    return woke


async def keep_timers(runtime: Runtime) -> None:
    """Wait for the next timer, or for the time to look again, and wake what is then due."""
    timer = await runtime.read(next_timer)
    seconds = (timer - runtime.clock.now()).total_seconds() if timer else _LOOK_EVERY_SECONDS
    await runtime.clock.sleep(min(max(seconds, _LEAST_SLEEP_SECONDS), _LOOK_EVERY_SECONDS))
    if seconds < _LOOK_EVERY_SECONDS:
        await wake_due(runtime)


def next_timer(tx: Transaction) -> datetime | None:
    return min(filter(None, tx.session.connection().execute(_NEXT).one()), default=None)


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

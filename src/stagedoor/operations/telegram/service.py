"""Starts, stops and restarts the bots as creator documents change. A lease gives each bot to one process."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from sqlalchemy.exc import OperationalError

from stagedoor.channels.telegram.faults import FAULTS
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.telegram.bot import bot_of, settings_of
from stagedoor.operations.telegram.duties import serve_bot
from stagedoor.operations.telegram.news import send_alert
from stagedoor.operations.telegram.state import lease_name, report
from stagedoor.store.creators import StoredCreator
from stagedoor.store.leases import release_lease, take_lease

log = logging.getLogger(__name__)

RENEW_SECONDS = 4.0
_LEASE_LASTS = timedelta(seconds=15)
_FAREWELL_SECONDS = 3


@dataclass(frozen=True)
class _Plan:
    """All that a running bot would have to restart for."""

    token: str = field(repr=False)
    api_url: str
    updates: str
    taken_by: str | None
    """An older creator who has the same bot."""


@dataclass(frozen=True)
class _Running:
    creator: StoredCreator
    plan: _Plan
    task: asyncio.Task[None]


@asynccontextmanager
async def running_bots(runtime: Runtime) -> AsyncIterator[None]:
    sink = partial(send_alert, runtime)
    runtime.alert_sinks.append(sink)
    supervisor = _Supervisor(runtime)
    task = asyncio.create_task(supervisor.run())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
        await supervisor.stop()
        runtime.alert_sinks.remove(sink)


class _Supervisor:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._holder = secrets.token_hex(8)
        self._running: dict[int, _Running] = {}

    async def run(self) -> None:
        with self._runtime.changes.watch("creators") as watch:
            while True:
                try:
                    await self._adjust()
                except OperationalError:
                    log.warning("The database is out of reach")
                except Exception:
                    log.exception("The Telegram bots could not be adjusted")
                await watch.wait(RENEW_SECONDS)

    async def stop(self) -> None:
        with suppress(OperationalError):
            await self._release([await self._halt(pk) for pk in list(self._running)])

    async def _adjust(self) -> None:
        creators = await self._runtime.read(lambda tx: self._runtime.creators.all(tx.session))
        plans = _plans(creators)
        held = await self._runtime.write(partial(self._take_leases, list(plans))) if plans else set()
        for pk, running in list(self._running.items()):
            if pk not in held or running.plan != plans[pk] or running.task.done():
                await self._halt(pk)
                if pk not in held:
                    await self._release([pk])
                await self._delete_unused_webhook(running, creators)
        for creator in creators:
            if creator.pk in held and creator.pk not in self._running:
                plan = plans[creator.pk]
                self._running[creator.pk] = _Running(creator, plan, asyncio.create_task(self._serve(creator, plan)))

    async def _serve(self, creator: StoredCreator, plan: _Plan) -> None:
        if plan.taken_by is None:
            await serve_bot(self._runtime, creator)
        else:
            problem = Phrase("The creator “{id}” already uses this bot. Make another in BotFather.", id=plan.taken_by)
            await report(self._runtime, creator.id, problem, alert=True)
            await asyncio.Event().wait()

    def _take_leases(self, pks: list[int], tx: Transaction) -> set[int]:
        return {pk for pk in pks if take_lease(tx.session, lease_name(pk), self._holder, tx.now, tx.now + _LEASE_LASTS)}

    async def _halt(self, pk: int) -> int:
        task = self._running[pk].task
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        del self._running[pk]
        return pk

    async def _release(self, pks: list[int]) -> None:
        for pk in pks:
            await self._runtime.database.write(partial(release_lease, name=lease_name(pk), holder=self._holder))

    async def _delete_unused_webhook(self, old: _Running, creators: list[StoredCreator]) -> None:
        """Or Telegram would go on bringing us the messages of a bot that was removed."""
        if old.plan.updates == "webhook":
            bot = await bot_of(self._runtime, old.creator)
            if not any(other.bot_id == bot.settings.bot_id for other in filter(None, map(settings_of, creators))):
                with suppress(*FAULTS, TimeoutError):
                    await asyncio.wait_for(bot.client.use_polling(), _FAREWELL_SECONDS)


def _plans(creators: list[StoredCreator]) -> dict[int, _Plan]:
    plans, users = {}, dict[int, str]()
    for creator in creators:
        if settings := settings_of(creator):
            plans[creator.pk] = _Plan(settings.secret, settings.api_url, settings.updates, users.get(settings.bot_id))
            users.setdefault(settings.bot_id, creator.id)
    return plans

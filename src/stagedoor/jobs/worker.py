"""A process's life as a worker: it takes queued work, keeps the timers and does the upkeep."""

import asyncio
import hashlib
import logging
import socket
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from stagedoor.domain.clock import Clock
from stagedoor.engine import models
from stagedoor.jobs.alerts import send_due_alerts
from stagedoor.jobs.durable_queue import DurableQueue
from stagedoor.jobs.facts import learn_facts
from stagedoor.jobs.handlers import handle
from stagedoor.jobs.outages import probe_outages
from stagedoor.jobs.queue import Work
from stagedoor.jobs.retention import apply_retention
from stagedoor.jobs.runtime import Runtime, open_database
from stagedoor.jobs.scrubbing import scrub
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.timers import keep_timers
from stagedoor.language import embeddings
from stagedoor.safety import screen
from stagedoor.store.leases import release_lease, take_lease
from stagedoor.store.tables import LeaseRow

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 3
_PRESUMED_DEAD_AFTER = timedelta(seconds=20)
_SHUTDOWN_GRACE_SECONDS = 8
_WORKER = "worker:"


def open_runtime(settings: Settings) -> tuple[Runtime, DurableQueue]:
    """A runtime that stores and enqueues, and leaves the work to whichever process is serving."""
    database = open_database(settings)
    queue = DurableQueue(database)
    queue.migrate()
    return Runtime(settings, database, queue, Clock()), queue


@asynccontextmanager
async def working(settings: Settings) -> AsyncIterator[Runtime]:
    runtime, queue = open_runtime(settings)
    embeddings.load()
    screen.load()
    with _identity(settings.home) as worker_id:
        await _heartbeat(runtime, worker_id)
        await queue.serve(worker_id, partial(_work, runtime))
        upkeep: list[tuple[float, Callable[[], Awaitable[object]]]] = [
            (0, partial(keep_timers, runtime)),
            (2, partial(send_due_alerts, runtime)),
            (3, partial(probe_outages, runtime)),
            (2, partial(scrub, runtime)),
            (_HEARTBEAT_SECONDS, partial(_heartbeat, runtime, worker_id)),
            (_HEARTBEAT_SECONDS, partial(_take_over_from_the_dead, runtime, queue, worker_id)),
            (2, partial(learn_facts, runtime)),
            (10, queue.sweep),
            (3_600, partial(apply_retention, runtime)),
        ]
        if not runtime.database.is_sqlite:
            upkeep.append((1, partial(runtime.changes.hear_other_processes, runtime.database.url)))
        tasks = [asyncio.create_task(_repeat(seconds, duty)) for seconds, duty in upkeep]
        try:
            yield runtime
        finally:
            await _stop(runtime, queue, tasks, worker_id)


async def _stop(runtime: Runtime, queue: DurableQueue, tasks: list[asyncio.Task[None]], worker_id: str) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    # DBOS lends the loop its own threads, and shuts them down as it stops.
    threads = ThreadPoolExecutor()
    await asyncio.get_running_loop().run_in_executor(threads, queue.stop, _SHUTDOWN_GRACE_SECONDS)
    asyncio.get_running_loop().set_default_executor(threads)
    # The lease ends but stays, so that another worker soon takes up what was left unfinished.
    with suppress(OperationalError):
        await _heartbeat(runtime, worker_id, lasts=timedelta())
    await models.close()
    await runtime.close()


async def _work(runtime: Runtime, work: Work, fan_pk: int) -> None:
    """Errors stop here, since DBOS would store them. The conversation's timer brings the work round again."""
    for pause in (1, 2, 4, 8, 16, None):
        try:
            await handle(runtime, work, fan_pk)
        except OperationalError:
            log.warning("The database is out of reach; %s work for fan %s waits", work, fan_pk)
            if pause:
                await asyncio.sleep(pause)
                continue
        except Exception:
            log.exception("%s work for fan %s failed", work, fan_pk)
        return


async def _repeat(seconds: float, duty: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await duty()
        except OperationalError:
            log.warning("The database is out of reach")
            await asyncio.sleep(2)
        except Exception:
            log.exception("Upkeep failed")
            await asyncio.sleep(2)
        await asyncio.sleep(seconds)


@contextmanager
def _identity(home: Path) -> Iterator[str]:
    """An id that no living process has, and that a restarted one gets back, so it resumes its own work at once."""
    machine = hashlib.sha256(f"{socket.gethostname()} {uuid.getnode()} {home}".encode()).hexdigest()[:12]
    (home / "workers").mkdir(exist_ok=True)
    for slot in count():
        lock = FileLock(home / "workers" / f"{slot}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        try:
            yield f"{machine}-{slot}"
        finally:
            lock.release()
        return


def works_in(home: Path) -> bool:
    """Whether a process is working from this data folder."""
    try:
        for path in (home / "workers").glob("*.lock"):
            with FileLock(path, blocking=False):
                pass
    except Timeout:
        return True
    return False


def living_workers(session: Session, now: datetime) -> int:
    return session.scalar(select(func.count()).where(LeaseRow.name.startswith(_WORKER), LeaseRow.until > now)) or 0


async def _heartbeat(runtime: Runtime, worker_id: str, lasts: timedelta = _PRESUMED_DEAD_AFTER) -> None:
    name = _WORKER + worker_id
    await runtime.write(lambda tx: take_lease(tx.session, name, worker_id, tx.now, tx.now + lasts))


async def _take_over_from_the_dead(runtime: Runtime, queue: DurableQueue, worker_id: str) -> None:
    silent = select(LeaseRow.holder).where(
        LeaseRow.name.startswith(_WORKER), LeaseRow.holder != worker_id, LeaseRow.until < runtime.clock.now()
    )
    if not await runtime.read(lambda tx: tx.session.scalars(silent).all()):
        return
    # If it was the database that was away, every worker looks dead. Leave the living time to say otherwise.
    await asyncio.sleep(_HEARTBEAT_SECONDS * 2)
    for dead in await runtime.read(lambda tx: tx.session.scalars(silent).all()):
        log.warning("Taking over the work of %s, which has gone silent", dead)
        await queue.take_over(dead)
        await runtime.database.write(partial(release_lease, name=_WORKER + dead, holder=dead))

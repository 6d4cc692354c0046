"""The queue on DBOS, in the same database as everything else."""

import asyncio
import contextvars
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from dbos import DBOS, DBOSClient
from sqlalchemy.orm import Session

from stagedoor.jobs.queue import Work
from stagedoor.store.database import Database

Handler = Callable[[Work, int], Awaitable[None]]

_APPLICATION = "stagedoor"
_VERSION = "1"
"""DBOS would hash the code, and strand pending work at each upgrade. The workflow has no steps, so none can differ."""
_WORKFLOW = "wake"
_QUEUE = "conversations"
_SWEEP_BATCH = 2_000
_POLL_SECONDS = 0.5
"""Only another process's work waits for a poll. This one's wakes the queue."""
_WAKE_GAP_SECONDS = 0.15
"""A poll that finds work costs several milliseconds, however little it finds."""
_AFTER_WORK_SECONDS = (0.03, 0.12)
"""DBOS frees a partition just after its work returns, and does not say when. The second look is for a slow commit."""


class DurableQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._client = DBOSClient(system_database_engine=database.engine, application_name=_APPLICATION, lazy=True)
        self._serving = False
        self._woke_at = 0.0
        self._wake_is_set = False
        self._queued: Counter[int] = Counter()
        """By fan, the work that this process has queued and not seen end. A wrong count costs one poll's wait."""

    def enqueue(self, session: Session, work: Work, fan_pk: int) -> None:
        self._client.enqueue_in_transaction(
            session,
            {
                "queue_name": _QUEUE,
                "workflow_name": _WORKFLOW,
                # On SQLite, work from the same second starts in the order of its ids.
                "workflow_id": f"{time.time_ns():020}-{secrets.token_hex(4)}",
                "queue_partition_key": str(fan_pk),
                "app_version": _VERSION,
            },
            work,
            fan_pk,
        )

    def committed(self, work: Work, fan_pk: int) -> None:
        self._queued[fan_pk] += 1
        self._wake_soon()

    def migrate(self) -> None:
        DBOS.migrate(self._url())

    async def serve(self, worker_id: str, handler: Handler) -> None:
        """Start taking work, and take up again what this worker was running when it last stopped."""
        DBOS(
            config={
                "name": _APPLICATION,
                "system_database_url": self._url(),
                "application_version": _VERSION,
                "executor_id": worker_id,
                "max_executor_threads": 6,
                "sys_db_pool_size": 10,
                "enable_otlp": False,
                "log_level": logging.getLevelName(logging.WARNING),
            }
        )

        # Poisoned work cannot loop for ever here: each wake reads the conversation anew.
        @DBOS.workflow(name=_WORKFLOW, max_recovery_attempts=None)
        async def wake(work: Work, fan_pk: int) -> None:
            async def handle() -> None:
                await handler(work, fan_pk)

            # Outside DBOS's context: the handler keeps its progress in our own rows, and may enqueue more work.
            await asyncio.create_task(handle(), context=contextvars.Context())
            self._wake_for_what_waits(fan_pk)

        DBOS.launch()
        await DBOS.register_queue_async(_QUEUE, partition_concurrency=1, polling_interval_sec=_POLL_SECONDS)
        self._serving = True

    async def take_over(self, worker_id: str) -> None:
        await DBOS.recover_workflows_async([worker_id])

    async def sweep(self) -> None:
        """DBOS keeps finished work for ever unless told otherwise."""
        finished = await DBOS.list_workflows_async(
            status=["SUCCESS", "ERROR", "CANCELLED"], limit=_SWEEP_BATCH, load_input=False, load_output=False
        )
        if finished:
            await DBOS.delete_workflows_async([workflow.workflow_id for workflow in finished])

    def stop(self, grace_seconds: int) -> None:
        """Blocks. Work that does not end in time stays pending, for the next start or another worker."""
        self._serving = False
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=grace_seconds)

    def _wake_for_what_waits(self, fan_pk: int) -> None:
        if (waiting := self._queued.pop(fan_pk, 0) - 1) > 0:
            self._queued[fan_pk] = waiting
            for seconds in _AFTER_WORK_SECONDS:
                asyncio.get_running_loop().call_later(seconds, self._wake_soon, context=contextvars.Context())

    def _wake_soon(self) -> None:
        """At once when idle. In a rush, one poll serves many wakes."""
        if self._wake_is_set or not self._serving:
            return
        if (wait := self._woke_at + _WAKE_GAP_SECONDS - time.monotonic()) > 0:
            self._wake_is_set = True
            asyncio.get_running_loop().call_later(wait, self._wake)
        else:
            self._wake()

    def _wake(self) -> None:
        self._wake_is_set, self._woke_at = False, time.monotonic()
        if self._serving:
            DBOS.wake_queue(_QUEUE)

    def _url(self) -> str:
        return self._database.url.render_as_string(hide_password=False)

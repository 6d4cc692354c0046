"""What each kind of queued work does."""

import asyncio

from stagedoor.jobs.outbox import send_parts
from stagedoor.jobs.queue import Work
from stagedoor.jobs.reply import run_next_job
from stagedoor.jobs.runtime import Runtime


async def handle(runtime: Runtime, work: Work, fan_pk: int) -> None:
    await (_reply_and_send if work == "reply" else send_parts)(runtime, fan_pk)


async def _reply_and_send(runtime: Runtime, fan_pk: int) -> None:
    """Queued work waits behind the job, so whatever is to be sent meanwhile is sent from here, its reply included."""
    with runtime.changes.watch(f"outbox:{fan_pk}") as outbox:
        job = asyncio.create_task(run_next_job(runtime, fan_pk))
        try:
            while not job.done() or outbox.changed.is_set():
                if await outbox.wait_while(job):
                    await send_parts(runtime, fan_pk)
        finally:
            job.cancel()
            await asyncio.wait([job])
        job.result()

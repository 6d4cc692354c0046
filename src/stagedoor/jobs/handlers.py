"""What each kind of queued work does."""

from stagedoor.jobs.outbox import send_parts
from stagedoor.jobs.queue import Work
from stagedoor.jobs.reply import run_next_job
from stagedoor.jobs.runtime import Runtime


async def handle(runtime: Runtime, work: Work, fan_pk: int) -> None:
    await (run_next_job if work == "reply" else send_parts)(runtime, fan_pk)

"""A whole Stagedoor in one process, on a clock that can be moved, for rehearsals and for trying things out."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.orm import Session

from stagedoor.domain.clock import SimulatedClock
from stagedoor.jobs.handlers import handle
from stagedoor.jobs.queue import Work
from stagedoor.jobs.runtime import Runtime, open_database
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.timers import next_timer, wake_due


class Sandbox:
    """Also its runtime's queue: the same handlers run, one at a time for a fan, but nothing outlives the process."""

    def __init__(self, settings: Settings, clock: SimulatedClock) -> None:
        self.clock = clock
        self.runtime = Runtime(settings, open_database(settings), self, clock)
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: set[asyncio.Task[None]] = set()

    def enqueue(self, session: Session, work: Work, fan_pk: int) -> None:
        return

    def committed(self, work: Work, fan_pk: int) -> None:
        self._tasks.add(asyncio.create_task(self._run(work, fan_pk)))

    @property
    def is_busy(self) -> bool:
        return any(not task.done() for task in self._tasks)

    async def settle(self) -> None:
        """Run all that is due at the present moment."""
        while self._tasks or await wake_due(self.runtime):
            while self._tasks:
                done, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
                self._tasks -= done
                for task in done:
                    task.result()

    async def skip(self, span: timedelta) -> None:
        """Move the clock, stopping at each timer on the way so that things happen at their own time."""
        end = self.clock.now() + span
        await self.settle()
        while (timer := await self.runtime.read(next_timer)) and timer <= end:
            self.clock.advance(max(timer - self.clock.now(), timedelta()))
            await self.settle()
        self.clock.advance(max(end - self.clock.now(), timedelta()))

    async def abandon_work(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks.clear()

    async def close(self) -> None:
        await self.abandon_work()
        await self.runtime.close()

    async def _run(self, work: Work, fan_pk: int) -> None:
        async with self._turns[fan_pk]:
            await handle(self.runtime, work, fan_pk)


@asynccontextmanager
async def sandbox(settings: Settings, clock: SimulatedClock) -> AsyncIterator[Sandbox]:
    """On a database of its own, which is thrown away. Of `settings`, only the default model and the URL count."""
    with TemporaryDirectory(prefix="stagedoor-") as folder:
        box = Sandbox(replace(settings, home=Path(folder), database_url=None, secret_key=None), clock)
        try:
            yield box
        finally:
            await box.close()

"""The playgrounds that are open in this process: a few at most, and none for long once idle."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from stagedoor.domain.clock import SimulatedClock
from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sandbox import sandbox
from stagedoor.operations.playground import Playground
from stagedoor.store.creators import StoredCreator

MOST_AT_ONCE = 4
IDLE_SECONDS = 20 * 60


class _Lease:
    """Holds a sandbox open in a task. When the server stops, the task is cancelled and the folder goes with it."""

    def __init__(self, runtime: Runtime, creator: StoredCreator, idle_seconds: float) -> None:
        self.used_at = time.monotonic()
        self.ended = asyncio.Event()
        self.playground: asyncio.Future[Playground] = asyncio.get_running_loop().create_future()
        self.keeper = asyncio.create_task(self._keep(runtime, creator, idle_seconds))

    async def _keep(self, runtime: Runtime, creator: StoredCreator, idle_seconds: float) -> None:
        async with sandbox(runtime.settings, SimulatedClock(runtime.clock.now())) as box:
            playground = Playground(runtime, box, creator)
            self.playground.set_result(playground)
            self.used_at = time.monotonic()
            while not self.ended.is_set() and (left := self.used_at + idle_seconds - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.ended.wait(), left)
            self.ended.set()
            # What is under way costs money, so it must end and be counted.
            await playground.finish()


class Playgrounds:
    """One for each person and creator."""

    def __init__(self, runtime: Runtime, idle_seconds: float = IDLE_SECONDS) -> None:
        self._runtime, self._idle_seconds = runtime, idle_seconds
        self._leases: dict[tuple[str, int], _Lease] = {}
        self._changing = asyncio.Lock()

    def find(self, by: str, creator: StoredCreator) -> Playground | None:
        lease = self._leases.get((by, creator.pk))
        if lease is None or lease.ended.is_set():
            return None
        lease.used_at = time.monotonic()
        return lease.playground.result()

    async def open(self, by: str, creator: StoredCreator) -> Playground:
        async with self._changing:
            if playground := self.find(by, creator):
                return playground
            await self._close((by, creator.pk))
            await self._make_room()
            lease = _Lease(self._runtime, creator, self._idle_seconds)
            opened_or_failed: list[asyncio.Future[Any]] = [lease.playground, lease.keeper]
            await asyncio.wait(opened_or_failed, return_when=asyncio.FIRST_COMPLETED)
            if not lease.playground.done():
                await lease.keeper
            self._leases[by, creator.pk] = lease
            return lease.playground.result()

    async def close(self, by: str, creator: StoredCreator) -> None:
        await self._close((by, creator.pk))

    async def _close(self, key: tuple[str, int]) -> None:
        if lease := self._leases.get(key):
            lease.ended.set()
            await asyncio.wait([lease.keeper])
            if self._leases.get(key) is lease:
                del self._leases[key]

    async def _make_room(self) -> None:
        if len(self._leases) < MOST_AT_ONCE:
            return
        resting = [key for key, lease in self._leases.items() if not lease.playground.result().busy]
        if not resting:
            raise Refused(Phrase("Too many playgrounds are in use. Try again in a moment."))
        await self._close(min(resting, key=lambda key: self._leases[key].used_at))

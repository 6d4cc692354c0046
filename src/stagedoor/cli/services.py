"""All that a serving process keeps running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.worker import working
from stagedoor.operations.telegram import running_bots


@asynccontextmanager
async def services(settings: Settings) -> AsyncIterator[Runtime]:
    async with working(settings) as runtime, running_bots(runtime):
        yield runtime

"""A throw-away Stagedoor for benchmarks that go through the store."""

from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime
from pathlib import Path

from stagedoor.domain.clock import SimulatedClock
from stagedoor.jobs.sandbox import Sandbox, sandbox
from stagedoor.jobs.settings import Settings

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
BY = "benchmark"


def installation() -> AbstractAsyncContextManager[Sandbox]:
    return sandbox(Settings(Path()), SimulatedClock(NOW))

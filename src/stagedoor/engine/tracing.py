"""Records a job's steps as they happen."""

import asyncio
import logging
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from stagedoor.domain.agents import AgentName
from stagedoor.domain.clock import Clock
from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step, StepStatus, TraceListener

log = logging.getLogger(__name__)


class Trace:
    def __init__(self, clock: Clock, listener: TraceListener | None = None) -> None:
        self.clock = clock
        self.steps: list[Step] = []
        self.outages: dict[AgentName, Phrase] = {}
        self._listener = listener
        self._own_steps: list[Step] = []

    @contextmanager
    def step(self, name: str, *, model: str | None = None) -> Iterator[Step]:
        """A step that lasts as long as the block. Call `report` to show it before it ends."""
        step = self._add(name)
        step.model = model
        self.report(step)
        started = time.perf_counter()
        try:
            yield step
        except asyncio.CancelledError:
            step.status = "discarded"
            raise
        except Exception as error:
            step.status, step.summary = "failed", diagnose(error)
            raise
        else:
            step.status = "done"
        finally:
            step.duration_ms = round((time.perf_counter() - started) * 1000)
            self.report(step)

    def note(self, name: str, summary: Phrase, *, status: StepStatus = "done", **output: Any) -> None:
        """A step that takes no time."""
        step = self._add(name)
        step.status, step.summary, step.output = status, summary, output
        self.report(step)

    def report(self, step: Step) -> None:
        try:
            if self._listener:
                self._listener(Step(**vars(step)))
        except Exception as error:
            # A broken view of the job must not cost the fan their reply.
            log_crash(error)

    def branch(self) -> Self:
        """A trace for speculative work. Its steps are listed with ours, and it ends adopted or discarded."""
        branch = type(self)(self.clock, self._listener)
        branch.steps = self.steps
        return branch

    def adopt(self, branch: Self) -> None:
        self.outages |= branch.outages

    def discard(self) -> None:
        for step in self._own_steps:
            if step.status != "discarded":
                step.status = "discarded"
                self.report(step)

    def _add(self, name: str) -> Step:
        step = Step(len(self.steps) + 1, name, self.clock.now())
        self.steps.append(step)
        self._own_steps.append(step)
        return step


def diagnose(error: Exception) -> Phrase:
    if isinstance(error, StagedoorError):
        return error.message
    return Phrase("Unexpected error ({kind}). The server's log says where.", kind=type(error).__name__)


def log_crash(error: Exception) -> None:
    """Log where it happened, without the error's own text, which may quote a fan or a key."""
    log.error("Unexpected %s at:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))

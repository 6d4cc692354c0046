"""Starting a step before its premise is certain."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar, TypeVarTuple

from stagedoor.engine.tracing import Trace
from stagedoor.engine.turn import Turn

Premise = TypeVarTuple("Premise")
T = TypeVar("T")


@dataclass(frozen=True)
class _Bet:
    work: tuple[object, ...]
    task: asyncio.Task[Any]
    trace: Trace


class Speculation:
    """Work started early counts only if the very same work, on equal arguments, is asked for next.

    The result is therefore that of running in sequence, provided that the work changes nothing but its trace.
    """

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._bet: _Bet | None = None

    def start(self, work: Callable[[Turn, *Premise], Coroutine[Any, Any, T]], *premise: *Premise) -> None:
        assert self._bet is None, "the last bet was never settled"
        branch = replace(self._turn, trace=self._turn.trace.branch())
        self._bet = _Bet((work, *premise), asyncio.create_task(work(branch, *premise)), branch.trace)

    async def result(self, work: Callable[[Turn, *Premise], Coroutine[Any, Any, T]], *premise: *Premise) -> T:
        bet = self._bet
        if bet is None or bet.work != (work, *premise):
            await self._discard()
            return await work(self._turn, *premise)
        self._bet = None
        try:
            # Cancelling this await cancels the task, and waits for it to end.
            result: T = await bet.task
        finally:
            self._turn.trace.adopt(bet.trace)
        return result

    async def _discard(self) -> None:
        if bet := self._bet:
            self._bet = None
            bet.task.cancel()
            try:
                await asyncio.gather(bet.task, return_exceptions=True)
            finally:
                bet.trace.discard()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._discard()

"""The threads that write to the database."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

_RUN_SECONDS = 0.05
"""A thread that has held a result for this long takes no further call before it hands it back."""


class Writers:
    """Runs calls in the order of their coming. Those that queued up are run back to back, and answered together.

    Answering each at once would wake the event loop in the middle of the next. The two threads would then trade the
    interpreter at every statement, and keep emptying each other's CPU caches.
    """

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "database-write")
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    async def run(self, call: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._waiting.put((call, result))
        self._threads.submit(self._run_waiting)
        return await asyncio.wrap_future(result)

    async def run_alone(self, call: Callable[[], T]) -> T:
        """For a long call, which no finished one should wait for."""
        return await asyncio.wrap_future(self._threads.submit(call))

    def close(self) -> None:
        self._threads.shutdown()

    def _run_waiting(self) -> None:
        answers: list[Callable[[], None]] = []
        until = time.monotonic() + _RUN_SECONDS
        while not answers or time.monotonic() < until:
            try:
                call, result = self._waiting.get_nowait()
            except Empty:
                break
            if result.set_running_or_notify_cancel():
                try:
                    answers.append(partial(result.set_result, call()))
                except BaseException as error:
                    answers.append(partial(result.set_exception, error))
        for answer in answers:
            answer()

"""Writes to SQLite. Changes that queued up share one commit, and each has a savepoint, so that it fails alone.

That spares a wait for the disk for each. It also lets the event loop sleep through them: woken after each change, it
would trade the interpreter with the writer at every statement, and both would run on cold CPU caches.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, event
from sqlalchemy.orm import Session

T = TypeVar("T")

_GROUP_SECONDS = 0.05
"""A group takes no further change after this long, so that its first is answered and other processes get the lock."""


def take_write_lock(connection: Connection) -> None:
    """Before reading, so that what is read still holds at the commit."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


class GroupCommit:
    def __init__(self, engine: Engine, one_thread: Executor) -> None:
        """It needs an engine of its own: a SQLite connection drops its page cache whenever another has written."""
        # A savepoint copies the pages that it changes. They hold fans' words, which must not reach a temporary file.
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA temp_store=MEMORY"))
        self._engine = engine
        self._thread = one_thread
        self._waiting: SimpleQueue[tuple[Callable[[Session], Any], Future[Any]]] = SimpleQueue()

    def submit(self, change: Callable[[Session], T]) -> Future[T]:
        """Changes run in the order of their coming. Nobody hears of one before the commit."""
        result: Future[T] = Future()
        self._waiting.put((change, result))
        self._thread.submit(self._write_group)
        return result

    def close(self) -> None:
        self._engine.dispose()

    def _write_group(self) -> None:
        if self._waiting.empty():
            return  # An earlier group took this one's change.
        results: list[Future[Any]] = []
        answers = []
        try:
            with self._engine.begin() as connection:
                take_write_lock(connection)
                for change, result in self._group():
                    results.append(result)
                    answers.append(_attempt(connection, change, result))
        except BaseException as error:
            # With no result yet, it is the lock that could not be had, and all that wait have waited for it.
            results = results or [result for _, result in self._group()]
            answers = [partial(result.set_exception, error) for result in results]
        for answer in answers:
            answer()

    def _group(self) -> Iterator[tuple[Callable[[Session], Any], Future[Any]]]:
        until = time.monotonic() + _GROUP_SECONDS
        while not self._waiting.empty():
            change, result = self._waiting.get()
            if result.set_running_or_notify_cancel():
                yield change, result
            if time.monotonic() >= until:
                return


def _attempt(connection: Connection, change: Callable[[Session], T], result: Future[T]) -> Callable[[], None]:
    """Gives the call that answers, once the group is committed."""
    session = Session(connection, expire_on_commit=False, join_transaction_mode="create_savepoint")
    try:
        with session, session.begin():
            value = change(session)
    except Exception as error:
        if not connection.connection.in_transaction:
            raise  # After some errors, such as a full disk, SQLite drops the whole transaction.
        return partial(result.set_exception, error)
    return partial(result.set_result, value)

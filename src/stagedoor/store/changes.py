"""Tells waiting tasks that something they show or depend on has changed."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import URL, func, select
from sqlalchemy.orm import Session

log = logging.getLogger(__name__)

_CHANNEL = "stagedoor_changes"
_TOPICS_PER_NOTIFY = 200


class Watch:
    def __init__(self) -> None:
        self.changed = asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        """Whether a change came in time. Look again either way: on SQLite, another process's changes are not told."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.changed.wait()
        changed = self.changed.is_set()
        self.changed.clear()
        return changed


class Changes:
    """Topics are `fan:KEY`, `creator:KEY` (any of their fans), `creators`, and `work:KEY` (that fan's job was
    dropped, or something is to be sent)."""

    def __init__(self) -> None:
        self._watches: defaultdict[str, set[Watch]] = defaultdict(set)
        self._sender = secrets.token_hex(4)

    @contextmanager
    def watch(self, *topics: str) -> Iterator[Watch]:
        watch = Watch()
        for topic in set(topics):
            self._watches[topic].add(watch)
        try:
            yield watch
        finally:
            for topic in set(topics):
                self._watches[topic].discard(watch)
                if not self._watches[topic]:
                    del self._watches[topic]

    def publish(self, topics: Iterable[str]) -> None:
        for topic in topics:
            for watch in self._watches.get(topic, ()):
                watch.changed.set()

    def tell_other_processes(self, session: Session, topics: Collection[str]) -> None:
        """PostgreSQL delivers this when the transaction commits."""
        listed = list(topics)
        for start in range(0, len(listed), _TOPICS_PER_NOTIFY):
            payload = " ".join([self._sender, *listed[start : start + _TOPICS_PER_NOTIFY]])
            session.execute(select(func.pg_notify(_CHANNEL, payload)))

    async def hear_other_processes(self, url: URL) -> None:
        import psycopg

        address = url.set(drivername="postgresql").render_as_string(hide_password=False)
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(address, autocommit=True) as connection:
                    await connection.execute(f"LISTEN {_CHANNEL}")
                    async for notification in connection.notifies():
                        sender, *topics = notification.payload.split()
                        if sender != self._sender:
                            self.publish(topics)
            except psycopg.OperationalError:
                log.warning("Lost the database's notifications; connecting again")
                await asyncio.sleep(1)

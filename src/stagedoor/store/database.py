"""Connections and transactions, on SQLite or PostgreSQL, off the event loop."""

import asyncio
import json
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Engine, Insert, Select, bindparam, create_engine, event, inspect, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.orm import Session

from stagedoor.domain.errors import SetupError
from stagedoor.domain.fields import storable
from stagedoor.domain.phrase import Phrase
from stagedoor.store.group_commit import GroupCommit, take_write_lock
from stagedoor.store.tables import Base

T = TypeVar("T")
RowT = TypeVar("RowT", bound=Base)

_READERS = 4
_POSTGRES_WRITERS = 4
_DEADLOCK = "40P01"


def database_url(home: Path, configured: str | None) -> URL:
    if not configured:
        return URL.create("sqlite", database=str(home / "stagedoor.db"))
    try:
        url = make_url(configured)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise SetupError(Phrase("STAGEDOOR_DATABASE_URL must be a postgresql:// URL. Unset it to use SQLite."))
    return url.set(drivername="postgresql+psycopg")


def connect(url: URL) -> Engine:
    options: dict[str, Any] = {
        "pool_size": _READERS + _POSTGRES_WRITERS + 1,
        "pool_use_lifo": True,
        # Errors reach the logs, which must hold no message text.
        "hide_parameters": True,
        "json_serializer": lambda value: storable(json.dumps(value, ensure_ascii=False)),
    }
    if url.get_backend_name() != "sqlite":
        return create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 10}, **options)
    # Savepoints are statements too, and would push those of a reply out of the default 128.
    engine = create_engine(url, connect_args={"cached_statements": 256}, **options)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def insert(session: Session, table: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can say what to do on a conflict."""
    return dialect_insert(session.get_bind().dialect.name, table)


def dialect_insert(dialect: str, table: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """The same, for a statement that is built once and kept."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def insert_if_new(session: Session, table: type[Base]) -> Insert:
    return _insert_if_new(session.get_bind().dialect.name, table)


@cache
def _insert_if_new(dialect: str, table: type[Base]) -> Insert:
    return dialect_insert(dialect, table).on_conflict_do_nothing()


def find_row(session: Session, table: type[RowT], key: object) -> RowT | None:
    """`Session.get` for a reply's path: that one builds its query anew each time, which costs more than running it."""
    return session.scalars(_by_key(table), {"key": key}).first()


@cache
def _by_key(table: type[RowT]) -> Select[RowT]:
    [column] = inspect(table).primary_key
    return select(table).where(column == bindparam("key"))


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = connect(url)
        self._readers = ThreadPoolExecutor(_READERS, "database-read")
        # SQLite has one writer. Queueing here is fair, which its busy handler is not.
        self._writers = ThreadPoolExecutor(1 if self.is_sqlite else _POSTGRES_WRITERS, "database-write")
        self._groups = GroupCommit(connect(url), self._writers) if self.is_sqlite else None

    async def read(self, query: Callable[[Session], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, query)

    async def write(self, change: Callable[[Session], T], *, huge: bool = False) -> T:
        """Commit all of `change` or none. It may be run again after a deadlock, so it must have no other effect.

        Say `huge` of one that may touch most of the database: a group would keep a copy of all that in memory.
        """
        if self._groups and not huge:
            return await asyncio.wrap_future(self._groups.submit(change))
        return await asyncio.get_running_loop().run_in_executor(self._writers, self._write_alone, change)

    async def rewrite(self) -> None:
        """SQLite only. Copies the live rows into fresh pages."""
        await asyncio.get_running_loop().run_in_executor(self._writers, self._outside_transaction, "VACUUM")

    async def empty_log(self) -> bool:
        """SQLite only. False if a reader was in the way."""
        checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
        return not await asyncio.get_running_loop().run_in_executor(
            self._writers, self._outside_transaction, checkpoint
        )

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self.engine.dispose()
        if self._groups:
            self._groups.close()

    def _read(self, query: Callable[[Session], T]) -> T:
        with Session(self.engine) as session:
            return query(session)

    def _write_alone(self, change: Callable[[Session], T], tries: int = 3) -> T:
        try:
            with Session(self.engine, expire_on_commit=False) as session, session.begin():
                if self.is_sqlite:
                    take_write_lock(session.connection())
                return change(session)
        except OperationalError as error:
            if tries > 1 and getattr(error.orig, "sqlstate", None) == _DEADLOCK:
                return self._write_alone(change, tries - 1)
            raise

    def _outside_transaction(self, statement: str) -> object:
        with self.engine.connect() as connection:
            result = connection.exec_driver_sql(statement)
            return result.scalar() if result.returns_rows else None

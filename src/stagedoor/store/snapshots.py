"""Copies the database to an SQLite file and back, so that a backup of either kind of database restores on either."""

from contextlib import closing
from pathlib import Path

from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, Engine, Table, delete, exists, func, insert, inspect, select, text

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.store.database import connect
from stagedoor.store.schema import migrate
from stagedoor.store.tables import Base, LeaseRow, SettingRow

_BATCH = 1_000
_KEPT = [table for table in Base.metadata.sorted_tables if table is not LeaseRow.__table__]
"""Parents first. Leases are left out: they speak of processes, not of data."""


def sqlite_file(path: Path) -> Engine:
    return connect(URL.create("sqlite", database=str(path)))


def write_snapshot(source: Engine, path: Path) -> None:
    """The database as it is at one instant. Writers are not held up, and the source is not migrated."""
    if source.dialect.name == "sqlite":
        with closing(source.raw_connection()) as connection:
            connection.cursor().execute("VACUUM INTO ?", (str(path),))
        return
    snapshot = sqlite_file(path)
    migrate(snapshot)
    reading = source.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
    try:
        with reading.connect() as origin, snapshot.begin() as copy:
            if _revision(origin) != _revision(copy):
                raise SetupError(Phrase("Another version of Stagedoor wrote this database. Back it up with that one."))
            replace_rows(origin, copy)
    finally:
        snapshot.dispose()


def holds_data(connection: Connection) -> bool:
    tables = (table for table in _KEPT if table is not SettingRow.__table__)
    return any(connection.scalar(select(exists().select_from(table))) for table in tables)


def replace_rows(origin: Connection, target: Connection) -> None:
    """Both have the current schema. Nothing is committed here."""
    for table in reversed(_KEPT):
        target.execute(delete(table))
    for table in _KEPT:
        for rows in origin.execute(select(table).execution_options(yield_per=_BATCH)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
        if table.autoincrement_column is not None:
            _set_last_key(target, table, max(_last_key(origin, table), _last_key(target, table)))


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _last_key(connection: Connection, table: Table) -> int:
    """The highest ever given, which may belong to a row that was erased and must not be given again."""
    if connection.dialect.name == "sqlite":
        given = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
    else:
        given = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'pk')::regclass)")
    highest = connection.scalar(select(func.max(table.c.pk)))
    return max(connection.scalar(given, {"name": table.name}) or 0, highest or 0)


def _set_last_key(connection: Connection, table: Table, key: int) -> None:
    values = {"name": table.name, "key": key}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :key)"), values)
    elif key:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:name, 'pk'), :key)"), values)


def is_stagedoors(engine: Engine) -> bool:
    return inspect(engine).has_table(SettingRow.__tablename__)

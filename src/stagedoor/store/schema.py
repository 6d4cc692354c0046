"""Creates the database and brings it up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DatabaseError

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase

_MIGRATION_LOCK = 0x5D00


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    """All or nothing, and safe when several processes start at once."""
    try:
        with engine.connect() as connection:
            if engine.dialect.name == "sqlite":
                # SQLite alters a table by copying and dropping it, which would otherwise cascade.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            _upgrade(connection)
            connection.commit()
    except DatabaseError as error:
        raise SetupError(
            Phrase(
                "The database {url} cannot be opened: {cause}. Check STAGEDOOR_DATABASE_URL and STAGEDOOR_HOME.",
                url=engine.url.set(query={}).render_as_string(hide_password=True),
                cause=str(error.orig).partition("\n")[0],
            )
        ) from None
    finally:
        engine.dispose()


def _upgrade(connection: Connection) -> None:
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in known:
        raise SetupError(Phrase("This database was written by a newer Stagedoor. Upgrade this installation."))
    command.upgrade(config, "head")

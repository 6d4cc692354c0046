"""Backs the installation up, while it runs. Everything here blocks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path
from sqlite3 import Error as SqliteError
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DBAPIError

from stagedoor.domain.errors import Refused, SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.settings import Settings
from stagedoor.store.archives import DATABASE, MEDIA, Manifest, write_archive
from stagedoor.store.database import connect, database_url
from stagedoor.store.snapshots import is_stagedoors, write_snapshot
from stagedoor.store.vault import KEY_FILE

_DATED_NAME = "stagedoor-%Y%m%d-%H%M%S.zip"


def back_up(settings: Settings, destination: Path, *, with_key: bool = False) -> Path:
    """Into a file, or into a folder under a dated name. The file appears whole or not at all."""
    now = datetime.now(UTC)
    path = destination / now.strftime(_DATED_NAME) if destination.is_dir() else destination
    if path.exists():
        raise Refused(Phrase("{path} exists already. Choose another name.", path=str(path)))
    key = current_key(settings) if with_key else None
    if with_key and key is None:
        raise SetupError(Phrase("There is no key in {home}. Set STAGEDOOR_SECRET_KEY.", home=str(settings.home)))
    with explained(), TemporaryDirectory(prefix=".stagedoor-", dir=path.parent) as folder:
        snapshot, unfinished = Path(folder, DATABASE), Path(folder, "archive")
        # The database goes first: a file is stored before the row that names it.
        _snapshot(settings, snapshot)
        manifest = Manifest(stagedoor=version("stagedoor"), created_at=now)
        write_archive(unfinished, manifest, snapshot, settings.home / MEDIA, key)
        unfinished.replace(path)
    return path


def delete_old_backups(folder: Path, days: int) -> None:
    """Only files that `back_up` named itself."""
    cutoff = datetime.now(UTC) - timedelta(days=days)
    with explained():
        for path in folder.iterdir():
            with suppress(ValueError):
                if datetime.strptime(path.name, _DATED_NAME).replace(tzinfo=UTC) < cutoff:
                    path.unlink()


def current_key(settings: Settings) -> str | None:
    path = settings.home / KEY_FILE
    return settings.secret_key or (path.read_text().strip() if path.exists() else None)


@contextmanager
def explained() -> Iterator[None]:
    """A full disk or a database out of reach is for the operator to mend, and needs no traceback."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise SetupError(Phrase("Cannot use {path}: {cause}.", path=str(error.filename or "."), cause=cause)) from None
    except (DBAPIError, SqliteError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise SetupError(Phrase("The database could not be copied: {cause}.", cause=cause)) from None


def _snapshot(settings: Settings, path: Path) -> None:
    engine = connect(database_url(settings.home, settings.database_url))
    try:
        if not ((settings.database_url or (settings.home / DATABASE).exists()) and is_stagedoors(engine)):
            raise SetupError(
                Phrase("There is no database to back up. Check STAGEDOOR_HOME and STAGEDOOR_DATABASE_URL.")
            )
        write_snapshot(engine, path)
    finally:
        engine.dispose()

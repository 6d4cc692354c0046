"""Puts a backup in place of the installation's data: all of it, or nothing. Everything here blocks."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import Connection, Engine, select, update
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import open_database
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.transaction import RECHECK_AFTER
from stagedoor.jobs.worker import living_workers, works_in
from stagedoor.operations.backup import current_key, explained
from stagedoor.store.archives import DATABASE, MEDIA, Manifest, damaged, media_files, unpack_archive
from stagedoor.store.database import Database
from stagedoor.store.schema import migrate
from stagedoor.store.snapshots import holds_data, is_stagedoors, replace_rows, sqlite_file
from stagedoor.store.tables import FanRow, SettingRow
from stagedoor.store.vault import KEY_FILE, Vault


def restore(settings: Settings, archive: Path, *, force: bool = False, while_running: bool = False) -> Manifest:
    media = settings.home / MEDIA
    with explained(), closing(open_database(settings)) as database, ExitStack() as cleanup:
        _check_target(settings, database, force=force, while_running=while_running)
        media.mkdir(exist_ok=True)
        # The media folder may be a mount of its own, and a rename cannot cross one.
        staging = Path(mkdtemp(prefix=".restore-", dir=media))
        cleanup.callback(shutil.rmtree, staging)
        manifest = unpack_archive(archive, staging)
        snapshot = sqlite_file(staging / DATABASE)
        cleanup.callback(snapshot.dispose)
        _check_snapshot(snapshot, archive)
        key = _matching_key(settings, snapshot, staging / KEY_FILE)
        with (
            _files_swapped(settings, staging, key),
            snapshot.connect() as origin,
            database.engine.begin() as target,
        ):
            replace_rows(origin, target)
            _wake_queued_work(target, manifest.created_at)
    return manifest


def _check_target(settings: Settings, database: Database, *, force: bool, while_running: bool) -> None:
    with Session(database.engine) as session:
        elsewhere = not database.is_sqlite and living_workers(session, datetime.now(UTC))
        if not while_running and (elsewhere or works_in(settings.home)):
            raise Refused(Phrase("Stagedoor is running on this data. Stop every server and worker first."))
        if not force and (holds_data(session.connection()) or any(media_files(settings.home / MEDIA))):
            raise Refused(Phrase("This installation holds data. Back it up, then add --force to replace it."))


def _check_snapshot(snapshot: Engine, archive: Path) -> None:
    """An older version's is brought up to date, and a newer one's refused, before the target is touched."""
    try:
        with snapshot.connect() as connection:
            sound = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok" and is_stagedoors(snapshot)
    except DatabaseError:
        sound = False
    if not sound:
        raise damaged(archive)
    migrate(snapshot)


def _matching_key(settings: Settings, snapshot: Engine, archived: Path) -> str:
    key = settings.secret_key or (archived.read_text().strip() if archived.exists() else current_key(settings))
    with snapshot.connect() as connection:
        fingerprint = connection.scalar(select(SettingRow.value).where(SettingRow.name == "key"))
    if key is None or fingerprint not in (None, Vault(key).derive("fingerprint").hex()):
        raise Refused(
            Phrase(
                "This backup needs the key that it was made with. Put its secret.key in {home},"
                " or set STAGEDOOR_SECRET_KEY to that file's content. Nothing was changed.",
                home=str(settings.home),
            )
        )
    return key


@contextmanager
def _files_swapped(settings: Settings, staging: Path, key: str) -> Iterator[None]:
    """Move the backup's media and key into place, and move the old ones back if the block fails."""
    media, replaced, key_file = settings.home / MEDIA, staging / "replaced", settings.home / KEY_FILE
    replaced.mkdir()
    moves = [(old, replaced / old.name) for old in media.iterdir() if not old.name.startswith(".")]
    moves += [(new, media / new.name) for new in (staging / MEDIA).glob("*")]
    if key != current_key(settings):
        # The old key stays, since other backups may need it.
        if key_file.exists():
            moves.append((key_file, key_file.with_name(f"{KEY_FILE}.until-{datetime.now(UTC):%Y%m%d-%H%M%S}")))
        moves.append((staging / KEY_FILE, key_file))
    with ExitStack() as undo:
        for source, target in moves:
            shutil.move(source, target)
            undo.callback(shutil.move, target, source)
        yield
        undo.pop_all()


def _wake_queued_work(connection: Connection, backed_up_at: datetime) -> None:
    """The queue is not restored: all queued work has also set a timer. A conversation woken early just waits again."""
    now = datetime.now(UTC)
    for timer in (FanRow.reply_at, FanRow.send_at):
        connection.execute(
            update(FanRow).where(timer > now, timer <= backed_up_at + 2 * RECHECK_AFTER).values({timer: now})
        )

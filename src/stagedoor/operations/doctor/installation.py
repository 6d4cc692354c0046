"""The data folder, the database and its key, the local models, and whether anything is running."""

import asyncio
import os
import shutil
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.transaction import STOP_SWITCH, Transaction
from stagedoor.jobs.worker import living_workers
from stagedoor.language.intent import read_intent
from stagedoor.operations.doctor.findings import Finding, failure, fine, warning
from stagedoor.safety import screen
from stagedoor.store.database import database_url
from stagedoor.store.tables import SettingRow
from stagedoor.store.vault import KEY_FILE

DATABASE = Phrase("Database and key")
_LOW_MEGABYTES = 500


def check_folder(home: Path) -> Finding:
    subject, path = Phrase("Data folder"), str(home)
    nearest = next(folder for folder in (home, *home.parents) if os.access(folder, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return failure(
            subject, Phrase("{path} cannot be written to. Fix its rights, or set STAGEDOOR_HOME.", path=path)
        )
    if (free := shutil.disk_usage(nearest).free // 1_000_000) < _LOW_MEGABYTES:
        return warning(subject, Phrase("{path} has only {free} MB left. Free some space.", path=path, free=free))
    key = home / KEY_FILE
    if os.name == "posix" and key.exists() and key.stat().st_mode & 0o077:
        return warning(subject, Phrase("Other users can read the key. Run: chmod 600 {path}", path=str(key)))
    return fine(subject, Phrase("{path}, with {free} MB free.", path=path, free=free))


async def check_local_models() -> Finding:
    subject = Phrase("Local models")
    try:
        await asyncio.to_thread(screen.load)
        await read_intent("Hello")
        await screen.screen("Hello")
    except SetupError as error:
        return failure(subject, error.message)
    return fine(subject, Phrase("The embeddings, the intent classifier and the screen load and run."))


def has_database(settings: Settings) -> bool:
    """Raises `SetupError` if its key is missing, since opening it would make a new one."""
    url = database_url(settings.home, settings.database_url)
    if not (settings.database_url or os.access(url.database or "", os.F_OK)):
        return False
    if not (settings.secret_key or os.access(settings.home / KEY_FILE, os.R_OK)):
        raise SetupError(
            Phrase(
                "No key can be read. Put secret.key back in the data folder, or set STAGEDOOR_SECRET_KEY."
                " On a new installation, run stagedoor serve first."
            )
        )
    return True


async def check_database(runtime: Runtime) -> Finding:
    """That the runtime opened shows that the schema is current and that the key is the right one."""
    is_sqlite = runtime.database.is_sqlite

    def damage(tx: Transaction) -> str | None:
        verdict = tx.session.scalar(text("PRAGMA quick_check(1)" if is_sqlite else "SELECT 'ok'"))
        return None if verdict == "ok" else str(verdict)

    try:
        cause = await runtime.read(damage)
    except DatabaseError as error:
        cause = str(error.orig)
    if cause:
        cause = " ".join(cause.split())[:200]
        return failure(DATABASE, Phrase("The database is damaged ({cause}). Restore a backup.", cause=cause))
    name = "SQLite" if is_sqlite else "PostgreSQL"
    return fine(DATABASE, Phrase("{name} is up to date, and the key matches.", name=name))


async def check_service(runtime: Runtime) -> list[Finding]:
    subject = Phrase("Service")
    workers = await runtime.read(lambda tx: living_workers(tx.session, tx.now))
    findings = [
        fine(subject, Phrase("Processes at work: {count}.", count=workers))
        if workers
        else warning(subject, Phrase("Nothing is running, so no fan is answered. Run stagedoor serve."))
    ]
    if await runtime.read(lambda tx: tx.session.get(SettingRow, STOP_SWITCH) is not None):
        findings.append(warning(subject, Phrase("All sending is stopped. An admin can resume it in the console.")))
    return findings

"""Removes erased bytes from SQLite's files.

`secure_delete` overwrites a deleted row, but not the stale copies that it left in other pages as the table grew. Only
rewriting the database removes those.
"""

import secrets
import time
from weakref import WeakKeyDictionary

from sqlalchemy import delete, select

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.store.database import insert
from stagedoor.store.tables import SettingRow

_REWRITE = "rewrite"
_ASKED = select(SettingRow.value).where(SettingRow.name == _REWRITE)
_REST_PER_SECOND_SPENT = 4
"""Nothing can be written during a rewrite, so a run of erasures on a large database is gathered into a few."""

_resting_until: WeakKeyDictionary[Runtime, float] = WeakKeyDictionary()


def ask_for_rewrite(tx: Transaction) -> None:
    """A row, so that the request outlives a crash."""
    if tx.runtime.database.is_sqlite:
        ticket = secrets.token_hex(8)
        statement = insert(tx.session, SettingRow).values(name=_REWRITE, value=ticket)
        tx.session.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"value": ticket}))


async def scrub(runtime: Runtime) -> None:
    if not runtime.database.is_sqlite:
        return
    ticket = await runtime.database.read(lambda session: session.scalar(_ASKED))
    started = time.monotonic()
    if ticket and started >= _resting_until.get(runtime, 0):
        _resting_until[runtime] = float("inf")
        try:
            await runtime.database.rewrite()
        finally:
            _resting_until[runtime] = time.monotonic() + (time.monotonic() - started) * _REST_PER_SECOND_SPENT
        done = delete(SettingRow).where(SettingRow.name == _REWRITE, SettingRow.value == ticket)
        await runtime.database.write(lambda session: session.execute(done))
        runtime.needs_scrub = True
    if runtime.needs_scrub:
        runtime.needs_scrub = False
        if not await runtime.database.empty_log():
            runtime.needs_scrub = True

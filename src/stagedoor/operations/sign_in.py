"""Passwords and sessions. Each way of signing in gives the token of a new session."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from math import ceil

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import and_, delete, select, text

from stagedoor.domain.errors import InvalidInput, NotFound, TooFast
from stagedoor.domain.fields import storable
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.accounts import find_account, folded
from stagedoor.operations.tokens import digest, holder, issue, revoke, spend
from stagedoor.store.tables.accounts import AccountRow, PasswordAttemptRow

MIN_PASSWORD_LENGTH = 10
_MAX_PASSWORD_LENGTH = 1_000
_THROTTLE_WINDOW = timedelta(minutes=15)
_TRIES_FOR_A_NAME_FROM_AN_ADDRESS = 5
_TRIES_FROM_AN_ADDRESS = 30
_TRIES_FOR_A_NAME = 50

_WRONG = Phrase("The name or the password is wrong.")
_SPENT = Phrase("This link has been used or has expired. Ask an admin for a new one, or run: stagedoor link")

_hasher = PasswordHasher()
# One hash at a time: each takes 64 MB, and a crowd at the sign-in page must not starve the replies.
_hashing = ThreadPoolExecutor(1, "passwords")


async def with_password(runtime: Runtime, name: str, password: str, address: str) -> str:
    proven = await _prove(runtime, name, password, address, InvalidInput.at("password", _WRONG))

    def run(tx: Transaction) -> str:
        account = find_account(tx, "person", name)
        if account is None or account.password_hash != proven:
            raise InvalidInput.at("password", _WRONG)
        return _open_session(tx, account)

    return await runtime.write(run)


async def with_link(runtime: Runtime, token: str) -> str:
    return await runtime.write(lambda tx: _open_session(tx, _or_spent(spend(tx, token, "link"))))


async def invited_name(runtime: Runtime, token: str) -> str:
    """Looking does not spend an invitation, since messaging apps open the links that they carry."""
    return await runtime.read(lambda tx: _or_spent(holder(tx, token, "invitation")).name)


async def with_invitation(runtime: Runtime, token: str, password: str) -> str:
    hashed = await _hash_of_new(password, await invited_name(runtime, token))
    return await runtime.write(lambda tx: _set_password(tx, _or_spent(spend(tx, token, "invitation")), hashed))


async def change_password(runtime: Runtime, session: str, current: str, password: str, address: str) -> str:
    """Ends every session of the account. `current` is not asked of someone who has no password yet."""
    account = await runtime.read(lambda tx: _or_spent(holder(tx, session, "session")))
    if account.password_hash:
        wrong = InvalidInput.at("current", Phrase("This is not your current password."))
        await _prove(runtime, account.name, current, address, wrong)
    hashed = await _hash_of_new(password, account.name)
    return await runtime.write(lambda tx: _set_password(tx, _or_spent(holder(tx, session, "session")), hashed))


async def sign_out(runtime: Runtime, session: str) -> None:
    await runtime.write(lambda tx: spend(tx, session, "session"))


def _or_spent(account: AccountRow | None) -> AccountRow:
    if account is None:
        raise NotFound(_SPENT)
    return account


def _open_session(tx: Transaction, account: AccountRow) -> str:
    tx.audit(account.name, "sign_in")
    return issue(tx, account, "session")


def _set_password(tx: Transaction, account: AccountRow, hashed: str) -> str:
    account.password_hash = hashed
    revoke(tx, account, "session", "link", "invitation")
    tx.audit(account.name, "set_password")
    return issue(tx, account, "session")


async def _hash_of_new(password: str, name: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= _MAX_PASSWORD_LENGTH:
        bounds = {"least": MIN_PASSWORD_LENGTH, "most": _MAX_PASSWORD_LENGTH}
        raise InvalidInput.at("password", Phrase("Use between {least} and {most} characters.", **bounds))
    if len(set(folded(password).replace(folded(name), ""))) < 4:
        raise InvalidInput.at("password", Phrase("This is too easy to guess. Try a few unrelated words."))
    return await asyncio.get_running_loop().run_in_executor(_hashing, _hasher.hash, _as_typed_anywhere(password))


async def _prove(runtime: Runtime, name: str, password: str, address: str, wrong: InvalidInput) -> str:
    """The hash that `password` matches. The try is counted first, so that tries in parallel count too."""
    who, where = digest(folded(name)), digest(address)

    def begin(tx: Transaction) -> str | None:
        _count_a_try(tx, who, where)
        account = find_account(tx, "person", name)
        return account.password_hash if account else None

    stored = await runtime.write(begin)
    matches = await asyncio.get_running_loop().run_in_executor(_hashing, _matches, stored, password)
    if not (stored and matches):
        raise wrong
    own_tries = and_(PasswordAttemptRow.name_digest == who, PasswordAttemptRow.address_digest == where)
    await runtime.write(lambda tx: tx.session.execute(delete(PasswordAttemptRow).where(own_tries)))
    return stored


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        # As slow as a real check, so that the time taken does not tell which names exist.
        _hasher.hash(_as_typed_anywhere(password))
        return False
    try:
        return _hasher.verify(stored, _as_typed_anywhere(password))
    except VerificationError:
        return False


def _as_typed_anywhere(password: str) -> str:
    """Keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", storable(password))


def _count_a_try(tx: Transaction, who: str, where: str) -> None:
    if not tx.runtime.database.is_sqlite:
        tx.session.execute(text("LOCK TABLE password_attempts IN EXCLUSIVE MODE"))
    tx.session.execute(delete(PasswordAttemptRow).where(PasswordAttemptRow.at <= tx.now - _THROTTLE_WINDOW))
    same_name, same_address = PasswordAttemptRow.name_digest == who, PasswordAttemptRow.address_digest == where
    for alike, allowed in (
        (same_name & same_address, _TRIES_FOR_A_NAME_FROM_AN_ADDRESS),
        (same_address, _TRIES_FROM_AN_ADDRESS),
        (same_name, _TRIES_FOR_A_NAME),
    ):
        tries = tx.session.scalars(select(PasswordAttemptRow.at).where(alike).order_by(PasswordAttemptRow.at)).all()
        if len(tries) >= allowed:
            seconds = ceil((tries[-allowed] + _THROTTLE_WINDOW - tx.now).total_seconds())
            raise TooFast(Phrase("Too many tries. Try again in {minutes} min.", minutes=ceil(seconds / 60)), seconds)
    tx.session.add(PasswordAttemptRow(name_digest=who, address_digest=where, at=tx.now))

"""The team: people, API keys, and the creators that each may work for."""

import unicodedata
from datetime import datetime
from itertools import chain, count
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints
from sqlalchemy import delete, select

from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import InvalidInput, NotFound, Refused
from stagedoor.domain.fields import BadValue, Identifier, Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.tokens import KEY_PREFIX, Actor, actor_for, granted_creators, issue, revoke
from stagedoor.store.database import insert
from stagedoor.store.tables.accounts import AccountKind, AccountRow, GrantRow, Role

ENVIRONMENT_KEY = "api"
COMMAND_LINE = "command line"
_RESERVED = {ENVIRONMENT_KEY, COMMAND_LINE, "fan", "sample", "stagedoor", "system", "telegram"}
"""The audit log has these names for what is done without an account."""

_PEOPLE = select(AccountRow).where(AccountRow.kind == "person").order_by(AccountRow.pk)
_ADMINS = _PEOPLE.where(AccountRow.role == "admin")


def _account_name(name: str) -> str:
    if not name.isprintable() or set(name) & set("/:()") or not name.strip(". "):
        raise BadValue(Phrase("Use visible characters, without a slash, a colon or brackets."))
    return name


class Rights(Strict):
    role: Role = "operator"
    creators: list[Identifier] = Field(default_factory=list, max_length=1_000)
    """Those that an operator may work for. An admin has them all."""


class NewAccount(Rights):
    name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(_account_name)
    ]


class AccountView(BaseModel):
    name: str
    role: Role
    creators: list[str]
    has_password: bool
    created_at: datetime


async def list_accounts(runtime: Runtime, kind: AccountKind) -> list[AccountView]:
    def run(tx: Transaction) -> list[AccountView]:
        return [
            AccountView(
                name=row.name,
                role=row.role,
                creators=granted_creators(tx, row),
                has_password=row.password_hash is not None,
                created_at=row.created_at,
            )
            for row in tx.session.scalars(select(AccountRow).where(AccountRow.kind == kind).order_by(AccountRow.pk))
        ]

    return await runtime.read(run)


async def invite(runtime: Runtime, new: NewAccount, by: str) -> str:
    """Make a person's account, and give the link at which they choose their password."""
    return await runtime.write(lambda tx: _invitation(tx, _add(tx, "person", new, by)))


async def invite_again(runtime: Runtime, name: str | None, by: str) -> str:
    """A link at which `name`, or else the first admin, chooses a new password. The old one works until then."""

    def run(tx: Transaction) -> str:
        account = _account(tx, "person", name) if name else _first_admin(tx)
        tx.audit(by, "invite_again", detail=account.name)
        return _invitation(tx, account)

    return await runtime.write(run)


async def create_key(runtime: Runtime, new: NewAccount, by: str) -> str:
    """The key itself, which cannot be read again."""
    return await runtime.write(lambda tx: issue(tx, _add(tx, "key", new, by), "key"))


async def change_rights(runtime: Runtime, name: str, rights: Rights, by: str) -> None:
    def run(tx: Transaction) -> None:
        account = _account(tx, "person", name)
        if rights.role != "admin":
            _keep_an_admin(tx, account)
        _grant(tx, account, rights)
        tx.audit(by, "change_rights", detail=_described(account, rights))

    await runtime.write(run)


async def remove_account(runtime: Runtime, kind: AccountKind, name: str, by: str) -> None:
    """Its sessions, links and key go with it."""

    def run(tx: Transaction) -> None:
        account = _account(tx, kind, name)
        _keep_an_admin(tx, account)
        tx.audit(by, "remove_account" if kind == "person" else "revoke_key", detail=account.name)
        tx.session.delete(account)

    await runtime.write(run)


async def choose_language(runtime: Runtime, name: str, language: Language | None) -> None:
    def run(tx: Transaction) -> None:
        _account(tx, "person", name).language = language

    await runtime.write(run)


async def actor_with_key(runtime: Runtime, key: str) -> Actor | None:
    return await runtime.read(lambda tx: actor_for(tx, key, "key")) if key.startswith(KEY_PREFIX) else None


async def sign_in_link(runtime: Runtime, name: str | None = None) -> str:
    """A link that signs in once: as `name`, or else as the first admin, who is made if there is none."""
    return await runtime.write(lambda tx: _link(tx, _account(tx, "person", name) if name else _first_admin(tx)))


async def first_link(runtime: Runtime) -> str | None:
    """The first admin's link, while no account can sign in with a password."""
    with_password = _PEOPLE.where(AccountRow.password_hash.is_not(None)).limit(1)
    return await runtime.write(lambda tx: None if tx.session.scalar(with_password) else _link(tx, _first_admin(tx)))


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_account(tx: Transaction, kind: AccountKind, name: str) -> AccountRow | None:
    return tx.session.scalar(select(AccountRow).where(AccountRow.kind == kind, AccountRow.folded_name == folded(name)))


def _account(tx: Transaction, kind: AccountKind, name: str) -> AccountRow:
    if account := find_account(tx, kind, name):
        return account
    raise NotFound(Phrase("There is no account or key named “{name}”.", name=name))


def _add(tx: Transaction, kind: AccountKind, new: NewAccount, by: str) -> AccountRow:
    values = {"kind": kind, "name": new.name, "folded_name": folded(new.name), "role": new.role, "created_at": tx.now}
    adding = insert(tx.session, AccountRow).values(values).on_conflict_do_nothing().returning(AccountRow.pk)
    if folded(new.name) in _RESERVED or tx.session.scalar(adding) is None:
        raise InvalidInput.at("name", Phrase("“{name}” is taken. Choose another name.", name=new.name))
    account = _account(tx, kind, new.name)
    _grant(tx, account, new)
    tx.audit(by, "add_account" if kind == "person" else "create_key", detail=_described(account, new))
    return account


def _grant(tx: Transaction, account: AccountRow, rights: Rights) -> None:
    account.role = rights.role
    tx.session.execute(delete(GrantRow).where(GrantRow.account_pk == account.pk))
    for creator_id in set(rights.creators) if rights.role == "operator" else ():
        if (creator := tx.runtime.creators.find(tx.session, creator_id)) is None:
            raise InvalidInput.at("creators", Phrase("No creator has the id “{id}”.", id=creator_id))
        tx.session.add(GrantRow(account_pk=account.pk, creator_pk=creator.pk))


def _described(account: AccountRow, rights: Rights) -> str:
    return f"{account.name} ({', '.join([rights.role, *(rights.creators if rights.role == 'operator' else ())])})"


def _keep_an_admin(tx: Transaction, leaving: AccountRow) -> None:
    if tx.session.scalars(_ADMINS.with_for_update()).all() == [leaving]:
        raise Refused(Phrase("{name} is the only admin. Make someone else an admin first.", name=leaving.name))


def _first_admin(tx: Transaction) -> AccountRow:
    if admin := tx.session.scalar(_ADMINS.limit(1)):
        return admin
    taken = set(tx.session.scalars(select(AccountRow.folded_name)))
    name = next(name for name in chain(["admin"], (f"admin {n}" for n in count(2))) if name not in taken)
    return _add(tx, "person", NewAccount(name=name, role="admin"), COMMAND_LINE)


def _link(tx: Transaction, account: AccountRow) -> str:
    return f"{tx.runtime.settings.public_url}/console/link/{issue(tx, account, 'link')}"


def _invitation(tx: Transaction, account: AccountRow) -> str:
    revoke(tx, account, "invitation")
    return f"{tx.runtime.settings.public_url}/console/invitation/{issue(tx, account, 'invitation')}"

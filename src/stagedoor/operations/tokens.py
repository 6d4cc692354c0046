"""The secrets that stand for an account: sessions, links and API keys."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, or_, select

from stagedoor.domain.conversation import Language
from stagedoor.domain.fields import storable
from stagedoor.jobs.transaction import Transaction
from stagedoor.store.tables import CreatorRow
from stagedoor.store.tables.accounts import AccountRow, GrantRow, TokenPurpose, TokenRow

KEY_PREFIX = "sdk_"
LIFETIMES: dict[TokenPurpose, timedelta] = {
    "session": timedelta(days=30),
    "link": timedelta(minutes=30),
    "invitation": timedelta(days=3),
}


@dataclass(frozen=True)
class Actor:
    name: str
    is_admin: bool = False
    creators: frozenset[str] = frozenset()
    language: Language | None = None
    has_password: bool = False

    def may_see(self, creator_id: str) -> bool:
        return self.is_admin or creator_id in self.creators


def digest(secret: str) -> str:
    """Tokens are long and random, so a quick hash is enough."""
    return hashlib.sha256(storable(secret).encode()).hexdigest()


def issue(tx: Transaction, account: AccountRow, purpose: TokenPurpose) -> str:
    tx.session.execute(delete(TokenRow).where(TokenRow.expires_at <= tx.now))
    token = (KEY_PREFIX if purpose == "key" else "") + secrets.token_urlsafe(32)
    expires_at = tx.now + LIFETIMES[purpose] if purpose in LIFETIMES else None
    tx.session.add(TokenRow(digest=digest(token), account_pk=account.pk, purpose=purpose, expires_at=expires_at))
    return token


def holder(tx: Transaction, token: str, purpose: TokenPurpose) -> AccountRow | None:
    in_force = or_(TokenRow.expires_at.is_(None), TokenRow.expires_at > tx.now)
    return tx.session.scalar(
        select(AccountRow).join(TokenRow).where(TokenRow.digest == digest(token), TokenRow.purpose == purpose, in_force)
    )


def spend(tx: Transaction, token: str, purpose: TokenPurpose) -> AccountRow | None:
    """End a token and give its account. Of two requests that race, one gets None."""
    account = holder(tx, token, purpose)
    ending = delete(TokenRow).where(TokenRow.digest == digest(token)).returning(TokenRow.digest)
    return account if account and tx.session.scalar(ending) else None


def revoke(tx: Transaction, account: AccountRow, *purposes: TokenPurpose) -> None:
    tx.session.execute(delete(TokenRow).where(TokenRow.account_pk == account.pk, TokenRow.purpose.in_(purposes)))


def granted_creators(tx: Transaction, account: AccountRow) -> list[str]:
    if account.role == "admin":
        return []
    granted = select(CreatorRow.id).join(GrantRow).where(GrantRow.account_pk == account.pk).order_by(CreatorRow.id)
    return list(tx.session.scalars(granted))


def actor_for(tx: Transaction, token: str, purpose: TokenPurpose) -> Actor | None:
    if (account := holder(tx, token, purpose)) is None:
        return None
    creators = frozenset(granted_creators(tx, account))
    return Actor(account.name, account.role == "admin", creators, account.language, account.password_hash is not None)

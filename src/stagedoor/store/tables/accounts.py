"""Who may use the console and the API."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from stagedoor.domain.conversation import Language
from stagedoor.store.tables.base import NEVER_REUSE_KEYS, Base, CreatorKey, PrimaryKey

Role = Literal["admin", "operator"]
AccountKind = Literal["person", "key"]
TokenPurpose = Literal["session", "link", "invitation", "key"]


class AccountRow(Base):
    """A person or an API key. They share a table so that one name never stands for two of them."""

    __tablename__ = "accounts"
    __table_args__ = (NEVER_REUSE_KEYS,)

    pk: Mapped[PrimaryKey]
    kind: Mapped[AccountKind]
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(unique=True)
    role: Mapped[Role]
    password_hash: Mapped[str | None]
    language: Mapped[Language | None]
    """None follows the browser."""
    created_at: Mapped[datetime]


class GrantRow(Base):
    """Lets an operator work for one creator. It goes with the creator, so a namesake inherits nobody."""

    __tablename__ = "grants"

    account_pk: Mapped[int] = mapped_column(ForeignKey("accounts.pk", ondelete="CASCADE"), primary_key=True)
    creator_pk: Mapped[CreatorKey] = mapped_column(primary_key=True)


class TokenRow(Base):
    """A secret that stands for an account. Only its digest is kept."""

    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account_pk: Mapped[int] = mapped_column(ForeignKey("accounts.pk", ondelete="CASCADE"), index=True)
    purpose: Mapped[TokenPurpose]
    expires_at: Mapped[datetime | None]


class PasswordAttemptRow(Base):
    """A try at a password that has not proved right. Digests only: people type passwords into the name's box."""

    __tablename__ = "password_attempts"

    pk: Mapped[PrimaryKey]
    name_digest: Mapped[str]
    address_digest: Mapped[str]
    at: Mapped[datetime]

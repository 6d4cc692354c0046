"""What belongs to the installation as a whole."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from stagedoor.store.tables.base import Base, PrimaryKey


class SettingRow(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class LeaseRow(Base):
    """A duty that one process holds for as long as it keeps renewing it."""

    __tablename__ = "leases"

    name: Mapped[str] = mapped_column(primary_key=True)
    holder: Mapped[str]
    until: Mapped[datetime]


class AuditRow(Base):
    """Who did what. It holds no fan's text, and forgets which fan when they are erased."""

    __tablename__ = "audit"

    pk: Mapped[PrimaryKey]
    at: Mapped[datetime]
    actor: Mapped[str]
    action: Mapped[str]
    creator_id: Mapped[str | None]
    fan_pk: Mapped[int | None] = mapped_column(ForeignKey("fans.pk", ondelete="SET NULL"), index=True)
    detail: Mapped[str] = mapped_column(default="")

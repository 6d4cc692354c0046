"""Column types that behave the same on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Literal

from sqlalchemy import JSON, BigInteger, DateTime, Dialect, ForeignKey, Integer, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, mapped_column

from stagedoor.domain.fields import storable
from stagedoor.domain.phrase import Phrase


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class SafeText(TypeDecorator[str]):
    """Text from a fan or a model may hold what a database would reject."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return storable(value) if value else value


class StoredPhrase(TypeDecorator[Phrase]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Phrase | None, dialect: Dialect) -> dict[str, Any] | None:
        return value.to_json() if value else None

    def process_result_value(self, value: dict[str, Any] | None, dialect: Dialect) -> Phrase | None:
        return Phrase.from_json(value) if value else None


_JSON = JSON(none_as_null=True)

NEVER_REUSE_KEYS = {"sqlite_autoincrement": True}
"""Work in flight holds keys. If one were reused after an erasure, that work would land on someone else."""


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        int: BigInteger().with_variant(Integer, "sqlite"),
        str: SafeText,
        Literal: SafeText,
        datetime: UtcTime,
        Phrase: StoredPhrase,
        dict[str, Any]: _JSON,
        dict[str, str]: _JSON,
        list[str]: _JSON,
        list[dict[str, Any]]: _JSON,
    }


PrimaryKey = Annotated[int, mapped_column(primary_key=True)]
CreatorKey = Annotated[int, mapped_column(ForeignKey("creators.pk", ondelete="CASCADE"))]
FanKey = Annotated[int, mapped_column(ForeignKey("fans.pk", ondelete="CASCADE"))]
"""Erasing a fan deletes every row that holds one of these."""

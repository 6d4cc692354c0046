"""Creator documents, parsed once for each version."""

import json
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from stagedoor.domain.agents import ModelSettings
from stagedoor.domain.creator import Creator
from stagedoor.domain.document import public_document, secrets_of, with_secrets
from stagedoor.domain.errors import NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.store.database import insert
from stagedoor.store.tables import CreatorRow
from stagedoor.store.vault import Vault

_VERSIONS = select(CreatorRow.pk, CreatorRow.version)
_VERSION_BY_ID = _VERSIONS.where(CreatorRow.id == bindparam("id"))
_VERSION_BY_PK = _VERSIONS.where(CreatorRow.pk == bindparam("pk"))


@dataclass(frozen=True)
class StoredCreator:
    pk: int
    id: str
    version: int
    document: Creator
    """As it was saved."""
    effective: Creator
    """With the installation's default model filled in."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.document.timezone)


class Creators:
    def __init__(self, vault: Vault, default_model: ModelSettings) -> None:
        self._vault = vault
        self._default_model = default_model
        self._parsed: dict[int, StoredCreator] = {}

    def find(self, session: Session, creator_id: str) -> StoredCreator | None:
        row = session.execute(_VERSION_BY_ID, {"id": creator_id}).first()
        return self.at_version(session, row.pk, row.version) if row else None

    def get(self, session: Session, creator_id: str) -> StoredCreator:
        if creator := self.find(session, creator_id):
            return creator
        raise NotFound(Phrase("There is no creator “{id}”.", id=creator_id))

    def by_pk(self, session: Session, pk: int) -> StoredCreator:
        return self.at_version(session, pk, session.execute(_VERSION_BY_PK, {"pk": pk}).one().version)

    def all(self, session: Session) -> list[StoredCreator]:
        rows = session.execute(_VERSIONS.order_by(CreatorRow.pk)).all()
        return [self.at_version(session, row.pk, row.version) for row in rows]

    def at_version(self, session: Session, pk: int, version: int) -> StoredCreator:
        known = self._parsed.get(pk)
        if known is None or known.version != version:
            row = session.get_one(CreatorRow, pk)
            document = with_secrets(row.document, json.loads(self._vault.decrypt(row.secrets)))
            effective = document.with_default_model(self._default_model)
            known = self._parsed[pk] = StoredCreator(pk, row.id, row.version, document, effective)
        return known

    def save(self, session: Session, creator_id: str, document: Creator, by: str, now: datetime) -> int:
        """Store a new version and give the creator's key. Nothing is cached: the transaction may yet fail."""
        values = {
            "document": public_document(document),
            "secrets": self._vault.encrypt(json.dumps(secrets_of(document))),
            "updated_at": now,
            "updated_by": by,
        }
        statement = insert(session, CreatorRow).values(id=creator_id, version=1, **values)
        upsert = statement.on_conflict_do_update(
            index_elements=["id"], set_=values | {"version": CreatorRow.version + 1}
        )
        return session.execute(upsert.returning(CreatorRow.pk)).scalar_one()

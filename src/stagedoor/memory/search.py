"""Long-term memory: a creator's knowledge and one fan's past, loaded from the database and kept warm."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

import numpy as np
from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from stagedoor.domain.conversation import Hit
from stagedoor.domain.creator import Creator
from stagedoor.language.embeddings import Vectors, embed
from stagedoor.memory.index import Entry, Index, rank, split_note
from stagedoor.store.creators import StoredCreator
from stagedoor.store.database import Database, insert
from stagedoor.store.tables import FanRow, MessageRow, NoteVectorRow

_MESSAGES_KEPT_WARM = 40_000
_FANS_KEPT_WARM = 500

_FAN = select(FanRow.memory_version, FanRow.name).where(FanRow.pk == bindparam("fan"))
_NEW_MESSAGES = (
    select(MessageRow.pk, MessageRow.id, MessageRow.text, MessageRow.vector, MessageRow.author, MessageRow.sent_at)
    .where(MessageRow.fan_pk == bindparam("fan"), MessageRow.pk > bindparam("after"))
    .where(MessageRow.author != "system", MessageRow.author != "notice", MessageRow.text != "")
    .order_by(MessageRow.sent_at, MessageRow.pk)
)


def pack(vector: Vectors) -> bytes:
    return vector.astype("<f2").tobytes()


def _unpack(stored: bytes | None) -> Vectors | None:
    return np.frombuffer(stored, "<f2").astype(np.float32) if stored else None


@dataclass
class _Past:
    version: tuple[int, str | None, str]
    """What the index was built from: the fan's `memory_version` and both speakers' names."""
    index: Index = field(default_factory=Index)
    last_pk: int = 0
    size: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._knowledge: dict[int, tuple[int, Index]] = {}
        self._knowledge_lock = threading.Lock()
        self._pasts: OrderedDict[int, _Past] = OrderedDict()
        self._pasts_lock = threading.Lock()

    async def search(
        self, creator: StoredCreator, fan_pk: int | None, query: str, limit: int, exclude: Set[str] = frozenset()
    ) -> Sequence[Hit]:
        """With no fan, only the creator's knowledge is searched."""
        if fan_pk is None and not creator.document.knowledge:
            return ()
        [vector] = await embed([query])

        def run(session: Session) -> Sequence[Hit]:
            knowledge = self._knowledge_of(session, creator)
            if fan_pk is None:
                return rank(query, vector, [knowledge], limit)
            past = self._past_of(session, creator, fan_pk)
            with past.lock:
                self._catch_up(session, fan_pk, past)
                return rank(query, vector, [knowledge, past.index], limit, exclude)

        return await self._database.read(run)

    async def embed_knowledge(self, document: Creator, previous: StoredCreator | None) -> dict[str, bytes]:
        """A vector for each passage, by digest. Those that `previous` already had are not computed again."""
        stored = await self._database.read(lambda session: _stored_vectors(session, previous.pk) if previous else {})
        passages = {_digest(text): text for _, text in _passages(document)}
        missing = [digest for digest in passages if digest not in stored]
        vectors = await embed([passages[digest] for digest in missing], bulk=True) if missing else ()
        known = stored | {digest: pack(vector) for digest, vector in zip(missing, vectors, strict=True)}
        return {digest: known[digest] for digest in passages}

    def forget(self, fan_pk: int) -> None:
        with self._pasts_lock:
            self._pasts.pop(fan_pk, None)

    def _knowledge_of(self, session: Session, creator: StoredCreator) -> Index:
        if (known := self._knowledge.get(creator.pk)) and known[0] >= creator.version:
            return known[1]
        with self._knowledge_lock:
            if not (known := self._knowledge.get(creator.pk)) or known[0] < creator.version:
                vectors = _stored_vectors(session, creator.pk)
                entries = [
                    Entry(note_id, text, "knowledge", _unpack(vectors.get(_digest(text))))
                    for note_id, text in _passages(creator.document)
                ]
                known = self._knowledge[creator.pk] = (creator.version, Index(entries))
            return known[1]

    def _past_of(self, session: Session, creator: StoredCreator, fan_pk: int) -> _Past:
        memory_version, name = session.connection().execute(_FAN, {"fan": fan_pk}).first() or (-1, None)
        version = (memory_version, name, creator.document.name)
        with self._pasts_lock:
            past = self._pasts.pop(fan_pk, None)
            if past is None or past.version != version:
                past = _Past(version)
                self._make_room()
            self._pasts[fan_pk] = past
            return past

    def _make_room(self) -> None:
        held = sum(past.size for past in self._pasts.values())
        while held > _MESSAGES_KEPT_WARM or len(self._pasts) >= _FANS_KEPT_WARM:
            held -= self._pasts.popitem(last=False)[1].size

    def _catch_up(self, session: Session, fan_pk: int, past: _Past) -> None:
        rows = session.connection().execute(_NEW_MESSAGES, {"fan": fan_pk, "after": past.last_pk}).all()
        if not rows:
            return
        _, fan_name, creator_name = past.version
        speakers = {"fan": fan_name or "", "creator": creator_name}
        past.index.extend(
            [
                Entry(message_id, text, "message", _unpack(vector), author, sent_at, speakers.get(author, ""))
                for _, message_id, text, vector, author, sent_at in rows
            ]
        )
        past.last_pk = max(row.pk for row in rows)
        past.size += len(rows)


def store_knowledge(session: Session, creator_pk: int, vectors: Mapping[str, bytes]) -> None:
    mine = NoteVectorRow.creator_pk == creator_pk
    stored = set(session.scalars(select(NoteVectorRow.digest).where(mine)))
    if stale := [{"stale": digest} for digest in stored - vectors.keys()]:
        session.connection().execute(
            delete(NoteVectorRow).where(mine, NoteVectorRow.digest == bindparam("stale")), stale
        )
    if new := [{"creator_pk": creator_pk, "digest": d, "vector": v} for d, v in vectors.items() if d not in stored]:
        session.execute(insert(session, NoteVectorRow), new)


def _stored_vectors(session: Session, creator_pk: int) -> dict[str, bytes]:
    query = select(NoteVectorRow.digest, NoteVectorRow.vector).where(NoteVectorRow.creator_pk == creator_pk)
    return {row.digest: row.vector for row in session.execute(query)}


def _passages(document: Creator) -> list[tuple[str, str]]:
    return [
        (f"knowledge:{number}", f"{note.title}: {passage}" if note.title else passage)
        for number, note in enumerate(document.knowledge)
        for passage in split_note(note.text)
    ]


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()

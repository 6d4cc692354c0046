"""One database transaction, and a conversation opened inside it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from stagedoor.channels.base import Channel, Recipient
from stagedoor.domain.conversation import Flag, Language, Mode
from stagedoor.domain.creator import Creator
from stagedoor.domain.errors import NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.queue import Work
from stagedoor.store.creators import StoredCreator
from stagedoor.store.database import insert_if_new
from stagedoor.store.tables import AuditRow, CreatorRow, FanRow, SettingRow

if TYPE_CHECKING:
    from stagedoor.jobs.runtime import Runtime

STOP_SWITCH = "stopped"
RECHECK_AFTER = timedelta(seconds=60)
"""Enqueued work also leaves a timer behind, in case it dies of an error before it has done anything."""

_FANS = select(FanRow, CreatorRow.version, select(SettingRow.name).where(SettingRow.name == STOP_SWITCH).exists()).join(
    CreatorRow
)
_BY_PK = _FANS.where(FanRow.pk == bindparam("pk"))
_BY_ID = _FANS.where(CreatorRow.id == bindparam("creator"), FanRow.id == bindparam("fan"))
_QUERIES = {
    ("pk", False): _BY_PK,
    ("id", False): _BY_ID,
    ("pk", True): _BY_PK.with_for_update(of=FanRow),
    ("id", True): _BY_ID.with_for_update(of=FanRow),
}


@dataclass(eq=False)
class Chat:
    """One conversation. In a writing transaction its fan's row is locked, which puts all changes to it in order."""

    tx: "Transaction"
    fan: FanRow
    creator: StoredCreator
    stopped: bool
    reschedule: bool = True
    """Cleared by a change that cannot affect what happens next, to save asking."""

    def __post_init__(self) -> None:
        self.session = self.tx.session
        self.now = self.tx.now

    @property
    def document(self) -> Creator:
        return self.creator.document

    @property
    def channel(self) -> Channel:
        return self.tx.runtime.channels[self.fan.channel]

    @property
    def language(self) -> Language:
        return self.fan.language or self.document.language

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.fan.timezone or self.document.timezone)

    @property
    def mode(self) -> Mode:
        if self.document.mode == "off" or not self.fan.auto_reply:
            return "off"
        return self.fan.mode or self.document.mode

    @property
    def flags(self) -> frozenset[Flag]:
        return self.fan.flags_at(self.now)

    @property
    def recipient(self) -> Recipient:
        return Recipient(self.creator.id, self.document, self.fan.id, self.fan.address, self.language)

    def wake(self, work: Work) -> None:
        self.tx.wakes.add((work, self.fan.pk))
        self.recheck_later(work)
        if work == "send":
            self.tx.topics.add(f"work:{self.fan.pk}")

    def recheck_later(self, work: Work) -> None:
        """A timer that is nearly right is left as it is, which spares a write at each step of a reply."""
        column = "reply_at" if work == "reply" else "send_at"
        timer = getattr(self.fan, column)
        if timer is None or not RECHECK_AFTER / 2 < timer - self.now <= RECHECK_AFTER:
            setattr(self.fan, column, self.now + RECHECK_AFTER)

    def audit(self, by: str, action: str, detail: str = "") -> None:
        self.tx.audit(by, action, self.creator.id, detail, self.fan.pk)


class Transaction:
    def __init__(self, runtime: "Runtime", session: Session, *, writing: bool) -> None:
        self.runtime = runtime
        self.session = session
        self.now = runtime.clock.now()
        self.chats: dict[int, Chat] = {}
        self.wakes: set[tuple[Work, int]] = set()
        self.topics: set[str] = set()
        self._writing = writing

    def creator(self, creator_id: str) -> StoredCreator:
        return self.runtime.creators.get(self.session, creator_id)

    def chat(self, creator_id: str, fan_id: str) -> Chat:
        if chat := self.find_chat(creator_id, fan_id):
            return chat
        self.creator(creator_id)
        raise NotFound(Phrase("There is no fan “{id}”.", id=fan_id))

    def find_chat(self, creator_id: str, fan_id: str) -> Chat | None:
        return self._open("id", creator=creator_id, fan=fan_id)

    def chat_by_pk(self, fan_pk: int) -> Chat | None:
        """None if the fan was erased."""
        return self.chats.get(fan_pk) or self._open("pk", pk=fan_pk)

    def chat_or_new(self, creator_id: str, fan_id: str, **new_fan: object) -> Chat:
        if chat := self.find_chat(creator_id, fan_id):
            return chat
        values = {"creator_pk": self.creator(creator_id).pk, "id": fan_id, "created_at": self.now} | new_fan
        self.session.connection().execute(insert_if_new(self.session, FanRow), values)
        return self.chat(creator_id, fan_id)

    def audit(
        self, by: str, action: str, creator_id: str | None = None, detail: str = "", fan_pk: int | None = None
    ) -> None:
        row = AuditRow(at=self.now, actor=by, action=action, creator_id=creator_id, detail=detail, fan_pk=fan_pk)
        self.session.add(row)

    def _open(self, by: str, **key: object) -> Chat | None:
        found = self.session.execute(_QUERIES[by, self._writing], key).first()
        if found is None:
            return None
        fan, version, stopped = found
        creator = self.runtime.creators.at_version(self.session, fan.creator_pk, version)
        self.topics |= {f"fan:{fan.pk}", f"creator:{creator.pk}"}
        return self.chats.setdefault(fan.pk, Chat(self, fan, creator, stopped))

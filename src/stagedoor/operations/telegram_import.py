"""Past chats from a Telegram Desktop export, on the local models only."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from pydantic import BaseModel
from sqlalchemy import delete, func, select, update

from stagedoor.channels.telegram.address import CHANNEL, fan_id_of
from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import InvalidInput, Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.tracing import diagnose, log_crash
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.creators import get_creator
from stagedoor.operations.messages import import_history
from stagedoor.operations.proposals import propose
from stagedoor.operations.readers import ExportedChat, read_telegram_export
from stagedoor.operations.views import said
from stagedoor.store.tables import CreatorRow, FanRow, MessageRow
from stagedoor.store.tables.learning import ImportRow, ImportStatus

_REPORT_EVERY_SECONDS = 1
_PRESUMED_DEAD_AFTER = timedelta(seconds=60)
_LONGEST_NAME = 200
_INTERRUPTED = Phrase("The import was interrupted. Start it again: nothing will be added twice.")

_running: set[asyncio.Task[None]] = set()
"""The event loop holds its tasks only weakly."""


class ChatSummary(BaseModel):
    id: str
    name: str
    messages: int
    from_creator: int
    first_at: datetime
    last_at: datetime
    imported: bool
    """This fan exists already."""


class ImportProgress(BaseModel):
    id: str
    status: ImportStatus
    chats: int
    total: int
    done: int
    added: int
    """`total`, `done` and `added` count messages."""
    proposals: int
    error: str | None
    started_at: datetime

    @property
    def is_over(self) -> bool:
        return self.status in ("done", "failed")


async def list_exported_chats(runtime: Runtime, creator_id: str, content: bytes) -> list[ChatSummary]:
    """The busiest first. Nothing is stored."""
    chats = await _read(runtime, creator_id, content)

    def run(tx: Transaction) -> list[ChatSummary]:
        fans = set(tx.session.scalars(select(FanRow.id).where(FanRow.creator_pk == tx.creator(creator_id).pk)))
        return [
            ChatSummary(
                id=chat.id,
                name=chat.name,
                messages=len(chat.messages),
                from_creator=sum(message.author == "creator" for message in chat.messages),
                first_at=chat.messages[0].sent_at,
                last_at=chat.messages[-1].sent_at,
                imported=_fan_id(chat) in fans,
            )
            for chat in sorted(chats, key=lambda chat: len(chat.messages), reverse=True)
        ]

    return await runtime.read(run)


async def start_telegram_import(
    runtime: Runtime, creator_id: str, content: bytes, chat_ids: Sequence[str], by: str
) -> ImportProgress:
    """The whole file is checked first. The work then goes on in this process, and `latest_import` follows it."""
    if not chat_ids:
        raise InvalidInput.at("chats", Phrase("Pick at least one chat."))
    chats = {chat.id: chat for chat in await _read(runtime, creator_id, content)}
    if (unknown := next((chat_id for chat_id in chat_ids if chat_id not in chats), None)) is not None:
        raise InvalidInput.at("chats", Phrase("This export has no chat “{id}” that can be imported.", id=unknown))
    picked = [chats[chat_id] for chat_id in dict.fromkeys(chat_ids)]
    row, fan_pks = await runtime.write(partial(_begin, creator_id, picked, by))
    task = asyncio.create_task(_Import(runtime, creator_id, row.pk).run(dict(zip(fan_pks, picked, strict=True))))
    _running.add(task)
    task.add_done_callback(_running.discard)
    return _progress(row, row.started_at, "en")


async def latest_import(runtime: Runtime, creator_id: str, language: Language = "en") -> ImportProgress | None:
    def run(tx: Transaction) -> ImportProgress | None:
        row = tx.session.scalar(select(ImportRow).where(ImportRow.creator_pk == tx.creator(creator_id).pk))
        return _progress(row, tx.now, language) if row else None

    return await runtime.read(run)


@dataclass
class _Import:
    runtime: Runtime
    creator_id: str
    pk: int
    status: ImportStatus = "running"
    done: int = 0
    added: int = 0
    proposals: int = 0
    error: Phrase | None = None
    under_way: tuple[int, int, int] | None = None
    """The fan being imported, how many messages they had before, and how many their chat holds."""

    async def run(self, chats: dict[int, ExportedChat]) -> None:
        work = asyncio.create_task(self._work(chats))
        try:
            while not work.done():
                await asyncio.wait([work], timeout=_REPORT_EVERY_SECONDS)
                await self.runtime.write(self._report)
            await self.runtime.write(self._report)
        except Exception as error:
            log_crash(error)
        finally:
            work.cancel()

    async def _work(self, chats: dict[int, ExportedChat]) -> None:
        try:
            for fan_pk, chat in chats.items():
                # A fan who was erased since the start must not be brought back.
                if (before := await self.runtime.read(partial(_messages_of, fan_pk))) is not None:
                    self.under_way = fan_pk, before, len(chat.messages)
                    self.added += await import_history(self.runtime, self.creator_id, _fan_id(chat), chat.messages)
                self.under_way, self.done = None, self.done + len(chat.messages)
            self.status = "proposing"
            self.proposals = await propose(self.runtime, self.creator_id)
            self.status = "done"
        except Exception as error:
            log_crash(error)
            self.status, self.error = "failed", diagnose(error)

    def _report(self, tx: Transaction) -> None:
        values = {name: getattr(self, name) for name in ("status", "done", "added", "proposals", "error")}
        if under_way := self.under_way:
            fan_pk, before, size = under_way
            values["done"] += min(max((_messages_of(fan_pk, tx) or 0) - before, 0), size)
        tx.session.execute(update(ImportRow).where(ImportRow.pk == self.pk).values(alive_at=tx.now, **values))


async def _read(runtime: Runtime, creator_id: str, content: bytes) -> list[ExportedChat]:
    creator = await get_creator(runtime, creator_id)
    telegram = creator.document.channels.telegram
    left_out = set(map(str, telegram.leave_out if telegram else ()))
    chats = await asyncio.to_thread(read_telegram_export, content, creator.zone)
    return [chat for chat in chats if chat.id not in left_out]


def _fan_id(chat: ExportedChat) -> str:
    return fan_id_of(int(chat.id), business=True)


def _begin(creator_id: str, chats: Sequence[ExportedChat], by: str, tx: Transaction) -> tuple[ImportRow, list[int]]:
    creator = tx.creator(creator_id)
    tx.session.execute(select(CreatorRow.pk).where(CreatorRow.pk == creator.pk).with_for_update(key_share=True))
    own = ImportRow.creator_pk == creator.pk
    if any(not _progress(row, tx.now, "en").is_over for row in tx.session.scalars(select(ImportRow).where(own))):
        raise Refused(Phrase("An import is running for this creator. Wait for it to end."))
    tx.session.execute(delete(ImportRow).where(own))
    total = sum(len(chat.messages) for chat in chats)
    row = ImportRow(creator_pk=creator.pk, chats=len(chats), total=total, started_at=tx.now, alive_at=tx.now)
    tx.session.add(row)
    fan_pks = []
    for exported in chats:
        # The Telegram channel asks for the fan's agreement when they next write.
        chat = tx.chat_or_new(creator_id, _fan_id(exported), channel=CHANNEL, hosted_models_allowed=False)
        chat.fan.name, chat.reschedule = chat.fan.name or exported.name[:_LONGEST_NAME] or None, False
        fan_pks.append(chat.fan.pk)
    tx.audit(by, "import_telegram", creator_id, str(len(chats)))
    tx.session.flush()
    return row, fan_pks


def _messages_of(fan_pk: int, tx: Transaction) -> int | None:
    """None if the fan has been erased."""
    count = select(func.count()).where(MessageRow.fan_pk == FanRow.pk).scalar_subquery()
    found: int | None = tx.session.scalar(select(count).select_from(FanRow).where(FanRow.pk == fan_pk))
    return found


def _progress(row: ImportRow, now: datetime, language: Language) -> ImportProgress:
    has_died = row.status in ("running", "proposing") and now - row.alive_at > _PRESUMED_DEAD_AFTER
    return ImportProgress(
        id=str(row.pk),
        status="failed" if has_died else row.status,
        error=said(_INTERRUPTED if has_died else row.error, language),
        **{name: getattr(row, name) for name in ("chats", "total", "done", "added", "proposals", "started_at")},
    )

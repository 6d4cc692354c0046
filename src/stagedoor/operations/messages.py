"""A conversation's messages: reading them, importing past ones, searching them."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel
from sqlalchemy import select

from stagedoor.domain.conversation import Flag, Hit, Intent, Language, Message
from stagedoor.jobs.deliveries import item_path, voice_path
from stagedoor.jobs.records import add_message
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import offers_of
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.detect import detect_language
from stagedoor.language.embeddings import embed
from stagedoor.language.intent import read_intent
from stagedoor.language.return_times import return_time
from stagedoor.memory.search import pack
from stagedoor.operations.creators import get_creator
from stagedoor.operations.views import MessageView, UnsentView
from stagedoor.safety.screen import screen
from stagedoor.store.messages import page_of_messages
from stagedoor.store.tables import MessageRow, OutboxRow

_IMPORT_BATCH = 500
"""Small enough that replies get their turn at the database between two batches."""


class Analysis(BaseModel):
    intent: Intent
    confidence: int
    flags: list[Flag]
    return_at: datetime | None


async def list_messages(
    runtime: Runtime,
    creator_id: str,
    fan_id: str,
    limit: int = 100,
    before: str | None = None,
    after: str | None = None,
    language: Language = "en",
) -> list[MessageView]:
    def run(tx: Transaction) -> list[MessageView]:
        chat = tx.chat(creator_id, fan_id)
        rows = page_of_messages(tx.session, chat.fan.pk, limit, before, after)
        return message_views(chat, rows, language, runtime.settings.public_url)

    return await runtime.read(run)


def message_views(chat: Chat, rows: Sequence[MessageRow], language: Language, base_url: str = "") -> list[MessageView]:
    offers = {offer.id: offer for offer in offers_of(chat)} if any(row.offer_id for row in rows) else {}

    def attachment(row: MessageRow) -> dict[str, Any]:
        if row.voice_file:
            return {"media_url": base_url + voice_path(chat.fan.pk, row.voice_file)}
        if (offer := offers.get(row.offer_id or "")) is None:
            return {}
        item, path = offer.as_offer().item, item_path(offer)
        sale = {"offer": offer.id, "price": item.price, "currency": item.currency} if item.kind == "paid" else {}
        return {"item": item.id, "media_url": base_url + path if path and path.startswith("/") else path, **sale}

    return [MessageView.of(row, language, **attachment(row)) for row in rows]


async def list_unsent(runtime: Runtime, creator_id: str, fan_id: str, language: Language = "en") -> list[UnsentView]:
    """What is on its way, what failed, and what may or may not have arrived."""
    return await runtime.read(lambda tx: unsent_views(tx.chat(creator_id, fan_id), language))


def unsent_views(chat: Chat, language: Language) -> list[UnsentView]:
    rows = chat.session.scalars(select(OutboxRow).where(OutboxRow.fan_pk == chat.fan.pk).order_by(OutboxRow.pk))
    return [UnsentView.of(row, language) for row in rows]


async def import_history(runtime: Runtime, creator_id: str, fan_id: str, messages: Sequence[Message]) -> int:
    """Store past messages, on the local models only, and give how many were new. Importing again adds nothing twice."""
    chat = await runtime.write(lambda tx: tx.chat_or_new(creator_id, fan_id))
    first_of_each: dict[str, Message] = {}
    for message in messages:
        first_of_each.setdefault(message.id, message)
    ordered = sorted(first_of_each.values(), key=lambda message: message.sent_at)
    added = 0
    for start in range(0, len(ordered), _IMPORT_BATCH):
        batch = ordered[start : start + _IMPORT_BATCH]
        known = await runtime.read(partial(_known_ids, chat.fan.pk, batch))
        if new := [message for message in batch if message.id not in known]:
            vectors = [pack(vector) for vector in await embed([message.text for message in new], bulk=True)]
            added += await runtime.write(partial(_store_history, chat.fan.pk, new, vectors))
    runtime.habits.forget_crowd(chat.creator.pk)
    return added


async def search_memory(runtime: Runtime, creator_id: str, fan_id: str, query: str, limit: int) -> Sequence[Hit]:
    chat = await runtime.read(lambda tx: tx.chat(creator_id, fan_id))
    return await runtime.memory.search(chat.creator, chat.fan.pk, query, limit)


async def analyze(
    runtime: Runtime, creator_id: str, text: str, at: datetime | None = None, timezone: str | None = None
) -> Analysis:
    """How the built-in models read one message. Nothing is stored."""
    creator = await get_creator(runtime, creator_id)
    zone = ZoneInfo(timezone) if timezone else creator.zone
    intent, confidence = await read_intent(text)
    back = return_time(text, at or runtime.clock.now(), zone)
    flags = sorted((await screen(text)).flags)
    return Analysis(
        intent=intent, confidence=confidence, flags=flags, return_at=back.astimezone(zone) if back else None
    )


def _known_ids(fan_pk: int, messages: Sequence[Message], tx: Transaction) -> set[str]:
    ids = [message.id for message in messages]
    return set(tx.session.scalars(select(MessageRow.id).where(MessageRow.fan_pk == fan_pk, MessageRow.id.in_(ids))))


def _store_history(fan_pk: int, messages: Sequence[Message], vectors: Sequence[bytes], tx: Transaction) -> int:
    chat = tx.chat_by_pk(fan_pk)
    if chat is None:
        return 0  # Erased during the import, which must not bring them back.
    known = _known_ids(fan_pk, messages, tx)
    for message, vector in zip(messages, vectors, strict=True):
        if message.id not in known:
            add_message(chat, MessageRow(**vars(message), vector=vector))
    chat.fan.memory_version += 1
    if chat.fan.language is None:
        chat.fan.language = detect_language(" ".join(m.text[:200] for m in messages[-20:] if m.author == "fan"))
    return len(messages) - len(known)

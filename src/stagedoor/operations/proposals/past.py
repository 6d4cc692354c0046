"""The chats in which the creator wrote in person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from stagedoor.domain.conversation import STOPPING_FLAGS, Message
from stagedoor.jobs.fact_book import current_facts
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.store.creators import StoredCreator
from stagedoor.store.messages import latest_without_notices
from stagedoor.store.tables import FanRow, MessageRow

_MOST_CHATS = 500
_MOST_MESSAGES = 30_000
_MOST_OF_ONE_CHAT = 2_000


@dataclass(frozen=True)
class PastChat:
    name: str
    facts: Sequence[tuple[str, str]]
    """Each with its kind."""
    messages: Sequence[Message]


async def read_past(runtime: Runtime, creator: StoredCreator) -> list[PastChat]:
    """The end of each of the latest chats. Each is a query of its own, so that replies pass between them."""
    wrote = select(MessageRow.pk).where(MessageRow.fan_pk == FanRow.pk, MessageRow.author == "creator").exists()
    latest = select(FanRow.pk).where(FanRow.creator_pk == creator.pk, wrote).order_by(FanRow.last_message_at.desc())
    fan_pks = await runtime.read(lambda tx: tx.session.scalars(latest.limit(_MOST_CHATS)).all())
    limit = min(_MOST_OF_ONE_CHAT, _MOST_MESSAGES // max(len(fan_pks), 1))
    chats = [await runtime.read(partial(_chat, fan_pk, limit)) for fan_pk in fan_pks]
    return [chat for chat in chats if chat]


def _chat(fan_pk: int, limit: int, tx: Transaction) -> PastChat | None:
    chat = tx.chat_by_pk(fan_pk)
    if chat is None or chat.flags & STOPPING_FLAGS:
        return None
    messages = [row.as_message() for row in latest_without_notices(tx.session, fan_pk, limit) if row.author != "system"]
    return PastChat(chat.fan.name or "", [(fact.kind, fact.text) for fact in current_facts(chat)], messages)

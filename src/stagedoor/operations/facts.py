"""The facts on a fan's card."""

from datetime import date, datetime
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import BaseModel, Field
from sqlalchemy import select

from stagedoor.domain.errors import InvalidInput, NotFound, Refused
from stagedoor.domain.fields import Name, Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.agents.fact_findings import ONE_OF_A_KIND, FactKind, topic_of
from stagedoor.jobs.fact_book import MAX_FACTS, current_facts, end_of, fill_card
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.operations.lookups import key_of
from stagedoor.store.tables import MessageRow
from stagedoor.store.tables.learning import FactRow

KIND_LABELS: dict[FactKind, Phrase] = {
    "name": Phrase("Name"),
    "timezone": Phrase("Time zone"),
    "place": Phrase("Lives in"),
    "job": Phrase("Occupation"),
    "birthday": Phrase("Birthday"),
    "pet": Phrase("Pet"),
    "interest": Phrase("Interest"),
    "event": Phrase("Coming up"),
    "other": Phrase("Other"),
}


class FactChange(Strict):
    """In an edit, only the keys that are given change."""

    text: Name
    kind: FactKind = "other"
    on: Annotated[date, Field(le=date(2200, 1, 1))] | None = None
    """An event's day. The fact is dropped once that day is over."""


class FactSource(BaseModel):
    id: str
    text: str
    sent_at: datetime


class FactView(BaseModel):
    id: str
    kind: FactKind
    text: str
    on: date | None
    source: FactSource | None
    """The message that it was drawn from."""
    edited_by: str | None
    updated_at: datetime


async def list_facts(runtime: Runtime, creator_id: str, fan_id: str) -> list[FactView]:
    return await runtime.read(lambda tx: fact_views(tx.chat(creator_id, fan_id)))


def fact_views(chat: Chat) -> list[FactView]:
    facts = current_facts(chat)
    sources = select(MessageRow).where(MessageRow.pk.in_({fact.message_pk or 0 for fact in facts}))
    by_key = {message.pk: message for message in chat.session.scalars(sources)} if facts else {}
    return [_view(fact, by_key.get(fact.message_pk or 0)) for fact in facts]


async def add_fact(runtime: Runtime, creator_id: str, fan_id: str, change: FactChange, by: str) -> FactView:
    def run(tx: Transaction) -> FactView:
        chat = tx.chat(creator_id, fan_id)
        if sum(fact.edited_by is not None for fact in current_facts(chat)) >= MAX_FACTS:
            raise Refused(Phrase("A fan's card holds {limit} facts at most. Remove one first.", limit=MAX_FACTS))
        fact = FactRow(fan_pk=chat.fan.pk, said_at=tx.now)
        _write(chat, fact, change, by)
        chat.audit(by, "add_fact")
        return _view(fact, None)

    return await runtime.write(run)


async def edit_fact(
    runtime: Runtime, creator_id: str, fan_id: str, fact_id: str, change: FactChange, by: str
) -> FactView:
    """From then on the agent leaves this fact alone."""

    def run(tx: Transaction) -> FactView:
        chat = tx.chat(creator_id, fan_id)
        fact = _own_fact(chat, fact_id)
        present = FactChange(text=change.text, kind=fact.kind, on=fact.day)
        _write(chat, fact, present.model_copy(update=change.model_dump(exclude_unset=True)), by)
        chat.audit(by, "edit_fact")
        return _view(fact, tx.session.get(MessageRow, fact.message_pk) if fact.message_pk else None)

    return await runtime.write(run)


async def delete_fact(runtime: Runtime, creator_id: str, fan_id: str, fact_id: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        tx.session.delete(_own_fact(chat, fact_id))
        chat.audit(by, "delete_fact")

    await runtime.write(run)


def _own_fact(chat: Chat, fact_id: str) -> FactRow:
    for fact in current_facts(chat):
        if fact.pk == key_of(fact_id):
            return fact
    raise NotFound(Phrase("This conversation has nothing under the id “{id}”.", id=fact_id))


def _write(chat: Chat, fact: FactRow, change: FactChange, by: str) -> None:
    day = change.on if change.kind == "event" else None
    if day and day < chat.now.astimezone(chat.zone).date():
        raise InvalidInput.at("on", Phrase("This day is over. Give one that is still to come."))
    if change.kind == "timezone" and change.text not in available_timezones():
        problem = Phrase("“{name}” is not a time zone. Use a name such as Europe/Paris.", name=change.text)
        raise InvalidInput.at("text", problem)
    for other in current_facts(chat):
        if other is not fact and other.kind == change.kind and change.kind in ONE_OF_A_KIND:
            chat.session.delete(other)
    # A reworded fact keeps its topic, or the agent would learn the old wording again beside it.
    if fact.kind != change.kind:
        fact.kind, fact.topic = change.kind, topic_of(change.kind, change.text)
    fact.text, fact.day, fact.expires_at = change.text, day, end_of(day, chat.zone) if day else None
    fact.edited_by, fact.updated_at = by, chat.now
    chat.session.add(fact)
    chat.session.flush()
    fill_card(chat, fact)


def _view(fact: FactRow, source: MessageRow | None) -> FactView:
    return FactView(
        id=str(fact.pk),
        kind=fact.kind,
        text=fact.text,
        on=fact.day,
        source=FactSource(id=source.id, text=source.text, sent_at=source.sent_at) if source else None,
        edited_by=fact.edited_by,
        updated_at=fact.updated_at,
    )

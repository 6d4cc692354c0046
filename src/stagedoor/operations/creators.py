"""Reading and changing a creator's document."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import delete, select

from stagedoor.domain.agents import AgentName, ModelSettings
from stagedoor.domain.creator import Creator
from stagedoor.domain.document import keeping_secrets, parse_creator, public_document
from stagedoor.domain.errors import InvalidInput, Problem, Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import HOLD_REASONS
from stagedoor.engine.models import check_settings, probe
from stagedoor.jobs.alerts import check_alert_urls
from stagedoor.jobs.control import drop_work
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.scrubbing import ask_for_rewrite, scrub
from stagedoor.jobs.transaction import Transaction
from stagedoor.memory.search import store_knowledge
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import CreatorRow, FanRow, JobRow

_SAVE_ATTEMPTS = 5


class _ChangedMeanwhile(Refused):
    pass


async def list_creators(runtime: Runtime) -> list[StoredCreator]:
    return await runtime.read(lambda tx: runtime.creators.all(tx.session))


async def get_creator(runtime: Runtime, creator_id: str) -> StoredCreator:
    return await runtime.read(lambda tx: tx.creator(creator_id))


async def put_creator(
    runtime: Runtime, creator_id: str, data: object, by: str, *, test_models: bool = False
) -> StoredCreator:
    """Create or replace. Whatever is wrong with `data` raises `InvalidInput`, and nothing changes."""
    return await _save(runtime, creator_id, lambda _previous: data, by, test_models=test_models)


async def update_creator(
    runtime: Runtime, creator_id: str, change: Callable[[dict[str, Any]], None], by: str, *, test_models: bool = False
) -> StoredCreator:
    """Apply `change` to the document as plain data. It is applied again if someone else saves meanwhile."""
    await get_creator(runtime, creator_id)

    def changed(previous: StoredCreator | None) -> object:
        data = public_document(previous.document) if previous else {}
        change(data)
        return data

    return await _save(runtime, creator_id, changed, by, test_models=test_models)


async def delete_creator(runtime: Runtime, creator_id: str, by: str) -> None:
    """Erases the creator with all their fans."""

    def run(tx: Transaction) -> None:
        creator = tx.creator(creator_id)
        for fan_pk in tx.session.scalars(select(FanRow.pk).where(FanRow.creator_pk == creator.pk)).all():
            runtime.media.erase_fan(fan_pk)
            runtime.memory.forget(fan_pk)
        runtime.media.erase_creator(creator.pk)
        tx.session.execute(delete(CreatorRow).where(CreatorRow.pk == creator.pk))
        ask_for_rewrite(tx)
        tx.audit(by, "delete_creator", creator_id)
        tx.topics.add("creators")

    await runtime.write(run, huge=True)
    runtime.needs_scrub = True
    await scrub(runtime)


async def try_agent(runtime: Runtime, creator_id: str, agent: AgentName) -> Phrase | None:
    """Make one small call to the agent's model. Gives what is wrong and its remedy, or None."""
    settings = (await get_creator(runtime, creator_id)).effective.agent(agent)
    fault = None if settings.is_builtin else await probe(settings)
    return fault.message if fault else None


async def _save(
    runtime: Runtime, creator_id: str, data_for: Callable[[StoredCreator | None], object], by: str, *, test_models: bool
) -> StoredCreator:
    attempts = 0
    while True:
        previous = await runtime.read(lambda tx: runtime.creators.find(tx.session, creator_id))
        document = await asyncio.to_thread(_checked, runtime, data_for, previous)
        if test_models:
            await _test_models(document.with_default_model(runtime.settings.default_model))
        vectors = await runtime.memory.embed_knowledge(document, previous)
        try:
            await runtime.write(partial(_store, creator_id, document, previous, vectors, by))
        except _ChangedMeanwhile:
            attempts += 1
            if attempts == _SAVE_ATTEMPTS:
                raise
        else:
            return await get_creator(runtime, creator_id)


def _checked(
    runtime: Runtime, data_for: Callable[[StoredCreator | None], object], previous: StoredCreator | None
) -> Creator:
    document = parse_creator(data_for(previous))
    if previous:
        document = keeping_secrets(document, previous.document)
    problems = [problem for field, model in _models(document) for problem in check_settings(model, field)]
    problems += check_alert_urls(document)
    if (webhook := document.channels.webhook) and webhook.secret is None:
        remedy = Phrase("Write whsec_ followed by base64, such as the output of: openssl rand -base64 32")
        problems.append(Problem("channels.webhook.secret", remedy))
    if (telegram := document.channels.telegram) and telegram.token is None:
        problems.append(Problem("channels.telegram.token", Phrase("Paste the token that BotFather gave you.")))
    if problems:
        raise InvalidInput(*problems)
    return document


def _models(document: Creator) -> list[tuple[str, ModelSettings]]:
    models: list[tuple[str, ModelSettings]] = [(f"agents.{name}", agent) for name, agent in document.agents.items()]
    return [*models, ("fallback", document.fallback)] if document.fallback else models


async def _test_models(document: Creator) -> None:
    hosted = [(field, model) for field, model in _models(document) if not model.is_builtin]
    distinct = {(model.model, model.base_url, model.api_key): (field, model) for field, model in reversed(hosted)}
    faults = await asyncio.gather(*(probe(model) for _, model in distinct.values()))
    if problems := [Problem(field, f.message) for (field, _), f in zip(distinct.values(), faults, strict=True) if f]:
        raise InvalidInput(*problems)


def _store(
    creator_id: str,
    document: Creator,
    previous: StoredCreator | None,
    vectors: dict[str, bytes],
    by: str,
    tx: Transaction,
) -> None:
    version = tx.session.scalar(
        select(CreatorRow.version).where(CreatorRow.id == creator_id).with_for_update(key_share=True)
    )
    if version != (previous.version if previous else None):
        raise _ChangedMeanwhile(Phrase("Someone else is changing this creator. Try again."))
    if previous and document.mode == "off" != previous.document.mode:
        _drop_work_in_flight(tx, previous.pk)
    store_knowledge(tx.session, tx.runtime.creators.save(tx.session, creator_id, document, by, tx.now), vectors)
    changed = [name for name, value in document if previous and value != getattr(previous.document, name)]
    tx.audit(by, "save_creator", creator_id, ", ".join(changed))
    tx.topics.add("creators")


def _drop_work_in_flight(tx: Transaction, creator_pk: int) -> None:
    running = select(JobRow.pk).where(JobRow.fan_pk == FanRow.pk, JobRow.status == "running").exists()
    busy = select(FanRow.pk).where(FanRow.creator_pk == creator_pk, FanRow.send_at.is_not(None) | running)
    for fan_pk in tx.session.scalars(busy.order_by(FanRow.pk)).all():
        if chat := tx.chat_by_pk(fan_pk):
            drop_work(chat, HOLD_REASONS["off"])
            # This transaction still sees the old mode, so leave what comes next to a job that will see the new one.
            chat.reschedule = False
            chat.wake("reply")

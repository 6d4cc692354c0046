"""What helps a person who edits a creator: who was there before, a trial before saving, a safe upload."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import PurePosixPath
from typing import Any, cast

from sqlalchemy import or_, select

from stagedoor.domain.agents import AgentName, ModelSettings
from stagedoor.domain.document import keeping_secrets, parse_creator, public_document
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.models import probe
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.creators import get_creator
from stagedoor.operations.files import list_files, upload_file
from stagedoor.store.tables import AuditRow, CreatorRow


@dataclass(frozen=True)
class Change:
    by: str
    at: datetime


@dataclass(frozen=True)
class Trial:
    model: str | None
    """None for builtin, which needs no test."""
    problem: Phrase | None


async def last_change(runtime: Runtime, creator_id: str, *sections: str) -> Change | None:
    """The last change to one of the document's top-level `sections`, or with none the last save."""
    saved = select(CreatorRow.updated_by, CreatorRow.updated_at).where(CreatorRow.id == creator_id)

    def run(tx: Transaction) -> Change | None:
        query = saved
        if sections:
            touched = or_(*(AuditRow.detail.contains(section, autoescape=True) for section in sections))
            saves = (AuditRow.creator_id == creator_id, AuditRow.action == "save_creator", touched)
            query = select(AuditRow.actor, AuditRow.at).where(*saves).order_by(AuditRow.pk.desc()).limit(1)
        row = tx.session.execute(query).first()
        return Change(*row) if row else None

    return await runtime.read(run)


async def try_model(runtime: Runtime, creator_id: str, change: Callable[[dict[str, Any]], None], path: str) -> Trial:
    """Call the model at `path`, `fallback` or `agents.NAME`, as `change` would leave it. Nothing is stored."""
    saved = (await get_creator(runtime, creator_id)).document

    def settings() -> ModelSettings:
        data = public_document(saved)
        change(data)
        document = keeping_secrets(parse_creator(data), saved)
        if path == "fallback":
            return document.fallback or ModelSettings()
        name = cast("AgentName", path.removeprefix("agents."))
        agent = document.agent(name)
        return agent if agent.base_url else document.with_default_model(runtime.settings.default_model).agent(name)

    model = await asyncio.to_thread(settings)
    fault = await probe(model)
    return Trial(None if model.is_builtin else model.model, fault.message if fault else None)


async def upload_new_file(runtime: Runtime, creator_id: str, filename: str, content: bytes, by: str) -> str:
    """Store a file under a name that no other has, and give it. Phones call every photo image.jpg."""
    taken, path = set(await list_files(runtime, creator_id)), PurePosixPath(filename)
    names = (path.name if number == 1 else f"{path.stem}-{number}{path.suffix}" for number in count(1))
    name = next(name for name in names if name not in taken)
    await upload_file(runtime, creator_id, name, content, by)
    return name

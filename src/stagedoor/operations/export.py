"""All that is stored about one fan, for them to take away."""

import base64
from datetime import datetime
from typing import Any

from sqlalchemy import Table, select

from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.translations import translate
from stagedoor.store.tables import Base

_LEFT_OUT = {"pk", "fan_pk", "creator_pk", "token", "vector"}


async def export_fan(runtime: Runtime, creator_id: str, fan_id: str, by: str) -> dict[str, Any]:
    """Reads every table that names a fan, so that a new one cannot be forgotten."""

    def run(tx: Transaction) -> dict[str, Any]:
        chat = tx.chat(creator_id, fan_id)
        tables = Base.metadata.tables
        [fan] = _rows(chat, tables["fans"], "pk")
        own = {name: _rows(chat, table, "fan_pk") for name, table in sorted(tables.items()) if "fan_pk" in table.c}
        for offer in own["offers"]:
            if offer["status"] not in ("sent", "paid"):
                offer["item"] |= {"file": None, "url": None}
        media = {
            file.name: base64.b64encode(file.read_bytes()).decode() for file in runtime.media.fan_files(chat.fan.pk)
        }
        return {"creator": creator_id, "exported_at": tx.now.isoformat(), "fan": fan, **own, "media": media}

    export = await runtime.read(run)
    await runtime.write(lambda tx: tx.chat(creator_id, fan_id).audit(by, "export_fan"))
    return export


def _rows(chat: Chat, table: Table, key: str) -> list[dict[str, Any]]:
    columns = [column for column in table.c if column.name not in _LEFT_OUT]
    rows = chat.session.execute(select(*columns).where(table.c[key] == chat.fan.pk).order_by(*table.primary_key))
    return [{name: _plain(chat, value) for name, value in row.items()} for row in rows.mappings()]


def _plain(chat: Chat, value: object) -> object:
    if isinstance(value, Phrase):
        return translate(value, chat.language)
    return value.isoformat() if isinstance(value, datetime) else value

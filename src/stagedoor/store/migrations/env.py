"""Alembic's entry point. `store.schema` hands it an open connection."""

from typing import Literal

from alembic import context
from sqlalchemy import TypeDecorator

from stagedoor.store.tables import Base


def _is_ours(name: str | None, kind: str, _parents: object) -> bool:
    # On SQLite the job queue's tables stand beside ours.
    return kind != "table" or name in Base.metadata.tables


def _render(kind: str, item: object, _context: object) -> str | Literal[False]:
    # A migration names plain SQL types, so that it outlives ours.
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{type(item.impl_instance).__name__}()"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    include_name=_is_ours,
    render_item=_render,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()

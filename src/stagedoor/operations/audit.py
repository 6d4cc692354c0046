"""Reading the audit log."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import select

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.lookups import cursor_of
from stagedoor.store.tables import AuditRow, FanRow


class AuditEntry(BaseModel):
    id: str
    at: datetime
    actor: str
    action: str
    creator: str | None
    fan: str | None
    """None once the fan is erased."""
    fan_name: str | None
    detail: str


async def list_audit(
    runtime: Runtime, limit: int, before: str | None = None, actor: str | None = None, creator: str | None = None
) -> list[AuditEntry]:
    """The newest entries, oldest first."""
    query = select(AuditRow, FanRow.id, FanRow.name).outerjoin(FanRow).order_by(AuditRow.pk.desc()).limit(limit)
    if (cursor := cursor_of(before, "before")) is not None:
        query = query.where(AuditRow.pk < cursor)
    if actor:
        query = query.where(AuditRow.actor == actor)
    if creator:
        query = query.where(AuditRow.creator_id == creator)

    def run(tx: Transaction) -> list[AuditEntry]:
        return [
            AuditEntry(
                id=str(row.pk),
                at=row.at,
                actor=row.actor,
                action=row.action,
                creator=row.creator_id,
                fan=fan_id,
                fan_name=fan_name,
                detail=row.detail,
            )
            for row, fan_id, fan_name in tx.session.execute(query).all()[::-1]
        ]

    return await runtime.read(run)


async def list_actors(runtime: Runtime) -> list[str]:
    """Everyone who has an entry, whether or not they still have an account."""
    return await runtime.read(
        lambda tx: sorted(tx.session.scalars(select(AuditRow.actor).distinct()), key=str.casefold)
    )

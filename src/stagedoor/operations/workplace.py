"""What every page of the console needs to know about the person in front of it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import STOP_SWITCH, Transaction
from stagedoor.operations.tokens import Actor, actor_for
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import AlertRow, FanRow, SettingRow
from stagedoor.store.tables.creators import AlertCause

_ALERTS_SHOWN = 100


@dataclass(frozen=True)
class Workplace:
    actor: Actor
    creators: list[StoredCreator]
    """Those that the actor may see."""
    stopped_by: str | None
    unseen_alerts: int


@dataclass(frozen=True)
class Alert:
    id: int
    creator: StoredCreator
    fan_id: str | None
    fan_name: str | None
    cause: AlertCause
    message: Phrase
    raised_at: datetime
    is_seen: bool


async def workplace_of(runtime: Runtime, session: str) -> Workplace | None:
    """None if the session has ended."""

    def run(tx: Transaction) -> Workplace | None:
        if (actor := actor_for(tx, session, "session")) is None:
            return None
        creators = [creator for creator in runtime.creators.all(tx.session) if actor.may_see(creator.id)]
        switch = tx.session.get(SettingRow, STOP_SWITCH)
        unseen = select(func.count()).where(
            AlertRow.seen_at.is_(None), AlertRow.creator_pk.in_([creator.pk for creator in creators])
        )
        return Workplace(actor, creators, switch.value if switch else None, tx.session.scalar(unseen) or 0)

    return await runtime.read(run)


async def alerts_for(runtime: Runtime, workplace: Workplace) -> list[Alert]:
    """Across the actor's creators: the unseen ones first, then the newest."""
    creators = {creator.pk: creator for creator in workplace.creators}
    query = select(AlertRow, FanRow.id, FanRow.name).outerjoin(FanRow).where(AlertRow.creator_pk.in_(creators))
    query = query.order_by(AlertRow.seen_at.is_not(None), AlertRow.pk.desc()).limit(_ALERTS_SHOWN)

    def run(tx: Transaction) -> list[Alert]:
        return [
            Alert(
                a.pk, creators[a.creator_pk], fan_id, name or fan_id, a.cause, a.message, a.raised_at, bool(a.seen_at)
            )
            for a, fan_id, name in tx.session.execute(query)
        ]

    return await runtime.read(run)

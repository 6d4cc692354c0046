"""What every page of the console needs to know about the person in front of it."""

from dataclasses import dataclass

from sqlalchemy import func, select

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import STOP_SWITCH, Transaction
from stagedoor.operations.tokens import Actor, actor_for
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import AlertRow, SettingRow


@dataclass(frozen=True)
class Workplace:
    actor: Actor
    creators: list[StoredCreator]
    """Those that the actor may see."""
    stopped_by: str | None
    unseen_alerts: int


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

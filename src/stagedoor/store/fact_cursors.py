"""How far each conversation has been read for facts."""

from datetime import datetime
from functools import cache

from sqlalchemy import Boolean, Executable, bindparam, or_, select
from sqlalchemy.orm import Session

from stagedoor.store.database import dialect_insert
from stagedoor.store.tables import FanRow
from stagedoor.store.tables.learning import FactCursorRow


def claim_cursor(session: Session, fan_pk: int, start: int, now: datetime, until: datetime) -> bool:
    """False if the cursor has left `start`, another worker has claimed it, or the fan is erased."""
    return _set(session, fan=fan_pk, start=start, end=start, now=now, until=until, holds_claim=False)


def move_cursor(session: Session, fan_pk: int, start: int, end: int, now: datetime, *, holds_claim: bool) -> bool:
    """False in the same cases. It ends the claim."""
    return _set(session, fan=fan_pk, start=start, end=end, now=now, until=None, holds_claim=holds_claim)


def _set(session: Session, **values: object) -> bool:
    return session.connection().execute(_compare_and_set(session.get_bind().dialect.name), values).first() is not None


@cache
def _compare_and_set(dialect: str) -> Executable:
    position, claim = FactCursorRow.message_pk, FactCursorRow.claimed_until
    end, until = bindparam("end", type_=position.type), bindparam("until", type_=claim.type)
    # Locks the fan, as every change to a conversation does.
    first = select(FanRow.pk, end, until).where(FanRow.pk == bindparam("fan")).with_for_update()
    is_free = or_(bindparam("holds_claim", type_=Boolean), claim.is_(None), claim < bindparam("now"))
    return (
        dialect_insert(dialect, FactCursorRow)
        .from_select(["fan_pk", "message_pk", "claimed_until"], first)
        .on_conflict_do_update(
            index_elements=["fan_pk"],
            set_={"message_pk": end, "claimed_until": until},
            where=(position == bindparam("start")) & is_free,
        )
        .returning(FactCursorRow.fan_pk)
    )

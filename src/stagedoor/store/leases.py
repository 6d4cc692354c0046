"""Duties that one process at a time may hold."""

from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.orm import Session

from stagedoor.store.database import insert
from stagedoor.store.tables import LeaseRow


def take_lease(session: Session, name: str, holder: str, now: datetime, until: datetime) -> bool:
    """Take or renew a lease. False while another holder has it."""
    statement = (
        insert(session, LeaseRow)
        .values(name=name, holder=holder, until=until)
        .on_conflict_do_update(
            index_elements=["name"],
            set_={"holder": holder, "until": until},
            where=(LeaseRow.holder == holder) | (LeaseRow.until < now),
        )
    )
    return session.execute(statement.returning(LeaseRow.name)).first() is not None


def release_lease(session: Session, name: str, holder: str) -> None:
    session.execute(delete(LeaseRow).where(LeaseRow.name == name, LeaseRow.holder == holder))

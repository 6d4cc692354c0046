"""What the rest of the code needs from a job queue."""

from typing import Literal, Protocol

from sqlalchemy.orm import Session

Work = Literal["reply", "send"]
"""Work runs one at a time for a fan. It carries the fan's key and nothing else: the work is read from rows."""


class Queue(Protocol):
    def enqueue(self, session: Session, work: Work, fan_pk: int) -> None:
        """Add work inside the caller's transaction."""

    def committed(self, work: Work, fan_pk: int) -> None:
        """Called once that transaction has committed, so that the work starts at once."""

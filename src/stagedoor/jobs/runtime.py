"""The parts that jobs and operations work with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy.orm import Session

from stagedoor.channels.base import Channel
from stagedoor.channels.registry import open_channels
from stagedoor.domain.clock import Clock
from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.progress import schedule
from stagedoor.jobs.queue import Queue
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.transaction import Transaction
from stagedoor.memory.habits import Habits
from stagedoor.memory.search import Memory
from stagedoor.store.changes import Changes
from stagedoor.store.creators import Creators, StoredCreator
from stagedoor.store.database import Database, database_url
from stagedoor.store.media import MediaFolder
from stagedoor.store.schema import migrate
from stagedoor.store.tables import AlertRow
from stagedoor.store.vault import Vault, key_in

T = TypeVar("T")

AlertSink = Callable[[StoredCreator, AlertRow, str], Awaitable[bool]]
"""Takes an alert and its text to a person. False if it tried and failed."""


def open_database(settings: Settings) -> Database:
    """Create the data folder and the database if need be, and bring the schema up to date."""
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = error.strerror or ""
        raise SetupError(
            Phrase(
                "The data folder {path} cannot be made: {cause}. Set STAGEDOOR_HOME.",
                path=str(settings.home),
                cause=cause,
            )
        ) from None
    database = Database(database_url(settings.home, settings.database_url))
    migrate(database.engine)
    return database


@dataclass(eq=False)
class Runtime:
    settings: Settings
    database: Database
    queue: Queue
    clock: Clock

    def __post_init__(self) -> None:
        self.vault = Vault(self.settings.secret_key or key_in(self.settings.home))
        with Session(self.database.engine) as session, session.begin():
            self.vault.check(session)
        self.creators = Creators(self.vault, self.settings.default_model)
        self.media = MediaFolder(self.settings.home / "media")
        self.memory = Memory(self.database)
        self.habits = Habits()
        self.changes = Changes()
        self.channels: dict[str, Channel] = open_channels()
        self.alert_sinks: list[AlertSink] = []
        self.running_jobs = 0
        self.needs_scrub = True
        """Erased text may linger in the database's log. True at first, in case the last process died before it went."""

    async def read(self, query: Callable[[Transaction], T]) -> T:
        return await self.database.read(lambda session: query(Transaction(self, session, writing=False)))

    async def write(self, change: Callable[[Transaction], T], *, huge: bool = False) -> T:
        """Run `change`, and in the same transaction schedule what follows from it in each conversation it opened."""

        def run(session: Session) -> tuple[T, Transaction]:
            transaction = Transaction(self, session, writing=True)
            result = change(transaction)
            for chat in transaction.chats.values():
                schedule(chat)
            # A job is followed by its own sending, so one turn in the queue does for both.
            transaction.wakes -= {("send", fan_pk) for work, fan_pk in transaction.wakes if work == "reply"}
            for work, fan_pk in transaction.wakes:
                self.queue.enqueue(session, work, fan_pk)
            if not self.database.is_sqlite:
                self.changes.tell_other_processes(session, transaction.topics)
            return result, transaction

        result, transaction = await self.database.write(run, huge=huge)
        for work, fan_pk in transaction.wakes:
            self.queue.committed(work, fan_pk)
        self.changes.publish(transaction.topics)
        return result

    async def close(self) -> None:
        for channel in self.channels.values():
            await channel.close()
        self.database.close()

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import create_engine, event, text
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError

from stagedoor.store import group_commit
from stagedoor.store.database import Database, database_url
from stagedoor.store.group_commit import GroupCommit


class Desk:
    """A writer whose thread is held until `release`, so that the changes given to it form one group."""

    def __init__(self, path):
        self.path, self.commits = path, []
        self.engine = create_engine(f"sqlite:///{path}", connect_args={"timeout": 0})
        with self.engine.begin() as connection:
            connection.execute(text("PRAGMA journal_mode=WAL"))
            connection.execute(text("CREATE TABLE words (word UNIQUE)"))
        event.listen(self.engine, "commit", self.commits.append)
        self.thread, held = ThreadPoolExecutor(1), threading.Event()
        self.thread.submit(held.wait)
        self.release = held.set
        self.submit = GroupCommit(self.engine, self.thread).submit

    def add(self, *words, on_conflict="ABORT"):
        def change(session):
            for word in words:
                session.execute(text(f"INSERT OR {on_conflict} INTO words VALUES (:word)"), {"word": word})
            return words

        return self.submit(change)

    def stored(self):
        with closing(sqlite3.connect(self.path)) as connection:
            return "".join(word for [word] in connection.execute("SELECT word FROM words ORDER BY rowid"))

    def finish(self):
        self.release()
        self.thread.shutdown()
        self.engine.dispose()


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(group_commit, "_GROUP_SECONDS", 60)
    desk = Desk(tmp_path / "words.db")
    yield desk
    desk.finish()


def test_changes_that_queue_up_run_in_order_and_share_a_commit(desk):
    results = [desk.add(word) for word in "bca"]
    desk.finish()
    assert [result.result() for result in results] == [("b",), ("c",), ("a",)]
    assert (desk.stored(), len(desk.commits)) == ("bca", 1)


def test_a_group_ends_when_its_time_is_up(desk, monkeypatch):
    monkeypatch.setattr(group_commit, "_GROUP_SECONDS", 0)
    for word in "bca":
        desk.add(word)
    desk.finish()
    assert (desk.stored(), len(desk.commits)) == ("bca", 3)


def test_nobody_hears_of_a_change_before_it_is_stored(desk):
    seen = []
    desk.add("a").add_done_callback(lambda _: seen.append(desk.stored()))
    desk.add("b")
    desk.finish()
    assert seen == ["ab"]


def test_a_change_that_fails_is_undone_and_its_neighbours_stand(desk):
    def refuse(session):
        session.execute(text("INSERT INTO words VALUES ('y')"))
        raise LookupError

    results = [desk.add("a"), desk.add("x", "a"), desk.submit(refuse), desk.add("b")]
    desk.finish()
    assert [type(result.exception()) for result in results] == [type(None), IntegrityError, LookupError, type(None)]
    assert desk.stored() == "ab"


def test_when_sqlite_drops_the_transaction_all_that_was_in_it_is_told(desk):
    results = [desk.add("a"), desk.add("a", on_conflict="ROLLBACK"), desk.add("b")]
    desk.finish()
    assert [isinstance(result.exception(), DBAPIError) for result in results] == [True, True, False]
    assert desk.stored() == "b"


def test_a_failed_commit_fails_the_whole_group(desk):
    @event.listens_for(desk.engine, "commit", once=True)
    def fail(_connection):
        raise OSError

    results = [desk.add("a"), desk.add("b")]
    desk.release()
    assert [type(result.exception(30)) for result in results] == [OSError, OSError]
    desk.add("c")
    desk.finish()
    assert desk.stored() == "c"


def test_changes_fail_while_another_process_keeps_the_lock(desk):
    with closing(sqlite3.connect(desk.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        results = [desk.add("a"), desk.add("b")]
        desk.finish()
    assert [type(result.exception(0)) for result in results] == [OperationalError, OperationalError]


def test_a_change_cancelled_before_its_turn_never_runs(desk):
    desk.add("a").cancel()
    desk.add("b")
    desk.finish()
    assert desk.stored() == "b"


async def test_only_a_huge_change_may_spill_to_a_temporary_file(tmp_path):
    def in_memory(session):
        return session.scalar(text("PRAGMA temp_store")) == 2

    with closing(Database(database_url(tmp_path, None))) as database:
        assert (await database.write(in_memory), await database.write(in_memory, huge=True)) == (True, False)

import pytest
from alembic import command
from sqlalchemy import text

from stagedoor.domain.clock import Clock
from stagedoor.domain.errors import SetupError
from stagedoor.jobs.runtime import Runtime, open_database
from stagedoor.jobs.settings import Settings
from stagedoor.store.schema import alembic_config
from tests.support.server import free_port


@pytest.fixture
def database(tmp_path, database_url):
    database = open_database(Settings(tmp_path, database_url))
    yield database
    database.close()


@pytest.mark.both_databases
def test_the_migrations_give_exactly_the_tables(database):
    with database.engine.connect() as connection:
        command.check(alembic_config(connection))


@pytest.mark.both_databases
def test_a_database_from_a_newer_version_is_left_alone(database, tmp_path, database_url):
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer Stagedoor"):
        open_database(Settings(tmp_path, database_url))


@pytest.mark.both_databases
def test_another_key_is_refused_before_anything_is_written(database, tmp_path):
    Runtime(Settings(tmp_path), database, None, Clock())
    assert (tmp_path / "secret.key").stat().st_mode & 0o077 == 0
    with pytest.raises(SetupError, match="another key"):
        Runtime(Settings(tmp_path, secret_key="x" * 40), database, None, Clock())


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path):
    with pytest.raises(SetupError, match="STAGEDOOR_DATABASE_URL") as raised:
        open_database(Settings(tmp_path, f"postgresql://me:hunter2@127.0.0.1:{free_port()}/stagedoor"))
    assert "hunter2" not in str(raised.value)

import pytest

from stagedoor.engine import models as model_clients
from tests.support.browser import chromium
from tests.support.model_server import ModelServer
from tests.support.postgres import Postgres
from tests.support.receiver import Receiver
from tests.support.stage import Stage


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def database_url(request):
    """None stands for SQLite. Mark a test `both_databases` to run it on PostgreSQL too."""
    if getattr(request, "param", "sqlite") == "postgresql":
        return request.getfixturevalue("postgres").new_database()
    return None


@pytest.fixture
def models():
    with ModelServer() as server:
        yield server


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture
async def stage(tmp_path, database_url, models, receiver):
    stage = Stage(tmp_path / "home", database_url, models, receiver)
    yield stage
    await stage.close()
    await model_clients.close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser

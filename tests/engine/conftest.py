import pytest

from stagedoor.engine import models as engine_models
from tests.engine.stage import Stage
from tests.support.model_server import ModelServer


@pytest.fixture
async def models():
    with ModelServer() as server:
        yield server
        await engine_models.close()


@pytest.fixture
def stage(models):
    return Stage(models)

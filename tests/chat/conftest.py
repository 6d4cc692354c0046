import pytest

from tests.support.webchat import Fan, open_chat


@pytest.fixture
async def fan(stage):
    await open_chat(stage)
    return await Fan(stage).arrive()

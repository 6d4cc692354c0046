import pytest

from stagedoor.operations.telegram import duties, polling, updates
from tests.support.telegram import Telegram
from tests.support.telegram_server import FakeTelegram


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(duties, "BACKOFF_SECONDS", 0.005)
    monkeypatch.setattr(duties, "WEBHOOK_CHECK_SECONDS", 0.05)
    monkeypatch.setattr(updates, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(polling, "SHORTEST_POLL_SECONDS", 0.05)


@pytest.fixture
async def tg(stage):
    async with FakeTelegram(stage.clock) as server:
        telegram = Telegram(stage, server)
        await telegram.start()
        yield telegram
        await telegram.stop()

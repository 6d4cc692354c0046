import asyncio
import signal
from types import SimpleNamespace

from stagedoor.domain.clock import Clock
from tests.support.server import Server
from tests.support.stage import AT_ONCE, MAYA
from tests.support.telegram import Telegram, until
from tests.support.telegram_server import TOKEN, Failure, FakeTelegram

PARTS = ["First part.", "Second part.", "Third part."]


async def test_a_real_server_restarted_in_a_flood_wait_sends_each_part_once_and_answers_no_repeat(tmp_path, models):
    models.script["redaction"] = {"messages": PARTS}
    async with FakeTelegram(Clock()) as fake:
        tg = Telegram(SimpleNamespace(clock=fake.clock), fake)
        floods = [Failure(429, "Too Many Requests: retry after 5", 5)]
        fake.before = lambda _, sent: sent.get("text") == PARTS[1] and floods and floods.pop()
        creator = {"name": "Maya", "mode": "auto", "agents": models.agents(), "autoreply": AT_ONCE}
        with Server(tmp_path) as server:
            server.api("PUT", MAYA, creator | {"channels": {"telegram": fake.settings}})
            question = tg.message("how was your day?")
            await tg.take(tg.message("/agree"))
            await tg.take(question)
            await until(lambda: not floods)
            assert await asyncio.to_thread(server.kill, signal.SIGTERM) == 0
            await asyncio.to_thread(server.start)
            await tg.take(question)
            await until(lambda: PARTS[2] in tg.texts())
        assert [text for text in tg.texts() if text in PARTS] == PARTS
        assert len(models.calls["redaction"]) == 1
        assert TOKEN.partition(":")[2] not in server.output
        assert "Traceback" not in server.output

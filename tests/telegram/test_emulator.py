"""Against telegram-test-api, an emulator that other people wrote. It knows plain bots and text only."""

import shutil
import socket
import subprocess

import httpx2
import pytest
from filelock import FileLock
from platformdirs import user_cache_path

from stagedoor.operations.telegram import running_bots
from tests.support.needs import missing
from tests.support.telegram import SAM, until, user
from tests.support.telegram_server import TOKEN

VERSION = "4.2.1"
START = """
const Server = require("telegram-test-api");
new Server({host: "127.0.0.1", port: Number(process.argv[1])}).start().then(() => console.log("ready"));
"""


def installed():
    if not (shutil.which("node") and shutil.which("npm")):
        missing("Node.js")
    folder = user_cache_path("stagedoor-tests", ensure_exists=True) / f"telegram-test-api-{VERSION}"
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", folder]
            if subprocess.run(["npm", "install", *options, f"telegram-test-api@{VERSION}"], timeout=300).returncode:
                missing("The npm package telegram-test-api")
            (folder / "installed").touch()
    return folder


@pytest.fixture
def emulator():
    folder = installed()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(["node", "-e", START, str(port)], cwd=folder, stdout=subprocess.PIPE, text=True) as node:
        try:
            assert node.stdout.readline() == "ready\n"
            yield f"http://127.0.0.1:{port}"
        finally:
            node.kill()


async def test_a_fan_is_answered_through_the_emulator(stage, emulator):
    await stage.creator(
        {"typing": True},
        agents={},
        saved_replies=[{"when": ["hello"], "say": "Hello, welcome!"}],
        channels={"telegram": {"token": TOKEN, "api_url": emulator}},
    )
    message = {"text": "hello", "from": user(SAM), "chat": {"id": SAM, "type": "private"}}
    texts = []
    async with running_bots(stage.runtime), httpx2.AsyncClient(base_url=emulator, trust_env=False) as fan:

        async def answered():
            await stage.settle()
            updates = (await fan.post("/getUpdates", json={"token": TOKEN, "chatId": SAM})).json()["result"]
            texts.extend(update["message"]["text"] for update in updates)
            return len(texts) == 2

        await fan.post("/sendMessage", json=message | {"botToken": TOKEN, "date": int(stage.clock.now().timestamp())})
        await until(answered)
    assert "AI assistant" in texts[0]
    assert texts[1] == "Hello, welcome!"
    assert await stage.fates(f"tg-bot-{SAM}") == ["answered"]
    assert await stage.items("outbox", f"tg-bot-{SAM}") == []

"""A fan on the chat page, in the test's own process."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import httpx2

CHAT = "/chat/maya"
PLAN = {"id": "plan", "kind": "paid", "description": "Training plan", "price": 9, "file": "plan.pdf"}
SAVED_REPLIES = [
    {"when": ["hello"], "say": "Hey, welcome!", "language": "en"},
    {"when": ["bonjour"], "say": "Coucou, bienvenue !", "language": "fr"},
    {"when": ["I want to buy the training plan"], "say": "It runs for four weeks.", "language": "en"},
]


async def open_chat(stage, **document):
    """A creator on builtin agents, with a chat page."""
    await stage.creator(**{"agents": {}, "channels": {"webchat": {}}, "saved_replies": SAVED_REPLIES} | document)


class Fan:
    def __init__(self, stage, address="192.0.2.1", **headers):
        self.stage = stage
        transport = httpx2.ASGITransport(stage.app, client=(address, 1))
        self.http = httpx2.AsyncClient(transport=transport, base_url="http://stagedoor.test", headers=headers)
        self._ids = count(1)

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    @property
    def id(self):
        return self.cookie.partition("=")[2].partition(".")[0]

    async def arrive(self):
        await self.page()
        return self

    async def page(self):
        response = await self.http.get(CHAT)
        assert response.status_code == 200
        return response.text

    async def post(self, text, headers=None, **fields):
        body = {"id": f"web_{next(self._ids)}", "text": text} | fields
        return await self.http.post(f"{CHAT}/messages", json=body, headers=headers)

    async def say(self, text, **fields):
        response = await self.post(text, **fields)
        assert response.status_code == 204, response.text
        await self.stage.settle()

    @asynccontextmanager
    async def listening(self, route="events", query=""):
        """The test client waits for a whole body, which an event stream never has, so this speaks ASGI."""
        stream = Stream()
        scope = {
            "type": "http",
            "method": "GET",
            "scheme": "http",
            "path": f"{CHAT}/{route}",
            "query_string": query.encode(),
            "headers": [(b"host", b"stagedoor.test"), (b"cookie", self.cookie.encode())],
            "client": ("192.0.2.1", 1),
        }
        stream.served = asyncio.create_task(self.stage.app(scope, stream.receive, stream.send))
        try:
            yield stream
        finally:
            stream.left.set()
            await stream.served


class Stream:
    def __init__(self):
        self.left = asyncio.Event()
        self.drawn = []
        """The id of every entry whose HTML came."""
        self.html = {}
        self._events = asyncio.Queue()

    async def receive(self):
        await self.left.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        if message.get("body", b"").startswith(b"data: "):
            self._events.put_nowait(json.loads(message["body"][6:]))

    async def until(self, holds=lambda scene: True):
        """The first scene that fits, with all that is then on show as its `text`."""
        async with asyncio.timeout(30):
            while True:
                scene = await self._events.get()
                self.drawn += scene["html"]
                self.html |= scene["html"]
                scene["text"] = "".join(self.html[key] for key in scene["ids"])
                if holds(scene):
                    return scene

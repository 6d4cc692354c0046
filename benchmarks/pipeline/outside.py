"""The world around each contender: a scripted model server, a webhook receiver and the fans."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from aiohttp import ClientSession, TCPConnector, web

from tests.support.model_server import DEFAULT_ANSWERS

_OPENINGS = ["I went running", "We hiked", "I did my stretches", "I cycled to work", "I tried your workout"]
_ENDINGS = ["and my legs feel heavy", "and I loved it", "but it rained all along", "so what should I do next?"]
_FAN_NUMBER = re.compile(r"on day (\d+)")


@dataclass
class Outside:
    seconds_per_call: float = 1
    setbacks: bool = False
    """One fan in five gets an intent that the built-in guess misses, and another one a refused first directive."""
    characters: int = 0
    replied_at: dict[str, float] = field(default_factory=dict)
    calls: Counter[tuple[str, int]] = field(default_factory=Counter)
    last_fan: int = 10_000
    """A fan's number is in their message, where one that looks like a birth year can raise `minor`."""

    async def __aenter__(self) -> "Outside":
        app = web.Application()
        app.add_routes([web.post("/v1/chat/completions", self._complete), web.post("/hook", self._receive)])
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=8_192).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.http = ClientSession(connector=TCPConnector(limit=200, keepalive_timeout=2))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.http.close()
        await self._runner.cleanup()

    async def wave(self, url: str, key: str, fans: int, seconds_apart: float = 0) -> list[float]:
        """New fans each write once. Gives how long each waited for the first AI message."""
        numbers = range(self.last_fan + 1, self.last_fan + fans + 1)
        self.last_fan += fans

        async def write(number: int) -> float:
            await asyncio.sleep((number - numbers[0]) * seconds_apart)
            body = {"id": "1", "text": f"{_OPENINGS[number % 5]} on day {number} {_ENDINGS[number % 4]}"}
            path, started = f"/api/v1/creators/maya/fans/{number}/messages", time.monotonic()
            async with self.http.post(url + path, json=body, headers={"Authorization": f"Bearer {key}"}) as response:
                response.raise_for_status()
            return started

        deadline = time.monotonic() + 120 + fans / 4
        starts = await asyncio.gather(*map(write, numbers))
        while waiting := [number for number in numbers if str(number) not in self.replied_at]:
            assert time.monotonic() < deadline, f"{url} did not answer fans {waiting}"
            await asyncio.sleep(0.2)
        return [self.replied_at[str(number)] - started for number, started in zip(numbers, starts, strict=True)]

    async def _receive(self, request: web.Request) -> web.Response:
        message = await request.json()
        if message["author"] == "ai":
            self.replied_at.setdefault(message["fan"], time.monotonic())
        return web.Response(status=204)

    async def _complete(self, request: web.Request) -> web.Response:
        text = await request.text()
        body = json.loads(text)
        answer = json.dumps(self._answer(body["model"], text))
        # Counted on arrival: a provider also bills a request that the client later abandons.
        self.characters += len(text) + len(answer)
        await asyncio.sleep(self.seconds_per_call)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": answer}}
        usage = {"prompt_tokens": len(text) // 4, "completion_tokens": len(answer) // 4}
        usage["total_tokens"] = sum(usage.values())
        envelope = {"id": "1", "object": "chat.completion", "created": 1, "model": body["model"]}
        return web.json_response(envelope | {"choices": [choice], "usage": usage})

    def _answer(self, agent: str, prompt: str) -> dict[str, Any]:
        found = _FAN_NUMBER.search(prompt)
        number = int(found[1]) if found else 0
        self.calls[agent, number] += 1
        if agent == "thinking":
            return DEFAULT_ANSWERS[agent] | {"directive": f"Cheer what they did on day {number}."}
        if agent in ("redaction", "reply"):
            # The guards embed a sentence of about one ordinary reply in four. It must be new, or it would be cached.
            ending = "! Keep it up." if number % 4 else ", how do you feel now?"
            return DEFAULT_ANSWERS[agent] | {"messages": [f"Well done on day {number}{ending}"]}
        if self.setbacks and agent == "intent" and number % 5 == 1:
            return {"intent": "photo", "confidence": 90}
        if self.setbacks and agent == "validation" and number % 5 == 2 and self.calls[agent, number] == 1:
            return {"valid": False, "reason": "Too stiff."}
        return DEFAULT_ANSWERS[agent]

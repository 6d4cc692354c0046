"""Keeps a page up to date, by server-sent events.

Each event lists the ids on show and brings the HTML of those that changed. A connection's first event brings all of
them, and the page keeps one element for each id, so a reconnection neither loses nor repeats anything.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fastapi import Request
from fastapi.responses import StreamingResponse

from stagedoor.domain.errors import NotFound
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations.webchat import Visitor, fan_key, open_creator
from stagedoor.web.chat.throttle import address_of, throttle_of

_LOOK_AGAIN_SECONDS = 5
"""On SQLite, a second worker's changes are not told. Each look also keeps proxies from closing the connection."""


@dataclass(frozen=True)
class Scene:
    entries: Mapping[str, Any]
    """In the order shown, by id."""
    state: Mapping[str, Any] = field(default_factory=dict)


Look = Callable[[Visitor], Awaitable[Scene]]
Draw = Callable[[Visitor, Any], str]


def live_response(request: Request, runtime: Runtime, visitor: Visitor, look: Look, draw: Draw) -> StreamingResponse:
    throttle, address = throttle_of(request), address_of(request)
    throttle.admit_stream(address)

    async def stream() -> AsyncIterator[str]:
        with throttle.streaming(address):
            yield "retry: 1000\n\n"
            shown: Scene | None = None
            async for current in _at_each_change(runtime, visitor, request.app.state.stopping):
                scene = await look(current)
                if scene == shown:
                    yield "event: alive\ndata:\n\n"
                    continue
                before = shown.entries if shown else {}
                html = {key: draw(current, entry) for key, entry in scene.entries.items() if before.get(key) != entry}
                yield f"data: {json.dumps({'ids': list(scene.entries), 'html': html, **scene.state})}\n\n"
                shown = scene

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(stream(), media_type="text/event-stream", headers=headers)


async def _at_each_change(runtime: Runtime, visitor: Visitor, stopping: asyncio.Event) -> AsyncIterator[Visitor]:
    """Ends with the server, or with the chat page. The watch is set before each look, so no change slips by."""
    key = None
    while not stopping.is_set():
        with runtime.changes.watch(visitor.topic, f"fan:{key}", "creators") as watch:
            try:
                visitor = replace(visitor, creator=await open_creator(runtime, visitor.creator.id))
            except NotFound:
                return
            watched, key = key, await fan_key(runtime, visitor)
            if key == watched:
                yield visitor
                await _first_of(watch.changed, stopping)


async def _first_of(*events: asyncio.Event) -> None:
    waits = [asyncio.create_task(event.wait()) for event in events]
    try:
        await asyncio.wait(waits, timeout=_LOOK_AGAIN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()

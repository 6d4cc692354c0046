"""Server-sent events. They carry no content: each tells the page to read itself again."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from stagedoor.domain.fields import Identifier
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations.workplace import Workplace, workplace_of
from stagedoor.web.console.cookies import session_of
from stagedoor.web.console.inbox import FAN
from stagedoor.web.console.session import CurrentWorkplace
from stagedoor.web.context import CurrentRuntime

router = APIRouter()

_AT_MOST_EVERY_SECONDS = 0.7
_AT_LEAST_EVERY_SECONDS = 15
"""Keeps proxies from closing the stream, and catches what another process wrote to SQLite."""


@router.get("/events")
async def inbox_events(request: Request, runtime: CurrentRuntime, workplace: CurrentWorkplace) -> StreamingResponse:
    return _stream(request, runtime, workplace)


@router.get(FAN + "/events")
async def conversation_events(
    request: Request, runtime: CurrentRuntime, workplace: CurrentWorkplace, creator: Identifier, fan: Identifier
) -> StreamingResponse:
    fan_pk = await runtime.read(lambda tx: tx.chat(creator, fan).fan.pk)
    return _stream(request, runtime, workplace, f"fan:{fan_pk}")


def _stream(request: Request, runtime: Runtime, workplace: Workplace, *topics: str) -> StreamingResponse:
    stopping: asyncio.Event = request.app.state.stopping
    watched = {creator.pk for creator in workplace.creators}

    async def events() -> AsyncIterator[str]:
        with runtime.changes.watch("creators", *topics, *(f"creator:{pk}" for pk in watched)) as watch:
            while not stopping.is_set():
                # The first one covers what happened between the page and its stream.
                yield "retry: 2000\ndata: changed\n\n"
                # Once the session or its creators change, the browser must come back and be checked anew.
                current = await workplace_of(runtime, session_of(request))
                if current is None or {creator.pk for creator in current.creators} != watched:
                    return
                await asyncio.sleep(_AT_MOST_EVERY_SECONDS)
                for _ in range(_AT_LEAST_EVERY_SECONDS):
                    if stopping.is_set() or await watch.wait(1):
                        break

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=headers)

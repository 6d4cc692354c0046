"""Limits on size and rate. They come before the routes, so that a refusal costs next to nothing."""

import math
import os
import re
import time
from collections import Counter
from collections.abc import Awaitable, Hashable
from contextlib import suppress
from typing import cast

from fastapi import FastAPI, Request, Response
from sqlalchemy.exc import OperationalError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stagedoor.domain import limits
from stagedoor.domain.errors import SetupError, StagedoorError, TooFast, TooLarge
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.telegram_export import MAX_EXPORT_BYTES
from stagedoor.operations.readers.text import MAX_FILE_BYTES
from stagedoor.operations.workplace import workplace_of
from stagedoor.store.media import MAX_UPLOAD_BYTES
from stagedoor.web.access import NotSignedIn, _bearer, _member
from stagedoor.web.chat.routes import MAX_VOICE_BYTES
from stagedoor.web.chat.throttle import address_of
from stagedoor.web.console.cookies import session_of
from stagedoor.web.context import runtime_of

_CREATOR = "/api/v1/creators/[^/]+"
_BODY_LIMITS = [
    (re.compile(path), size)
    for path, size in {
        f"{_CREATOR}/fans/[^/]+/messages": limits.MAX_MESSAGE_BYTES,
        f"{_CREATOR}/fans/[^/]+/history": limits.MAX_HISTORY_BYTES,
        f"{_CREATOR}(/document)?": limits.MAX_DOCUMENT_BYTES,
        f"{_CREATOR}/files/[^/]+": MAX_UPLOAD_BYTES,
        f"{_CREATOR}/imports/telegram(/chats)?": MAX_EXPORT_BYTES,
        f"{_CREATOR}/imports/[^/]+": MAX_FILE_BYTES,
        "/chat/[^/]+/voice": MAX_VOICE_BYTES,
    }.items()
]
_KEYED_PATHS = ("/api/", "/metrics")
_CONSOLE = "/console/"
_MOST_PROVEN_CALLERS = 10_000


def install_limits(app: FastAPI) -> None:
    app.add_middleware(SizeLimit)
    app.add_middleware(
        RateLimit,
        requests=_per_minute("STAGEDOOR_RATE_LIMIT", limits.REQUESTS_PER_MINUTE),
        wrong_keys=_per_minute("STAGEDOOR_WRONG_KEY_LIMIT", limits.WRONG_KEYS_PER_MINUTE),
    )


def _per_minute(variable: str, default: int) -> int:
    value = os.environ.get(variable, "").strip() or str(default)
    if not re.fullmatch("[0-9]{1,12}", value):
        raise SetupError(
            Phrase("{variable} must be a number of requests a minute, or 0 for no limit.", variable=variable)
        )
    return int(value)


async def _refuse(request: Request, error: Exception, send: Send) -> None:
    """Through the application's own handlers: JSON for the API, a page for the console."""
    handler = request.app.exception_handlers[StagedoorError if isinstance(error, StagedoorError) else type(error)]
    response = await cast("Awaitable[Response]", handler(request, error))
    await response(request.scope, request.receive, send)


class SizeLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        declared = request.headers.get("content-length", "")
        if "transfer-encoding" in request.headers:
            return await self._count_chunks(request, send)
        if declared.isdecimal() and (error := await _why_refused(request, 0, int(declared))):
            return await _refuse(request, error, send)
        # The server hands over no more than the declared length.
        return await self._app(scope, receive, send)

    async def _count_chunks(self, request: Request, send: Send) -> None:
        """To the route, a body that passes its limit looks like a client that has hung up."""
        size, error, answered = 0, None, False

        async def receive() -> Message:
            nonlocal size, error
            if error is None:
                message = await request.receive()
                before, size = size, size + len(message.get("body", b""))
                error = await _why_refused(request, before, size)
            return {"type": "http.disconnect"} if error else message

        async def send_unless_refused(message: Message) -> None:
            nonlocal answered
            if answered or error is None:
                answered = True
                await send(message)

        with suppress(ClientDisconnect):
            await self._app(request.scope, receive, send_unless_refused)
        if error and not answered:
            await _refuse(request, error, send)


async def _why_refused(request: Request, checked: int, size: int) -> Exception | None:
    if size <= limits.MAX_REQUEST_BYTES:
        return None
    if size > (limit := _body_limit(request)):
        return TooLarge(Phrase("This request is over {limit} MB, the most that it may be.", limit=limit // 1_000_000))
    if checked <= limits.MAX_REQUEST_BYTES:
        try:
            await _require_known_caller(request)
        except (NotSignedIn, OperationalError) as error:
            return error
    return None


def _body_limit(request: Request) -> int:
    path = request.scope["path"]
    if path.startswith(_CONSOLE):
        # The largest file with the rest of its form. Each kind of file then meets its own limit.
        has_files = request.headers.get("content-type", "").startswith("multipart/")
        return MAX_EXPORT_BYTES + limits.MAX_REQUEST_BYTES if has_files else limits.MAX_DOCUMENT_BYTES
    return next((size for pattern, size in _BODY_LIMITS if pattern.fullmatch(path)), limits.MAX_REQUEST_BYTES)


async def _require_known_caller(request: Request) -> None:
    """FastAPI reads a body before it asks who sent it, which would let a stranger fill the memory or the disk."""
    path = request.scope["path"]
    if path.startswith(_KEYED_PATHS):
        await _member(request, await _bearer(request))
    elif path.startswith(_CONSOLE):
        session = session_of(request)
        if not session or await workplace_of(await runtime_of(request), session) is None:
            raise NotSignedIn(Phrase("You are signed out. Sign in again to go on."))


class _MinuteCounts:
    """All counts start again together, so none outlives its minute and no timer is needed."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._counts: Counter[Hashable] = Counter()
        self._until = 0.0

    def add(self, who: Hashable) -> None:
        self._renew()
        self._counts[who] += 1

    def seconds_to_wait(self, who: Hashable) -> int:
        left = self._renew()
        return math.ceil(left) if 0 < self.limit <= self._counts[who] else 0

    def _renew(self) -> float:
        if (now := time.monotonic()) >= self._until:
            self._counts.clear()
            self._until = now + 60
        return self._until - now


class RateLimit:
    """For requests that carry a key. Each process keeps its own counts."""

    def __init__(self, app: ASGIApp, requests: int, wrong_keys: int) -> None:
        self._app = app
        self._requests, self._wrong_keys = _MinuteCounts(requests), _MinuteCounts(wrong_keys)
        self._proven: set[tuple[str, int]] = set()
        """Keys that have worked from an address. They go on working there while a neighbour sends wrong ones."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(_KEYED_PATHS):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        if not (credentials := request.headers.get("authorization", "").partition(" ")[2].strip()):
            return await self._app(scope, receive, send)
        address, key = address_of(request), hash(credentials)
        if error := self._why_refused(address, key):
            return await _refuse(request, error, send)
        self._requests.add(key)

        async def send_and_note(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._note(address, key, message["status"])
            await send(message)

        return await self._app(scope, receive, send_and_note)

    def _why_refused(self, address: str, key: int) -> TooFast | None:
        if (address, key) not in self._proven and (wait := self._wrong_keys.seconds_to_wait(address)):
            return TooFast(Phrase("Too many wrong keys came from this address. Try again in {n} s.", n=wait), wait)
        if wait := self._requests.seconds_to_wait(key):
            limit = self._requests.limit
            message = Phrase("A key may make {limit} requests a minute. Try again in {n} s.", limit=limit, n=wait)
            return TooFast(message, wait)
        return None

    def _note(self, address: str, key: int, status: int) -> None:
        if status == 401:
            self._wrong_keys.add(address)
        elif status < 300:
            if len(self._proven) >= _MOST_PROVEN_CALLERS:
                self._proven.clear()
            self._proven.add((address, key))

"""HTTP clients that stay cheap with hundreds of requests in flight."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import httpx2

_KEPT_IDLE = 256
_LIMITS = httpx2.Limits(max_keepalive_connections=1, keepalive_expiry=30)


class Clients:
    """One client for each request in flight.

    A shared client looks over every one of its connections twice a request, which under load costs more than the
    request does.
    """

    def __init__(self) -> None:
        self._tls = _tls_context()
        self._idle: list[httpx2.AsyncClient] = []
        self._closed = False

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[httpx2.AsyncClient]:
        """The caller sets the time limit."""
        client = self._idle.pop() if self._idle else httpx2.AsyncClient(verify=self._tls, timeout=None, limits=_LIMITS)
        try:
            yield client
        finally:
            if self._closed or len(self._idle) >= _KEPT_IDLE:
                await client.aclose()
            else:
                self._idle.append(client)

    async def close(self) -> None:
        self._closed = True
        while self._idle:
            await self._idle.pop().aclose()


@cache
def _tls_context() -> ssl.SSLContext:
    return httpx2.create_ssl_context()

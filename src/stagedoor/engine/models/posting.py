"""The JSON posts that every reply makes, on aiohttp: under load it takes a quarter of httpx's CPU."""

import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx2


class Unreachable(Exception):
    """No whole answer came. The message names the kind of failure, and never the address."""


@dataclass(frozen=True)
class Answer:
    status: int
    reason: str
    headers: Mapping[str, str]
    body: bytes


class Poster:
    """Keeps no cookies and follows no redirects. The caller limits the time and the number of posts in flight."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    async def post(self, url: str, json: str, headers: Mapping[str, str]) -> Answer:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=_tls_context()),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
            headers={"Content-Type": "application/json", "User-Agent": "Stagedoor"},
        )
        try:
            async with self._session.post(
                url, data=json.encode(), headers=headers, proxy=_proxy_for(url), allow_redirects=False
            ) as response:
                return Answer(response.status, response.reason or "", response.headers, await response.read())
        except aiohttp.ClientError as error:
            raise Unreachable(type(error).__name__) from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()


@lru_cache(maxsize=256)
def _proxy_for(url: str) -> str | None:
    """aiohttp's own reading of the environment takes a thread for each request, and adds passwords from .netrc."""
    address, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _tls_context() -> ssl.SSLContext:
    """The same certificates as for every other request."""
    return httpx2.create_ssl_context()

"""How much one fan, and one address, may ask of the chat page. Each process keeps its own count."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from fastapi import Request
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from stagedoor.domain.errors import TooFast
from stagedoor.domain.phrase import Phrase

Action = Literal["message", "voice", "menu", "new_fan"]

# An address gets more than a fan, since a mobile network puts many people behind one.
PER_FAN = {"message": "20/minute; 300/hour", "voice": "4/minute; 40/hour", "menu": "10/minute"}
PER_ADDRESS = {
    "message": "90/minute; 1500/hour",
    "voice": "10/minute; 120/hour",
    "menu": "60/minute",
    "new_fan": "10/minute; 40/hour",
}
STREAMS_PER_ADDRESS = 100


class Throttle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._streams: Counter[str] = Counter()

    def admit(self, address: str, fan_id: str, *actions: Action) -> None:
        """A refused request counts for nothing, so that waiting as long as it is told is always enough."""
        counts = [
            (limit, action, key)
            for action in actions
            for table, key in ((PER_FAN, fan_id), (PER_ADDRESS, address))
            if action in table
            for limit in parse_many(table[action])
        ]
        if full := [count for count in counts if not self._limiter.test(*count)]:
            free_at = max(self._limiter.get_window_stats(*count).reset_time for count in full)
            raise _too_fast(max(math.ceil(free_at - time.time()), 1))
        for count in counts:
            self._limiter.hit(*count)

    def admit_stream(self, address: str) -> None:
        if self._streams[address] >= STREAMS_PER_ADDRESS:
            raise _too_fast(30)

    @contextmanager
    def streaming(self, address: str) -> Iterator[None]:
        self._streams[address] += 1
        try:
            yield
        finally:
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]


def throttle_of(request: Request) -> Throttle:
    throttle: Throttle = request.app.state.chat_throttle
    return throttle


def address_of(request: Request) -> str:
    """One subscriber holds a whole IPv6 /64, so that counts as one address."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _too_fast(seconds: int) -> TooFast:
    wait = Phrase("{n} s", n=seconds) if seconds < 120 else Phrase("{n} min", n=math.ceil(seconds / 60))
    return TooFast(Phrase("That is a lot at once, so this one was not sent. Try again in {wait}.", wait=wait), seconds)

"""Sentence embeddings for French and English, computed on one thread that every caller shares."""

import asyncio
import atexit
import hashlib
import heapq
import itertools
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

import numpy as np

from stagedoor.language.encoder import DIMENSIONS, Encoder, Vectors

__all__ = ["DIMENSIONS", "Embedder", "Encodes", "Vectors", "embed", "embed_now", "embedder_for", "load"]

CACHE_SIZE = 16_384
"""Vectors kept, at under 2 kB each."""

_LIVE, _LARGE, _BULK = range(3)
_LIVE_TEXTS = 16  # A call with more to compute, such as a first look at saved replies, lets others pass.
_BATCH_CHARACTERS = 800  # The most work that a live call waits behind, unless one text is longer.


class Encodes(Protocol):
    def encode(self, texts: Sequence[str]) -> Vectors: ...


@dataclass
class _Call:
    vectors: Vectors
    keep: bool
    missing: int = 0
    result: Future[Vectors] = field(default_factory=Future)


@dataclass
class _Wanted:
    text: str
    rows: list[tuple[_Call, int]] = field(default_factory=list)


class Embedder:
    """Batches, orders and caches the calls to an encoding function."""

    def __init__(self, encode: Callable[[Sequence[str]], Vectors], cache_size: int = CACHE_SIZE) -> None:
        self._encode = encode
        self._cache_size = cache_size
        self._cache: OrderedDict[bytes, Vectors] = OrderedDict()
        self._wanted: dict[bytes, _Wanted] = {}
        self._queue: list[tuple[int, int, bytes]] = []
        self._arrivals = itertools.count()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closed = False

    def submit(self, texts: Sequence[str], *, bulk: bool = False) -> Future[Vectors]:
        """Cancelling the future drops the work that nobody else waits for."""
        call = _Call(np.empty((len(texts), DIMENSIONS), dtype=np.float32), keep=not bulk)
        keys = [hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest() for text in texts]
        with self._changed:
            missing = []
            for row, key in enumerate(keys):
                if key in self._cache:
                    self._cache.move_to_end(key)
                    call.vectors[row] = self._cache[key]
                else:
                    missing.append(row)
            if not missing:
                call.result.set_result(call.vectors)
                return call.result
            call.missing = len(missing)
            priority = _BULK if bulk else _LARGE if len(missing) > _LIVE_TEXTS else _LIVE
            for row in sorted(missing, key=lambda row: len(texts[row])):
                self._wanted.setdefault(keys[row], _Wanted(texts[row])).rows.append((call, row))
                heapq.heappush(self._queue, (priority, next(self._arrivals), keys[row]))
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="embeddings", daemon=True)
                self._thread.start()
            self._changed.notify()
        return call.result

    def close(self) -> None:
        """Let the batch in hand finish: a thread that the interpreter's exit finds in native code aborts it."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join(timeout=5)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue or self._closed)
                if self._closed:
                    return
                batch = self._take_batch()
            if not batch:
                continue
            try:
                vectors = self._encode(list(batch.values()))
            except Exception as error:
                self._fail(list(batch), error)
            else:
                self._deliver(list(batch), vectors)

    def _take_batch(self) -> dict[bytes, str]:
        batch: dict[bytes, str] = {}
        priority, size = self._queue[0][0], 0
        while self._queue and self._queue[0][0] == priority and size < _BATCH_CHARACTERS:
            key = heapq.heappop(self._queue)[2]
            wanted = self._wanted.get(key)
            if wanted is None or key in batch:
                continue
            if all(call.result.done() for call, _ in wanted.rows):
                del self._wanted[key]
                continue
            batch[key] = wanted.text
            size += len(wanted.text) + 8
        return batch

    def _deliver(self, keys: list[bytes], vectors: Vectors) -> None:
        complete = []
        with self._changed:
            for key, vector in zip(keys, vectors, strict=True):
                rows = self._wanted.pop(key).rows
                if any(call.keep for call, _ in rows):
                    self._cache[key] = vector.copy()
                for call, row in rows:
                    call.vectors[row] = vector
                    call.missing -= 1
                    if not call.missing:
                        complete.append(call)
            while len(self._cache) > self._cache_size:
                self._cache.popitem(last=False)
        for call in complete:
            if _claim(call.result):
                call.result.set_result(call.vectors)

    def _fail(self, keys: list[bytes], error: Exception) -> None:
        with self._changed:
            calls = [call for key in keys for call, _ in self._wanted.pop(key).rows]
        for call in calls:
            if _claim(call.result):
                call.result.set_exception(error)


def _claim(result: Future[Vectors]) -> bool:
    """Whether the result is still awaited. If so, it can no longer be cancelled under us."""
    return not result.done() and result.set_running_or_notify_cancel()


def embedder_for(load_encoder: Callable[[], Encodes], cache_size: int = CACHE_SIZE) -> Embedder:
    """An embedder that loads its model on first use and lasts as long as the process."""
    encoder = cache(load_encoder)
    embedder = Embedder(lambda texts: encoder().encode(texts), cache_size)
    atexit.register(embedder.close)
    return embedder


_shared = embedder_for(Encoder)


async def embed(texts: Sequence[str], *, bulk: bool = False) -> Vectors:
    """One unit row a text. `bulk` work gives way to all other calls and is not cached."""
    result = _shared.submit(texts, bulk=bulk)
    return result.result() if result.done() else await asyncio.wrap_future(result)


def embed_now(texts: Sequence[str]) -> Vectors:
    """`embed` for code that may block."""
    return _shared.submit(texts).result()


def load() -> None:
    """Download, convert and load the model now rather than on the first message. Raises `SetupError`."""
    embed_now([""])

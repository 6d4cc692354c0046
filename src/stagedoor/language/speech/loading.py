"""Models that are downloaded and loaded on first use, without keeping a fan waiting for long."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Generic, TypeVar

from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.language.speech.errors import SpeechUnavailable

PATIENCE_SECONDS = 90.0
RETRY_SECONDS = 600.0

Loaded = TypeVar("Loaded")
logger = logging.getLogger(__name__)


class LazyModel(Generic[Loaded]):
    """Loads once for all callers. A failure is remembered for a while, so that each reply does not wait for it anew."""

    def __init__(self, name: str, fetch: Callable[[], Path], load: Callable[[Path], Loaded]) -> None:
        self._name = name
        self._fetch = fetch
        self._load = load
        self._lock = threading.Lock()
        self._loading: Future[Loaded] | None = None
        self._failure: Phrase | None = None
        self._failed_at = 0.0

    def recent_failure(self) -> Phrase | None:
        return self._failure if time.monotonic() - self._failed_at < RETRY_SECONDS else None

    def download(self) -> Phrase | None:
        """Fetch the files without loading them. Blocks; returns why it failed, if it did."""
        try:
            self._fetch()
        except Exception as error:
            return self._remember(error)
        self._failure = None
        return None

    async def get(self) -> Loaded:
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._start()), PATIENCE_SECONDS)
        except TimeoutError:
            raise SpeechUnavailable(Phrase("The speech model {name} is still downloading.", name=self._name)) from None

    def _start(self) -> Future[Loaded]:
        with self._lock:
            if self._loading is None:
                if reason := self.recent_failure():
                    raise SpeechUnavailable(reason)
                self._loading = Future()
                # A running future cannot be cancelled, so a caller that gives up leaves it to the others.
                self._loading.set_running_or_notify_cancel()
                # A daemon, so that a stalled download does not keep the server from stopping.
                threading.Thread(target=self._run, args=[self._loading], name="speech-model", daemon=True).start()
            return self._loading

    def _run(self, loading: Future[Loaded]) -> None:
        try:
            loading.set_result(self._load(self._fetch()))
        except Exception as error:  # The native runtimes share no error class.
            with self._lock:
                reason = self._remember(error)
                self._loading = None
            loading.set_exception(SpeechUnavailable(reason))

    def _remember(self, error: Exception) -> Phrase:
        cause = error.message if isinstance(error, StagedoorError) else f"{type(error).__name__}: {error}"[:300]
        reason = Phrase("The speech model {name} is not available. {cause}", name=self._name, cause=cause)
        self._failure, self._failed_at = reason, time.monotonic()
        logger.warning("%s", reason)
        return reason

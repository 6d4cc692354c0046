"""What long-running commands share: the event loop, logs, the listening socket, signals."""

import asyncio
import gc
import logging
import signal
import socket
import traceback
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import uvicorn
from fastapi import FastAPI

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase

T = TypeVar("T")

_BACKLOG = 4_096
_ALLOCATIONS_PER_COLLECTION = 20_000
_CLOSE_CONNECTIONS_SECONDS = 2


class _WithoutErrorText(logging.Formatter):
    """An exception's message may quote a fan or a key, so only its type and its place are logged."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "".join([*traceback.format_tb(ei[2]), getattr(ei[0], "__name__", "")])


def run(main: Coroutine[Any, Any, T]) -> T:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutErrorText("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # Apprise quotes the URLs that fail, tokens included.
    logging.getLogger("apprise").setLevel(logging.CRITICAL + 1)
    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        return runner.run(main)


def listen(host: str, port: int) -> socket.socket:
    """Bind first, so that a busy port is reported before the models load."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        message = Phrase(
            "Cannot listen on {host}:{port}: {cause}. Choose another --port.",
            host=host,
            port=port,
            cause=error.strerror or "",
        )
        raise SetupError(message) from None


def own_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Uvicorn would raise the signal again when it is done, and kill the worker before it has stopped.
        yield


async def serve_until_stopped(app: FastAPI, listener: socket.socket) -> None:
    # No access log: paths hold fans' ids, search words and the secrets of media addresses.
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        backlog=_BACKLOG,
        timeout_graceful_shutdown=_CLOSE_CONNECTIONS_SECONDS,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    stopped = asyncio.create_task(until_stopped())
    await asyncio.wait([serving, stopped], return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    app.state.stopping.set()
    server.should_exit = True
    await serving


async def until_stopped() -> None:
    # What start-up loaded stays for good. There is no use in walking it at each collection.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    await stop.wait()
